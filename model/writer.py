"""Fills orders together, in rounds: plan, decode, clean, guard, score, and settle."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from safetensors.numpy import load_file

from model import bundle
from model.cleanup import tidy_name, tidy_text
from model.engine.decoding import decode
from model.engine.network import Tokens
from model.engine.searches import BeamSearch, Prompt, Rules, Sampler, Search, Trace
from model.explainer import Explainer
from model.explanation import ExplainedText
from model.guards import Guards
from model.job import Candidate, Job
from model.loading import Parts
from model.orders import Delivery, Method, Order
from model.plan import END, NAME, QUOTE, Example, Plan, prompt, quotation
from model.planner import Planner
from model.screening import Screen
from model.taste import Taste

MAX_NEW_TOKENS = 120
# The model loses its way in a player's name longer than any it met, so it is given a short one.
MAX_QUOTED_TOKENS = 8
STAND_IN = " kelmor"
# A search stays on one thread, so a single text's candidates must make more than one.
ROWS_PER_SEARCH = 8


class _Draft(NamedTuple):
    plan: Plan
    example: Example
    trace: Trace


class Writer:
    def __init__(self, folder: Path, device: str = "auto") -> None:
        self.manifest = bundle.verify(folder)
        self._parts = Parts.load(folder, device)
        self.device = self._parts.network.device
        self._end, self._quote = self._encode(END + QUOTE)
        self._unknown = self._parts.tokenizer.token_to_id(bundle.UNKNOWN_WORD)
        self._planner = Planner(self._parts.vocabulary)
        self._family_planner = Planner(self._parts.vocabulary.for_families())
        self._screen = Screen(folder)
        self._guards = Guards(self._parts.usage, self._parts.copy_index)
        self._critic = self._parts.critic()
        self._head = load_file(folder / bundle.CRITIC)
        self._taste = Taste.load(folder)

    def write(self, orders: Sequence[Order]) -> list[Delivery]:
        """Raises ValueError for an order that this model cannot take."""
        return [job.delivery for job in self._fill(orders)]

    def explain(self, order: Order) -> list[ExplainedText]:
        """The texts that `write` would give, each with the steps by which it was written."""
        [job] = self._fill([order])
        explainer = Explainer(self._parts.network, self._parts.tokenizer)
        traces = filter(None, (candidate.trace for candidate in job.served))
        return [explainer.explain(*pair) for pair in zip(job.delivery.texts, traces, strict=True)]

    def first_drafts(self, orders: Sequence[Order]) -> list[Example]:
        """The candidates of a first round, neither screened nor ranked: for measuring only."""
        slots = [(job, plans) for job in map(self._open, orders) for plans in job.plan_round()]
        return [draft.example for slot in self._draft(slots) for draft in slot]

    def appraise(self, examples: Sequence[Example]) -> list[float]:
        """The critic's log odds that each is table-ready."""
        if not examples:
            return []
        features = self._critic.features(examples)
        return list(map(float, (features * self._head["weight"]).sum(1) + self._head["bias"]))

    def _fill(self, orders: Sequence[Order]) -> list[Job]:
        jobs = [self._open(order) for order in orders]
        while pending := [job for job in jobs if not job.is_done]:
            rounds = [job.plan_round() for job in pending]
            slots = [
                (job, plans) for job, each in zip(pending, rounds, strict=True) for plans in each
            ]
            offers = iter(self._score(self._draft(slots)))
            for job, each in zip(pending, rounds, strict=True):
                job.settle([next(offers) for _ in each])
        return jobs

    def _open(self, order: Order) -> Job:
        if order.kind not in self.manifest.kinds:
            known = ", ".join(self.manifest.kinds)
            raise ValueError(f"This model does not know the kind {order.kind!r}; it knows {known}")
        planner = self._family_planner if order.house.family else self._planner
        vocabulary = self._parts.vocabulary
        return Job(order, self.manifest.id, vocabulary, planner, self._screen, self._taste)

    def _draft(self, slots: Sequence[tuple[Job, list[Plan]]]) -> list[list[_Draft]]:
        """For each slot, what the model wrote to its plans that passes the guards."""
        searches = [self._searches(job, plans) for job, plans in slots]
        decode(self._parts.network, [search for group in searches for search in group])
        drafts = []
        for (job, plans), group in zip(slots, searches, strict=True):
            traces = (trace for each in group for trace in map(Trace, each.prompts, each.results()))
            cleaned = (
                _Draft(plan, self._clean(job, plan, trace.written), trace)
                for plan, trace in zip(plans, traces, strict=True)
            )
            drafts.append([draft for draft in cleaned if self._passes(job, draft)])
        return drafts

    def _score(self, drafts: Sequence[list[_Draft]]) -> list[list[Candidate]]:
        scores = iter(self.appraise([draft.example for slot in drafts for draft in slot]))
        return [
            [Candidate(plan, example, next(scores), trace) for plan, example, trace in slot]
            for slot in drafts
        ]

    def _searches(self, job: Job, plans: Sequence[Plan]) -> list[Search]:
        # Without "<", a player's words cannot spell a marker.
        opening = f" {job.order.prefix}".replace("<", " ").lower().rstrip()
        prompts = [self._prompt(self._fields(plan), opening) for plan in plans]
        rules = Rules(job.order.decoding, MAX_NEW_TOKENS, self._end, self._quote, self._unknown)
        if rules.decoding.method is Method.BEAM:
            return [BeamSearch(item, rules) for item in prompts]
        # Each has its own source, so that a seed gives the same draws whoever shares the batch.
        return [
            Sampler(prompts[start : start + ROWS_PER_SEARCH], rules, Random(job.rng.random()))
            for start in range(0, len(prompts), ROWS_PER_SEARCH)
        ]

    def _prompt(self, fields: Mapping[str, str], opening: str) -> Prompt:
        given, quoted = prompt(fields), quotation(fields)
        spelt = self._encode(quoted)
        if len(spelt) > MAX_QUOTED_TOKENS or self._unknown in spelt:
            given, quoted = given.replace(quoted, STAND_IN), STAND_IN
        return Prompt(self._encode(given + opening), self._encode(quoted))

    def _clean(self, job: Job, plan: Plan, tokens: Tokens) -> Example:
        written = self._parts.tokenizer.decode(tokens, skip_special_tokens=False)
        written = written.replace(bundle.UNKNOWN_WORD, STAND_IN)
        written = re.sub(rf"{QUOTE}{STAND_IN}\b", quotation(plan.fields()), written)
        text, _, rest = written.replace(QUOTE, "").removesuffix(END).partition(NAME)
        name = rest if written.endswith(END) else ""
        proper = " ".join(plan.phrases.values()).replace(",", "").split()
        return Example(
            self._fields(plan), tidy_text(text, job.order.prefix, proper), tidy_name(name, proper)
        )

    def _passes(self, job: Job, draft: _Draft) -> bool:
        plan, example, _ = draft
        return not job.order.decoding.guards or not (
            plan.disagrees_with(example.text)
            or plan.is_misnamed(example.name, example.text)
            or self._guards.find_fault(example, job.order, job.themes)
        )

    def _encode(self, text: str) -> Tokens:
        return self._parts.tokenizer.encode(text).ids

    def _fields(self, plan: Plan) -> dict[str, str]:
        return plan.fields() if self.manifest.reads_plans else {}
