"""One retraining: from the database and the corpus to a judged candidate in the registry."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory

from model import bundle
from model.registry import SHIPPED, Registry
from model.taste import Taste
from training import progress
from training.corpus import Corpus
from training.errors import TrainingError
from training.retraining.held_out import Contest, Numbers, contest, favour, held_out_favour
from training.retraining.ratings import (
    LEAST_WEIGHT,
    MOST_WEIGHT_EACH,
    Rating,
    read_frozen,
    read_ratings,
    total_weight,
)
from training.retraining.syllabus import Syllabus
from training.retraining.taste_fitting import Features, fit_taste, rated_features
from training.retraining.verdict import Check, Verdict


@dataclass(frozen=True)
class Retrained:
    name: str
    taste: Taste
    verdict: Verdict


def retrain(home: Path, registry: Registry, corpus: Corpus, seed: int) -> Retrained:
    """Nothing under `home` changes until the finished candidate is added, in one step."""
    active = registry.active()
    origin, standing = _origin(active, registry), bundle.verify(active)
    ratings = read_ratings(home)
    syllabus = Syllabus.of(corpus, origin)
    has_other_imports = syllabus.imports != standing.recipe.get("imports", "")
    if (lacking := LEAST_WEIGHT - total_weight(ratings)) > 0:
        shortfall = (
            f"{total_weight(ratings)} votes count so far, at most {MOST_WEIGHT_EACH} from any one"
            f" player; learning from them needs {lacking} more"
        )
        if not has_other_imports:
            raise TrainingError(shortfall)
        progress.note(shortfall)
        ratings = []

    taste, votes = Taste(), None
    if ratings:
        progress.note(f"Learning from {len(ratings)} ratings, which weigh {total_weight(ratings)}")
        features = rated_features(ratings, syllabus.whole.vocabulary)
        taste, favours = _proven_taste(ratings, features)
        votes = _against(active, ratings, features, favours)

    # These bring in torch, which a run that has too little to learn from need not wait for.
    from training.retraining.candidate import Material, make_candidate
    from training.retraining.gate import compare

    material = Material(syllabus, ratings, taste, seed)
    with TemporaryDirectory(prefix="taberna-retrain-") as scratch:
        candidate = Path(scratch) / "candidate"
        make_candidate(origin, material, candidate)
        progress.note(f"Comparing it with {standing.id}")
        checks = list(compare(active, candidate, origin, material))
        verdict = _verdict(standing.id, votes, checks, has_other_imports)
        verdict.save(candidate)
        return Retrained(registry.add(candidate), taste, verdict)


def _origin(active: Path, registry: Registry) -> Path:
    """The built bundle behind the active one. Starting there forgets every withdrawn vote."""
    parent = bundle.read_manifest(active).parent
    if parent is None:
        return active
    # A new release replaces the shipped bundle, and then the next candidate starts from that.
    return registry.folder(parent if parent in registry.names() else SHIPPED)


def _proven_taste(ratings: Sequence[Rating], features: Sequence[Features]) -> tuple[Taste, Numbers]:
    """A taste and its held-out favours; no taste at all unless it foresees votes."""
    indifference, favours = favour(Taste(), features), held_out_favour(ratings, features)
    if contest(ratings, indifference, favours).is_gain:
        return fit_taste(ratings, features), favours
    return Taste(), indifference


def _against(
    active: Path, ratings: Sequence[Rating], features: Sequence[Features], favours: Numbers
) -> Contest | None:
    """The contest on the texts that the active bundle did not learn from either, if any."""
    taste = Taste.load(active)
    learnt = {rating.example.text for rating in read_frozen(active)} if taste.weights else set()
    is_fresh = [rating.example.text not in learnt for rating in ratings]
    if not any(is_fresh):
        return None
    old = favour(taste, features)
    return contest(list(compress(ratings, is_fresh)), old[is_fresh], favours[is_fresh])


def _verdict(
    against: str, votes: Contest | None, checks: list[Check], has_other_imports: bool
) -> Verdict:
    gains = ["it knows your corpus as it now stands"] if has_other_imports else []
    if votes:
        name, has_passed = "approval in held-out votes", not votes.is_loss
        checks = [
            Check(name=name, active=votes.old, candidate=votes.new, has_passed=has_passed),
            *checks,
        ]
        gains += ["it is better at telling what players like"] if votes.is_gain else []
    return Verdict(against=against, checks=tuple(checks), gains=tuple(gains))
