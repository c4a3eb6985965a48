"""Sets a corpus beside the bundle that was built from it, to find what has been added since."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from model import bundle
from model.loading import load_copy_index, load_vocabulary
from model.vocabulary import Idea
from training.corpus import Corpus, WholeText, WrittenIdea
from training.errors import TrainingError
from training.examples import split

# As many as can be learnt well within ten minutes on two cores.
MOST_NEW_IDEAS = 200
MOST_NEW_TEXTS = 2000
_LEAST_IDEAS_FOUND = 0.5


@dataclass(frozen=True)
class _Recalled(Corpus):
    """Cues are the rarest words, so any addition would change some that the model has learnt."""

    cues: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    def cue(self, content_words: list[str]) -> str:
        return self.cues.get(tuple(content_words)) or super().cue(content_words)


@dataclass(frozen=True)
class Syllabus:
    whole: Corpus
    """All that the candidate will know."""
    known: Corpus
    new: Corpus
    held_out: Corpus

    @classmethod
    def of(cls, corpus: Corpus, origin: Path) -> "Syllabus":
        """Raises TrainingError if the bundle at `origin` cannot be retrained with this corpus."""
        manifest = bundle.read_manifest(origin)
        if not manifest.reads_plans:
            raise TrainingError(f"{manifest.id} was trained without plans, and cannot be retrained")
        if bundle.read_config(origin)["model_type"] != bundle.Architecture.GPT2:
            raise TrainingError(f"{manifest.id} is not a GPT-2, and cannot be retrained")
        seen, held_out = split(corpus)
        learnt = load_vocabulary(origin).ideas
        cues = _learnt_cues(seen.ideas, learnt)
        if len(cues) < _LEAST_IDEAS_FOUND * len(learnt):
            raise TrainingError(
                f"{manifest.id} was built from another corpus; name it with --corpus"
            )
        new_ideas = [i for i in seen.ideas if i not in cues and i.kind in manifest.kinds]
        index = load_copy_index(origin)
        new_texts = [t for t in seen.texts if t in corpus.own and index.overlap(t.text) < 1]
        if len(new_ideas) > MOST_NEW_IDEAS or len(new_texts) > MOST_NEW_TEXTS:
            raise TrainingError(
                f"{len(new_ideas)} ideas and {len(new_texts)} texts are new to {manifest.id}, and"
                f" retraining takes at most {MOST_NEW_IDEAS} and {MOST_NEW_TEXTS};"
                " learn them with `taberna-train build`, or name its own corpus with --corpus"
            )
        fixed = {tuple(idea.fixed_words): seen.cue(idea.fixed_words) for idea in new_ideas}
        fixed |= {tuple(idea.fixed_words): cue for idea, cue in cues.items()}
        empty = _Recalled(seen.kinds, seen.nouns, seen.traits, [], seen.frames, [], cues=fixed)

        def part(ideas: list[WrittenIdea], texts: list[WholeText]) -> Corpus:
            return replace(empty, ideas=ideas, texts=texts)

        return cls(
            whole=part([*cues, *new_ideas], seen.texts),
            known=part(list(cues), [text for text in seen.texts if text not in corpus.own]),
            new=part(new_ideas, new_texts),
            held_out=held_out,
        )

    @property
    def imports(self) -> str:
        """Identifies what is new; empty if nothing is."""
        return self.new.digest() if self.new.ideas or self.new.texts else ""


def _learnt_cues(written: list[WrittenIdea], learnt: tuple[Idea, ...]) -> dict[WrittenIdea, str]:
    """A bundle holds no idea's wording, so an idea is told by its setting and its cue."""

    def setting(idea: Idea | WrittenIdea) -> tuple[object, ...]:
        return idea.kind, idea.tone, idea.topic, idea.makers, idea.places

    by_setting = defaultdict(list)
    for idea in learnt:
        by_setting[setting(idea)].append(idea.cue)
    return {
        idea: cue
        for idea in written
        for cue in by_setting[setting(idea)]
        if set(cue.split()) <= set(idea.fixed_words)
    }
