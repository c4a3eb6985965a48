"""What the model thought likeliest at each step of a text that it wrote.

The tokens are read a second time, so that decoding records nothing and draws as it always does.
"""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from model.engine.network import Network, Tokens, log_softmax, read
from model.engine.searches import Trace, next_quoted
from model.explanation import ExplainedText, Step, Token
from model.orders import Text
from model.plan import QUOTE

OTHERS = 4

# A byte-level tokenizer spells each visible byte as itself, and the rest as letters from 256 on.
_VISIBLE = [byte for byte in range(256) if chr(byte).isprintable() and chr(byte) != " "]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
_BYTES = {chr(b): b for b in _VISIBLE} | {chr(256 + n): b for n, b in enumerate(_HIDDEN)}
_WITHIN_A_LETTER = range(0x80, 0xC0)


@dataclass(frozen=True)
class Explainer:
    network: Network
    tokenizer: Tokenizer

    def explain(self, text: Text, trace: Trace) -> ExplainedText:
        quoted = self._decode(list(trace.prompt.quotation)).strip()
        is_own_name = quoted == str(text.plan.get("nombre", "")).lower()
        return ExplainedText(
            **dict(text),
            prompt=self._decode(trace.prompt.tokens),
            stand_in=None if is_own_name else quoted,
            steps=list(self._steps(trace)),
        )

    def _steps(self, trace: Trace) -> Iterator[Step]:
        prompt, written = trace
        [states] = read(self.network, [prompt.tokens + written[:-1]], last=[len(written)])
        [quote] = self.tokenizer.encode(QUOTE).ids
        letters = codecs.getincrementaldecoder("utf-8")("ignore")
        for at, chances in enumerate(np.exp(log_softmax(states.logits))):
            begun, _ = letters.getstate()
            likeliest = (-chances).argsort()[: OTHERS + 1].tolist()
            chosen, *others = (
                Token(id=token, piece=self._piece(begun, token), probability=chances[token])
                for token in dict.fromkeys([written[at], *likeliest])
            )
            forced = next_quoted(prompt.quotation, written[:at], quote) is not None
            yield Step(chosen=chosen, forced=forced, others=others[:OTHERS])
            letters.decode(self._bytes(chosen.id))

    def _piece(self, begun: bytes, token: int) -> str:
        """`begun` is the start of a letter that earlier tokens left unfinished."""
        spelt = self._bytes(token)
        if begun and spelt and spelt[0] in _WITHIN_A_LETTER:
            spelt = "…".encode() + begun + spelt
        return spelt.decode("utf-8", "backslashreplace")

    def _bytes(self, token: int) -> bytes:
        if "\N{REPLACEMENT CHARACTER}" not in (whole := self._decode([token])):
            return whole.encode()
        return bytes(_BYTES[letter] for letter in self.tokenizer.id_to_token(token) or "")

    def _decode(self, tokens: Tokens) -> str:
        return self.tokenizer.decode(tokens, skip_special_tokens=False)
