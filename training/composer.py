"""Composes training texts: each idea in ever different company, with agreement kept right.

Only training uses this. A served text is written by the model, which never sees the frames.
"""

from collections import defaultdict
from random import Random

from model.cleanup import MAX_WORDS, MIN_WORDS
from model.orders import JOKE
from model.plan import Plan
from model.words import join_up, repeated_words, words
from training.corpus import Corpus, Frame
from training.patterns import Agreement, Choice, Pattern, Rule, Slot, parse

ATTEMPTS = 40


class Composer:
    def __init__(self, corpus: Corpus) -> None:
        self._written = dict(zip(corpus.vocabulary.ideas, corpus.ideas, strict=True))
        self._frames: dict[tuple[str, str], list[tuple[Frame, Pattern, set[str]]]] = defaultdict(
            list
        )
        for frame in corpus.frames:
            pattern = parse(frame.text)
            needed = {piece.name for piece in pattern if isinstance(piece, Slot)}
            self._frames[frame.kind, frame.rule].append((frame, pattern, needed))
        self._applicable: dict[tuple[str, frozenset[str]], list[Pattern]] = {}

    def compose(self, plan: Plan, rng: Random) -> tuple[str, str] | None:
        """A text and a name that use every part of the plan, if the frames allow one."""
        idea = self._written[plan.idea] if plan.idea else None
        closing = parse(idea.closing if idea else "<closing>")
        names = idea.names if idea else ("<name>",)
        if plan.eponym and rng.random() < 0.5:
            names = (f"{{base}} {plan.eponym}",)
        slots = {*plan.nouns, *plan.phrases}
        for _ in range(ATTEMPTS):
            expansion = _Expansion(self, plan, rng, slots)
            ending = expansion.expand(closing)
            body = expansion.expand(parse("<body>"))
            if ending is None or body is None or expansion.unused:
                continue
            text = join_up(f"{body} {ending}")
            is_clumsy = plan.kind != JOKE and repeated_words(text)
            if is_clumsy or not MIN_WORDS <= len(words(text)) <= MAX_WORDS:
                continue
            if name := _Expansion(self, plan, rng, slots).expand(parse(rng.choice(names))):
                return text, join_up(name)
        return None

    def patterns(self, kind: str, rule: str, tags: frozenset[str]) -> list[Pattern]:
        if (rule, tags) not in self._applicable:
            self._applicable[rule, tags] = [
                pattern
                for frame, pattern, needed in self._frames[kind, rule]
                if needed <= tags and frame.applies(tags)
            ]
        return self._applicable[rule, tags]


class _Expansion:
    """One random walk through the grammar, in which each slot but the base is filled once."""

    def __init__(self, composer: Composer, plan: Plan, rng: Random, slots: set[str]) -> None:
        self._composer = composer
        self._plan = plan
        self._rng = rng
        self._tags = frozenset({plan.kind, plan.tone.value, plan.family, *slots})
        self.unused = frozenset(slots)

    def expand(self, pattern: Pattern) -> str | None:
        before = self.unused
        parts = []
        for piece in pattern:
            part: str | None
            match piece:
                case str():
                    part = piece
                case Choice():
                    part = self._first_viable(list(piece.options))
                case Rule():
                    options = self._composer.patterns(self._plan.kind, piece.name, self._tags)
                    part = self._first_viable(list(options))
                case Slot():
                    is_free = piece.name in self.unused or piece.name == "base"
                    part = piece.render(self._plan) if is_free else None
                    self.unused -= {piece.name}
                case Agreement():
                    part = piece.render(self._plan) if piece.slot in self._tags else None
            if part is None:
                self.unused = before
                return None
            parts.append(part)
        return "".join(parts)

    def _first_viable(self, options: list[Pattern]) -> str | None:
        while options:
            text = self.expand(options.pop(int(self._rng.random() * len(options))))
            if text is not None:
                return text
        return None
