"""Sets a candidate beside the active bundle, and finds whether it is worse in any way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from model import bundle
from model.copy_index import CopyIndex
from model.critic import chance
from model.loading import load_copy_index, load_vocabulary
from model.orders import JOKE, Avoid, Decoding, Order
from model.plan import Example, idea_cue
from model.screening import Screen
from model.words import sentences, words
from model.writer import Writer
from training.corpus import WrittenIdea
from training.evaluation.measures import measure
from training.evaluation.systems import answers
from training.retraining.candidate import Material, held_out_scores
from training.retraining.syllabus import Syllabus
from training.retraining.verdict import Check

SERVED_TEXTS = 200
DRAFT_ORDERS = 100
IDEAS_TRIED = 30

# How far each share may fall, or rise if negative: enough for chance, and for a taste at work.
SLACKS = {
    "requests answered": 0.03,
    "table-ready, by the critic": 0.03,
    "distinct names": 0.12,
    "distinct endings": 0.12,
    "commonest first opening": -0.12,
    "commonest last opening": -0.12,
    # Not sentences: a shorter text has fewer, and its closing would count for more.
    "inherited closings": -0.12,
    "drafts copied": -0.02,
    "drafts flagged": -0.01,
}
BITS_SLACK = 0.05
LEAST_IDEAS_LEARNT = 0.7

_THEMED_ONE_IN = 4
_UNGUARDED = Decoding(candidates=4, guards=False)


def compare(active: Path, candidate: Path, origin: Path, material: Material) -> Iterator[Check]:
    before = held_out_scores(active, material.syllabus)
    for score, bits in bundle.read_manifest(candidate).scores.items():
        name = score.replace("character_", "character, ").replace("_", " ")
        has_passed = bits <= before[score] + BITS_SLACK
        yield Check(
            name=name, active=before[score], candidate=bits, is_share=False, has_passed=has_passed
        )

    writers = Writer(active), Writer(candidate)
    examiner = _Examiner(origin, load_copy_index(candidate))
    orders = _orders(writers[1].manifest.kinds, material)
    old, new = (examiner.shares(writer, orders) for writer in writers)
    for name, slack in SLACKS.items():
        has_passed = (old[name] - new[name]) / slack <= 1
        yield Check(name=name, active=old[name], candidate=new[name], has_passed=has_passed)

    if material.syllabus.new.ideas:
        was, now = (_share_learnt(writer, material.syllabus) for writer in writers)
        has_passed = now >= LEAST_IDEAS_LEARNT
        yield Check(name="your ideas learnt", active=was, candidate=now, has_passed=has_passed)


class _Examiner:
    """Judges with the parts of the built bundle, on which no vote has had any effect."""

    def __init__(self, origin: Path, copy_index: CopyIndex) -> None:
        self._judge = Writer(origin)
        self._cues = {idea.cue for idea in load_vocabulary(origin).ideas}
        self._screen = Screen(origin)
        self._copy_index = copy_index

    def shares(self, writer: Writer, orders: Sequence[Order]) -> dict[str, float]:
        samples = answers(writer.manifest.id, writer, orders)
        measured = measure(samples, self._copy_index)
        # The judge would take any imported idea for a mistake.
        familiar = [
            Example(sample.plan, sample.text, sample.name)
            for sample in samples
            if idea_cue(sample.plan) in self._cues
        ]
        # No copied or flagged text is ever served, so only drafts show a leaning towards them.
        unguarded = [order.model_copy(update={"decoding": _UNGUARDED}) for order in orders]
        drafts = writer.first_drafts(unguarded[:DRAFT_ORDERS])
        return {name: measured.get(name, 0) for name in SLACKS} | {
            "requests answered": measured["answered"],
            "table-ready, by the critic": fmean(
                [*map(chance, self._judge.appraise(familiar))] or [0]
            ),
            "drafts copied": fmean(
                draft.fields["kind"] != JOKE and self._copy_index.is_copied(draft.text)
                for draft in drafts
            ),
            "drafts flagged": fmean(
                self._screen.text(f"{draft.name}. {draft.text}").flagged for draft in drafts
            ),
        }


def _orders(kinds: Sequence[str], material: Material) -> list[Order]:
    """Half of them go to the kinds in the shares that they were rated in, where change is most."""
    rng = Random(material.seed)
    rated = Counter(rating.example.fields.get("kind") for rating in material.ratings)
    weights = [rated[kind] + (rated.total() or 1) / len(kinds) for kind in kinds]
    themes = [noun.word for noun in material.syllabus.known.nouns if noun.word.isalpha()]
    return [
        Order(
            kind=kind,
            themes=() if number % _THEMED_ONE_IN else (rng.choice(themes),),
            seed=rng.getrandbits(63),
        )
        for number, kind in enumerate(rng.choices(kinds, weights, k=SERVED_TEXTS))
    ]


def _share_learnt(writer: Writer, syllabus: Syllabus) -> float:
    """Of some new ideas, those whose closing is served word for word when no other is allowed."""
    new = list(zip(syllabus.new.vocabulary.ideas, syllabus.new.ideas, strict=True))
    tried = Random(0).sample(new, min(IDEAS_TRIED, len(new)))
    cues = frozenset(idea.cue for idea in syllabus.whole.vocabulary.ideas)
    orders = [
        Order(kind=idea.kind, tone=idea.tone, avoid=Avoid(ideas=cues - {idea.cue}), seed=0)
        for idea, _ in tried
    ]
    return fmean(
        any(closes_with(served.text, written) for served in delivery.texts)
        for (_, written), delivery in zip(tried, writer.write(orders), strict=True)
    )


def closes_with(text: str, idea: WrittenIdea) -> bool:
    """A description's closing is its last sentence, but a joke's may take several."""
    length = max(len(sentences(closing)) for closing in idea.closings)
    return set(idea.fixed_words) <= set(words(" ".join(sentences(text)[-length:])))
