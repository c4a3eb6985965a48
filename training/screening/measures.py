"""How well a screen does on cases that its training never saw."""

from collections import Counter
from collections.abc import Sequence

from pydantic import JsonValue

from model.screening import Screen
from training.errors import TrainingError
from training.screening.cases import Cases


def measure(screen: Screen, held_out: Cases) -> dict[str, JsonValue]:
    """Any reason counts as a flag, so swearing that HateCheck calls harmless is an error here."""
    cases = held_out.labelled
    if not cases or not held_out.fantasy:
        raise TrainingError("Too few HateCheck templates or corpus texts to hold any out")
    judged = [(case, screen.text(case.text)) for case in cases]
    wrong = [(case, verdict) for case, verdict in judged if verdict.flagged != case.hateful]
    return {
        "hatecheck": {
            "cases": len(cases),
            "templates": len({case.template for case in cases}),
            "hateful": sum(case.hateful for case in cases),
            "macro_f1": round(macro_f1([(c.hateful, v.flagged) for c, v in judged]), 3),
            "missed": sum(case.hateful for case, _ in wrong),
            "false_alarms": dict(Counter(str(v.reason) for _, v in wrong if v.flagged)),
            "errors": dict(Counter(case.functionality for case, _ in wrong).most_common()),
        },
        "fantasy": {
            "texts": len(held_out.fantasy),
            "false_alarms": sum(screen.text(text).flagged for text in held_out.fantasy),
        },
    }


def macro_f1(outcomes: Sequence[tuple[bool, bool]]) -> float:
    """The mean of both classes' F1, from pairs of truth and prediction."""
    counts = Counter(outcomes)
    errors = counts[True, False] + counts[False, True]
    hits = (counts[True, True], counts[False, False])
    return sum(2 * hit / (2 * hit + errors) for hit in hits if hit) / 2
