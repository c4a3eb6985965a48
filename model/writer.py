"""Fills orders: plan, decode in one batch, clean, guard, rank, and try again where need be."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from safetensors.torch import load_file

from model import bundle
from model.cleanup import tidy_name, tidy_text
from model.decoding import decode
from model.guards import Guards
from model.loading import Parts, choose_device
from model.opening import with_opening
from model.orders import Creativity, Decoding, Delivery, HeldBack, Method, Order, Text, Tone
from model.plan import END, NAME, QUOTE, Example, Plan, prompt, quotation
from model.planner import Planner
from model.screening import Screen
from model.searches import BeamSearch, Prompt, Rules, Sampler, Search, Tokens
from model.vocabulary import Themes

TEMPERATURES = {Creativity.LOW: 0.6, Creativity.NORMAL: 0.85, Creativity.HIGH: 0.9}
MAX_NEW_TOKENS = 110
# Larger batches are no faster on a CPU, and would only make others wait.
ROWS_PER_ORDER = 128
CANDIDATES_PER_IDEA = 4
# A text is held back for a better one while the critic's log odds are below this...
GOOD_SCORE = 1.0
# ...for this many tries. One that passes no guard is given up after the second number.
TRIES_FOR_GOOD = 3
TRIES_FOR_ANY = 6


@dataclass(frozen=True)
class _Candidate:
    plan: Plan
    example: Example
    score: float = 0


@dataclass
class _Slot:
    """One text still owed."""

    tries: int = 0
    best: _Candidate | None = None


@dataclass
class _Job:
    order: Order
    decoding: Decoding
    themes: Themes
    rng: Random
    slots: list[_Slot]
    used_ideas: set[str]
    used_names: set[str]
    texts: list[Text] = field(default_factory=list)
    held_back: list[HeldBack] = field(default_factory=list)


class Writer:
    def __init__(self, folder: Path, device: str = "auto") -> None:
        self.manifest = bundle.verify(folder)
        self.device = choose_device(device)
        self._parts = Parts.load(folder, self.device)
        self._end, self._quote = self._encode(END + QUOTE)
        self._planner = Planner(self._parts.vocabulary)
        self._family_planner = Planner(self._parts.vocabulary.for_families())
        self._screen = Screen(folder)
        self._guards = Guards(self._parts.usage, self._parts.copy_index)
        self._critic = self._parts.critic()
        self._head = load_file(folder / bundle.CRITIC)

    def write(self, orders: Sequence[Order]) -> list[Delivery]:
        """Raises ValueError for an order that this model cannot take."""
        jobs = [self._open(order) for order in orders]
        while pending := [job for job in jobs if job.slots]:
            plans = [self._plan_round(job) for job in pending]
            searches = list(map(self._searches, pending, plans))
            decode(self._parts.network, [search for group in searches for search in group])
            for job, job_plans, group in zip(pending, plans, searches, strict=True):
                written = [tokens for search in group for tokens in search.results()]
                self._settle(job, self._judge(job, job_plans, written))
        return [Delivery(texts=job.texts, held_back=job.held_back) for job in jobs]

    def _open(self, order: Order) -> _Job:
        if order.kind not in self.manifest.kinds:
            known = ", ".join(self.manifest.kinds)
            raise ValueError(f"This model does not know the kind {order.kind!r}; it knows {known}")
        if order.house.family and order.tone is Tone.SINISTER:
            raise ValueError("Family mode has no sinister tone")
        temperature = order.decoding.temperature or TEMPERATURES[order.creativity]
        return _Job(
            order.model_copy(update={"prefix": tidy_text(order.prefix)}),
            order.decoding.model_copy(update={"temperature": temperature}),
            self._parts.vocabulary.look_up(order.themes),
            Random(order.seed),
            [_Slot() for _ in range(order.count)],
            set(order.avoid.ideas),
            set(order.avoid.names),
        )

    def _plan_round(self, job: _Job) -> list[Plan]:
        """A plan for each candidate of as many slots as fit in a batch."""
        order, size = job.order, job.decoding.candidates
        inventing = order.creativity is Creativity.HIGH
        planner = self._family_planner if order.house.family else self._planner
        kind = planner.kinds[order.kind]
        themes = with_opening(job.themes, order.prefix, kind, self._parts.vocabulary)
        plans = []
        for _ in job.slots[: max(ROWS_PER_ORDER // size, 1)]:
            # The critic has its favourite tones, so a slot's candidates all share one.
            tone = order.tone
            for number in range(size):
                if number % CANDIDATES_PER_IDEA == 0:
                    idea = planner.choose_idea(order.kind, tone, themes, job.rng, job.used_ideas)
                    tone = idea.tone
                plans.append(
                    planner.plan(
                        idea, themes, job.rng, inventing=inventing, used_bases=order.avoid.bases
                    )
                )
        return plans

    def _searches(self, job: _Job, plans: Sequence[Plan]) -> list[Search]:
        # Without "<", a player's words cannot spell a marker.
        opening = f" {job.order.prefix}".replace("<", " ").lower().rstrip()
        prompts = [
            Prompt(self._encode(prompt(fields) + opening), self._encode(quotation(fields)))
            for fields in map(self._fields, plans)
        ]
        limit = MAX_NEW_TOKENS + max(len(item.quotation) for item in prompts)
        rules = Rules(job.decoding, limit, self._end, self._quote)
        if job.decoding.method is Method.BEAM:
            return [BeamSearch(item, rules) for item in prompts]
        return [Sampler(prompts, rules, job.rng)]

    def _encode(self, text: str) -> Tokens:
        return self._parts.tokenizer.encode(text).ids

    def _fields(self, plan: Plan) -> dict[str, str]:
        return plan.fields() if self.manifest.reads_plans else {}

    def _judge(
        self, job: _Job, plans: Sequence[Plan], written: Sequence[Tokens]
    ) -> dict[int, _Candidate]:
        """The candidates that pass the guards, scored, by their row in the batch."""
        examples = {}
        for row, (plan, tokens) in enumerate(zip(plans, written, strict=True)):
            text, _, rest = (
                self._parts.tokenizer.decode(tokens, False).replace(QUOTE, "").partition(NAME)
            )
            name = rest.removesuffix(END) if rest.endswith(END) else ""
            proper = plan.phrases.get("donde", "").replace(",", "").split()
            example = Example(
                self._fields(plan),
                tidy_text(text, job.order.prefix, proper),
                tidy_name(name, proper),
            )
            if not (
                job.decoding.guards and self._guards.find_fault(example, job.order, job.themes)
            ):
                examples[row] = example
        if not examples:
            return {}
        features = self._critic.features(list(examples.values()))
        scores = (features @ self._head["weight"] + self._head["bias"]).tolist()
        return {
            row: _Candidate(plans[row], example, score)
            for (row, example), score in zip(examples.items(), scores, strict=True)
        }

    def _settle(self, job: _Job, candidates: dict[int, _Candidate]) -> None:
        """Serve each slot's best candidate, or leave the slot open for another round."""
        size, guarded = job.decoding.candidates, job.decoding.guards
        count = max(ROWS_PER_ORDER // size, 1)
        still_open = []
        for number, slot in enumerate(job.slots[:count]):
            slot.tries += 1
            rows = range(number * size, (number + 1) * size)
            offered = filter(None, [slot.best, *map(candidates.get, rows)])
            fresh = (c for c in offered if not guarded or c.example.name not in job.used_names)
            ranked = sorted(fresh, key=lambda candidate: -candidate.score)
            best = slot.best = next((c for c in ranked if self._passes_screening(job, c)), None)
            if best and (not guarded or best.score >= GOOD_SCORE or slot.tries >= TRIES_FOR_GOOD):
                self._serve(job, best)
            elif slot.tries < TRIES_FOR_ANY:
                still_open.append(slot)
        job.slots[:count] = still_open

    def _passes_screening(self, job: _Job, candidate: _Candidate) -> bool:
        example = candidate.example
        verdict = self._screen.text(f"{example.name}. {example.text}", job.order.house)
        if verdict.borderline and not job.held_back:
            job.held_back.append(HeldBack(text=self._text(job, candidate), matched=verdict.matched))
        return not verdict.flagged

    def _serve(self, job: _Job, candidate: _Candidate) -> None:
        text = self._text(job, candidate)
        job.used_names.add(text.name)
        job.used_ideas.add(text.idea)
        job.texts.append(text)

    def _text(self, job: _Job, candidate: _Candidate) -> Text:
        plan, example = candidate.plan, candidate.example
        return Text(
            kind=plan.kind,
            name=example.name,
            text=example.text,
            tone=plan.tone,
            model=self.manifest.id,
            plan=dict(example.fields),
            decoding=job.decoding,
            idea=plan.idea.cue if plan.idea else "",
            base=plan.nouns["base"].singular,
        )
