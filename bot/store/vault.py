"""Keeps the platforms' ids out of the database. The key lives in a file of its own."""

import hmac

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from bot.errors import FatalError
from bot.messages import Caller, Community, Platform


class Vault:
    def __init__(self, key: bytes) -> None:
        self._key = key
        # Equal inputs seal alike, so that a sealed id can be looked up.
        self._cipher = AESSIV(hmac.digest(key, b"seal", "sha256"))

    def player(self, caller: Caller) -> bytes:
        """A pseudonym. No more is needed, as the bot never writes to a player first."""
        return self._hash(f"{caller.platform}:{caller.player}")

    def name(self, name: str) -> bytes:
        """Enough to know a text's name again, without keeping any word of a player's in it."""
        return self._hash(f"name:{name.lower()}")

    def community(self, community: Community) -> bytes:
        return self.seal(f"{community.platform}:{community.id}")

    def open_community(self, sealed: bytes) -> Community:
        platform, _, chat = self.open(sealed).partition(":")
        return Community(Platform(platform), int(chat))

    def seal(self, text: str) -> bytes:
        return self._cipher.encrypt(text.encode(), None)

    def open(self, sealed: bytes | None) -> str:
        """Empty if there is nothing. Raises FatalError if it was sealed with another key."""
        try:
            return self._cipher.decrypt(sealed, None).decode() if sealed else ""
        except InvalidTag:
            raise FatalError("players.key is not the key of this database") from None

    def _hash(self, text: str) -> bytes:
        return hmac.digest(self._key, text.encode(), "sha256")[:16]
