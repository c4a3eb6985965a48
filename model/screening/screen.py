"""Puts the rules and the classifier together into one verdict."""

from collections.abc import Container, Sequence
from pathlib import Path

from model import bundle
from model.orders import HouseRules
from model.screening.classifier import Classifier
from model.screening.features import HOSTILE, features
from model.screening.links import find_links
from model.screening.lists import community_list
from model.screening.passages import TARGETS, passages
from model.screening.rules import Rules, excuse
from model.screening.tokens import Token, tokenize
from model.screening.verdict import Reason, Verdict

# Log odds: from even to about three to one, a moderator should have the last word.
BORDERLINE = 1.0
_NO_RULES = HouseRules()


class Screen:
    def __init__(self, bundle_folder: Path) -> None:
        """Raises BundleError if the bundle's classifier is missing or damaged."""
        self._classifier = Classifier.load(bundle_folder / bundle.SCREEN)
        self._rules = Rules(self._classifier.is_ordinary)

    def text(self, text: str, house: HouseRules = _NO_RULES) -> Verdict:
        return self._judge(text, house, is_theme=False)

    def theme(self, words: Sequence[str], house: HouseRules = _NO_RULES) -> Verdict:
        """Stricter than `text`, because the model weaves in whatever it is given."""
        return self._judge(" ".join(words), house, is_theme=True)

    def _judge(self, text: str, house: HouseRules, *, is_theme: bool) -> Verdict:
        tokens, is_ordinary = tokenize(text), self._classifier.is_ordinary
        found = self._rules.in_theme(tokens) if is_theme else self._rules.in_text(tokens)
        found += self._rules.for_families(tokens) if house.family else []
        found = excuse(found, community_list(house.allowed).find(tokens, is_ordinary))
        own = community_list(house.blocked).find(tokens, is_ordinary)
        found += [(Reason.BLOCKED, match.places) for match in own]
        typed = [(why, text[tokens[at[0]].start : tokens[at[-1]].end]) for why, at in found]
        typed += [(Reason.LINK, link) for link in find_links(text)]
        if not typed:
            return self._classify(text, tokens, community_list(house.allowed))
        reason = min((why for why, _ in typed), key=list(Reason).index)
        return Verdict(reason, tuple(dict.fromkeys(words for _, words in typed)))

    def _classify(self, text: str, tokens: Sequence[Token], allowed: Container[str]) -> Verdict:
        scored = (
            (self._classifier.log_odds(features(passage)), passage)
            for passage in passages(text, tokens, self._classifier.is_ordinary, allowed)
        )
        odds, worst = max(scored, key=lambda pair: pair[0], default=(0.0, []))
        if odds <= 0:
            return Verdict()
        telling = (t.typed for sentence in worst for t in sentence if t.sense in TARGETS | HOSTILE)
        return Verdict(Reason.HATE, tuple(dict.fromkeys(telling)), borderline=odds < BORDERLINE)
