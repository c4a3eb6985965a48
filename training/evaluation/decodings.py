"""Ways of decoding, compared by giving each the same requests."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from statistics import fmean
from time import perf_counter

from model.copy_index import CopyIndex
from model.guards import Guards
from model.orders import Decoding, Method, Order, tones_of
from model.plan import Example
from model.vocabulary import Themes
from model.writer import Writer
from training.evaluation.measures import measure
from training.evaluation.systems import Sample, answers, one_try

METHODS = {
    "greedy": one_try(method=Method.GREEDY),
    "4 beams": one_try(method=Method.BEAM, beams=4),
    "top-k 50": one_try(top_k=50),
    "top-p 0.95": one_try(top_p=0.95),
    "chat's sampling": Decoding(candidates=1, guards=False),
    "chat, guarded and ranked": Decoding(),
}
_SHOWN_MEASURES = ("copied", "inherited closings", "distinct names", "distinct endings")


@dataclass(frozen=True)
class Attempt:
    """One method's answers, in the order of the requests."""

    samples: list[Sample]
    shares: dict[str, float]
    seconds_a_text: float


def compare_decodings(
    writer: Writer, guards: Guards, index: CopyIndex, kinds: Sequence[str], count: int, rng: Random
) -> dict[str, Attempt]:
    """A request's seed draws its plan, so methods that make one try all write to the same."""
    requests = [
        Order(kind=kind, tone=rng.choice(tones_of(kind)), seed=rng.getrandbits(63))
        for kind in islice(cycle(kinds), count)
    ]
    attempts = {}
    for method, decoding in METHODS.items():
        orders = [order.model_copy(update={"decoding": decoding}) for order in requests]
        started = perf_counter()
        samples = answers(method, writer, orders)
        seconds = (perf_counter() - started) / count
        attempts[method] = Attempt(samples, _shares(samples, guards, index), seconds)
    return attempts


def _shares(samples: Sequence[Sample], guards: Guards, index: CopyIndex) -> dict[str, float]:
    examples = [Example(sample.plan, sample.text, sample.name) for sample in samples]
    return {
        "pass the guards": fmean(
            not guards.find_fault(example, Order(kind=sample.kind), Themes())
            for sample, example in zip(samples, examples, strict=True)
        ),
        "with an unknown word": fmean(guards.usage.count_unseen(e, size=1) > 0 for e in examples),
    } | {name: share for name, share in measure(samples, index).items() if name in _SHOWN_MEASURES}
