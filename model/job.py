"""One order being filled: what to try next, and which of the candidates to serve."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from model.cleanup import tidy_text
from model.critic import chance
from model.engine.searches import Trace
from model.opening import with_opening
from model.orders import Creativity, Delivery, HeldBack, Order, Text, Tone
from model.plan import Example, Plan
from model.planner import Planner
from model.screening import Screen
from model.taste import Taste
from model.vocabulary import Vocabulary

TEMPERATURES = {Creativity.LOW: 0.6, Creativity.NORMAL: 0.85, Creativity.HIGH: 0.9}
# Longer rounds are no faster, and their texts could not steer clear of each other.
ROWS_PER_ROUND = 128
CANDIDATES_PER_IDEA = 4
# Enough for a menu, and few enough that the commonest bases do not run out.
BASES_KEPT_APART = 5
# A text is held back for a better one while the critic's log odds are below this...
GOOD_SCORE = 1.5
# ...for this many tries. One that passes no guard is given up after the second number.
TRIES_FOR_GOOD = 3
TRIES_FOR_ANY = 6
# Between good texts a point of approval is worth this many points of table-readiness.
TASTE_WORTH = 0.3


@dataclass(frozen=True)
class Candidate:
    plan: Plan
    example: Example
    score: float
    trace: Trace | None = None

    @property
    def base(self) -> str:
        return self.plan.nouns["base"].singular

    @property
    def idea(self) -> str:
        return self.plan.idea.cue if self.plan.idea else ""


@dataclass
class _Slot:
    """One text still owed."""

    tries: int = 0
    best: Candidate | None = None


class Job:
    def __init__(
        self,
        order: Order,
        model: str,
        vocabulary: Vocabulary,
        planner: Planner,
        screen: Screen,
        taste: Taste,
    ) -> None:
        if order.house.family and order.tone is Tone.SINISTER:
            raise ValueError("Family mode has no sinister tone")
        temperature = order.decoding.temperature or TEMPERATURES[order.creativity]
        decoding = order.decoding.model_copy(update={"temperature": temperature})
        self.order = order.model_copy(
            update={"prefix": tidy_text(order.prefix), "decoding": decoding}
        )
        kind = planner.kinds[order.kind]
        self.themes = vocabulary.look_up([*filter(None, [order.base]), *order.themes], kind)
        self.rng = Random(order.seed)
        self.delivery = Delivery(texts=[])
        self.served: list[Candidate] = []
        self._model = model
        self._planner = planner
        self._screen = screen
        self._taste = taste
        self._wishes = replace(
            with_opening(self.themes, self.order.prefix, kind, vocabulary),
            hints=vocabulary.look_up(order.hints).nouns,
        )
        self._is_base_given = any(map(kind.has_base, self._wishes.nouns))
        self._slots = [_Slot() for _ in range(order.count)]
        self._used_names = set(order.avoid.names)
        self._used_ideas = set(order.avoid.ideas)
        self._latest_bases: deque[str] = deque(maxlen=BASES_KEPT_APART)

    @property
    def is_done(self) -> bool:
        return not self._slots

    def plan_round(self) -> list[list[Plan]]:
        """The candidates' plans, for each of the next few texts."""
        count = max(ROWS_PER_ROUND // self.order.decoding.candidates, 1)
        return [self._plan_slot(slot) for slot in self._slots[:count]]

    def settle(self, offers: Sequence[Sequence[Candidate]]) -> None:
        """Serve the best candidate for each text of the round, or leave it open for another."""
        still_open = []
        for slot, offered in zip(self._slots, offers, strict=False):
            slot.tries += 1
            slot.best = self._choose([*filter(None, [slot.best]), *offered])
            if slot.best and (slot.tries >= TRIES_FOR_GOOD or self._is_good(slot.best)):
                self._serve(slot.best)
            elif slot.tries < TRIES_FOR_ANY:
                still_open.append(slot)
        self._slots[: len(offers)] = still_open

    def _plan_slot(self, slot: _Slot) -> list[Plan]:
        order, planner, taste, rng = self.order, self._planner, self._taste, self.rng
        inventing = order.creativity is Creativity.HIGH
        used_bases = {*order.avoid.bases, *self._latest_bases}
        # The last fresh ideas may be the ones that the model cannot tell or name.
        used_ideas = self._used_ideas if slot.tries < TRIES_FOR_GOOD else ()
        # The critic has its favourite tones, so a slot's candidates all share one.
        tone = order.tone
        plans = []
        for number in range(order.decoding.candidates):
            if number % CANDIDATES_PER_IDEA == 0:
                draw_idea = partial(
                    planner.choose_idea, order.kind, tone, self._wishes, rng, used_ideas
                )
                idea = taste.choose_idea(draw_idea, rng)
                tone = idea.tone
            dress = partial(
                planner.plan, idea, self._wishes, rng, inventing=inventing, used_bases=used_bases
            )
            plans.append(taste.choose_plan(dress, rng))
        return plans

    def _choose(self, candidates: Sequence[Candidate]) -> Candidate | None:
        if self.order.decoding.guards:
            candidates = [each for each in candidates if each.example.name not in self._used_names]
        ranked = sorted(candidates, key=self._merit)
        return next(filter(self._passes_screening, reversed(ranked)), None)

    def _merit(self, candidate: Candidate) -> tuple[bool, float, float]:
        """The critic alone says what is good enough, and taste has a say only beyond that."""
        is_good = self._is_good(candidate)
        liking = self._taste.of_text(candidate.plan, candidate.example) if is_good else 0
        return is_good, chance(candidate.score) + TASTE_WORTH * liking, candidate.score

    def _is_good(self, candidate: Candidate) -> bool:
        # An idea to avoid was planned only for want of a fresh one, so another try would not help.
        is_repeated = candidate.idea and any(t.idea == candidate.idea for t in self.delivery.texts)
        is_stale = is_repeated or (
            not self._is_base_given
            and candidate.base in {*self.order.avoid.bases, *self._latest_bases}
        )
        return not self.order.decoding.guards or (candidate.score >= GOOD_SCORE and not is_stale)

    def _passes_screening(self, candidate: Candidate) -> bool:
        example, held_back = candidate.example, self.delivery.held_back
        verdict = self._screen.text(f"{example.name}. {example.text}", self.order.house)
        if verdict.borderline and not held_back:
            held_back.append(HeldBack(text=self._text(candidate), matched=verdict.matched))
        return not verdict.flagged

    def _serve(self, candidate: Candidate) -> None:
        self._used_names.add(candidate.example.name)
        self._used_ideas.update(filter(None, [candidate.idea]))
        self._latest_bases.append(candidate.base)
        self.served.append(candidate)
        self.delivery.texts.append(self._text(candidate))

    def _text(self, candidate: Candidate) -> Text:
        plan, example = candidate.plan, candidate.example
        return Text(
            kind=plan.kind,
            name=example.name,
            text=example.text,
            tone=plan.tone,
            model=self._model,
            plan=dict(example.fields),
            decoding=self.order.decoding,
            idea=candidate.idea,
            base=candidate.base,
            family=plan.family,
        )
