"""`taberna-train retrain`."""

import time
from typing import Annotated

from typer import BadParameter, Exit, Option

from model.locations import Locations
from model.registry import Registry, State
from model.taste import Taste
from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus
from training.markdown import table
from training.own_corpus import with_own_texts
from training.retraining.verdict import Check, Outcome

_FEATURES_TOLD = 6
_LEAST_EFFECT_TOLD = 0.05


def retrain(
    trial: Annotated[
        float | None,
        Option(metavar="SHARE", help="Give a candidate that passes this share of requests."),
    ] = None,
    promote: Annotated[bool, Option(help="Promote a candidate that is better.")] = True,
    seed: Annotated[int, Option(min=0, max=2**32)] = 0,
    corpus: CorpusFolder = DEFAULT_CORPUS,
) -> None:
    """Learn from ratings and imported texts, and promote the result if it is better."""
    from training.retraining import run

    if trial is not None and not 0 < trial < 1:
        raise BadParameter("a share is above 0 and below 1, such as 0.2", param_hint="--trial")
    locations = Locations()
    home, registry = locations.taberna_home, locations.registry
    before = registry.state()
    result = run.retrain(home, registry, with_own_texts(Corpus.read(corpus), home), seed)

    name, outcome = result.name, result.verdict.outcome
    _print_taste(result.taste)
    print(table("check", {check.name: _row(check) for check in result.verdict.checks}))
    print(f"\n{name} {result.verdict.in_words()}.")
    if outcome is Outcome.FAILED:
        print("It is kept, but not promoted.")
        raise Exit(1)
    if name == before.active:
        print("It is the active model already: nothing has changed since that was trained.")
    elif obstacle := _obstacle(registry, before):
        print(f"It is kept, but not promoted, because {obstacle}.")
    elif trial:
        registry.start_trial(name, trial, time.time())
        print(f"It now gets {trial:.0%} of requests; `taberna stats` will show how it does.")
    elif promote and outcome is Outcome.BETTER:
        registry.promote(name)
        print("It is now the active model; `taberna-train models rollback` undoes that.")
    else:
        print(f"It is kept, but not promoted. To try it: taberna-train models trial {name}")


def _obstacle(registry: Registry, before: State) -> str:
    now = registry.state()
    if registry.override:
        return "TABERNA_MODEL chooses the model"
    if now.active != before.active:
        return f"{now.active} was made the active model meanwhile"
    return f"{now.trial.model} is still on trial" if now.trial else ""


def _print_taste(taste: Taste) -> None:
    strongest = sorted(taste.weights.items(), key=lambda item: -abs(item[1]))
    for heading, sign in ("Players like", 1), ("Players dislike", -1):
        told = [
            f"{feature.replace(':', ' ')} ({effect * 100:+.0f})"
            for feature, effect in strongest
            if effect * sign >= _LEAST_EFFECT_TOLD
        ]
        if told:
            print(f"{heading}, in points of approval: {', '.join(told[:_FEATURES_TOLD])}\n")


def _row(check: Check) -> dict[str, object]:
    form = ".1%" if check.is_share else ".3f"
    return {
        "active": format(check.active, form),
        "candidate": format(check.candidate, form),
        "result": "passed" if check.has_passed else "FAILED",
    }
