"""From the corpus to training examples, and the split that keeps some of it unseen."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from model.fingerprints import fingerprint
from model.orders import JOKE, Record
from model.plan import Example
from model.planner import Planner
from model.vocabulary import ROLES, Idea, Themes
from model.words import FUNCTION_WORDS, sentences, words
from training.composer import Composer
from training.corpus import Corpus, WholeText
from training.errors import TrainingError
from training.recipe import ComposedData, WholeData

HELD_OUT_ONE_IN = 100
# How many themes a plan is given: none, one, two or three.
_THEME_COUNT_WEIGHTS = (45, 37, 11, 7)
_MOST_FAILURES_IN_A_ROW = 100
_SYLLABLES = (
    "a al an ar ba bel bor ca cor da dor dra e el en fa fen gar gor gri ha i is ja ka kel kra la"
    " lin lo ma mir mor na nor o os pa que ra ren ri sa sha sil ta thar tor u ul va vor wen xa y"
    " za zor th ck ff ' - ñ ü ö é ó 7"
)


def split(corpus: Corpus) -> tuple[Corpus, Corpus]:
    """The part to train on and the part held out. A record's side depends on it alone."""

    def part(held_out: bool) -> Corpus:
        def belongs(record: Record, key: str) -> bool:
            is_drawn = fingerprint(key) % HELD_OUT_ONE_IN == 0
            return (is_drawn and record not in corpus.own) == held_out

        # Rewordings of one idea share their last theme, so they stay on one side.
        texts = [text for text in corpus.texts if belongs(text, text.themes[-1])]
        ideas = [idea for idea in corpus.ideas if belongs(idea, idea.closing)]
        return replace(corpus, ideas=ideas, texts=texts)

    return part(held_out=False), part(held_out=True)


def of_kinds(corpus: Corpus, names: Collection[str]) -> Corpus:
    known = [kind.name for kind in corpus.kinds]
    if unknown := set(names) - set(known):
        raise TrainingError(f"The corpus has no kind {min(unknown)!r}; it has {', '.join(known)}")
    return replace(
        corpus,
        kinds=[kind for kind in corpus.kinds if kind.name in names],
        ideas=[idea for idea in corpus.ideas if idea.kind in names],
        frames=[frame for frame in corpus.frames if frame.kind in names],
        texts=[text for text in corpus.texts if text.kind in names],
        grades=[sample for sample in corpus.grades if sample.plan.get("kind") in names],
    )


def make_examples(corpus: Corpus, data: ComposedData | WholeData, rng: Random) -> list[Example]:
    if isinstance(data, WholeData):
        chosen = rng.sample(corpus.texts, min(data.texts, len(corpus.texts)))
        return [Example({}, text.text, text.name) for text in chosen]
    count = round(data.examples * data.whole_text_share) if corpus.texts else 0
    whole = [whole_example(corpus, text) for text in rng.choices(corpus.texts, k=count)]
    return whole + list(islice(composed(corpus, data.inventing_share, rng), data.examples - count))


def whole_example(corpus: Corpus, text: WholeText) -> Example:
    closing = dict.fromkeys(words(sentences(text.text)[-1]))
    cue = corpus.cue([word for word in closing if word not in FUNCTION_WORDS])
    return Example({"kind": text.kind, "tone": text.tone.value, "idea": cue}, text.text, text.name)


def composed(corpus: Corpus, inventing_share: float, rng: Random) -> Iterator[Example]:
    """Go round the ideas for ever, with plans drawn as the bot's own planner draws them."""
    planner, composer = Planner(corpus.vocabulary), Composer(corpus)
    requests = ThemeSampler(corpus, rng)
    ideas = list(corpus.vocabulary.ideas)
    failures = 0
    while True:
        rng.shuffle(ideas)
        for idea in ideas:
            inventing = rng.random() < inventing_share and idea.kind != JOKE
            plan = planner.plan(idea, requests.themes_for(idea), rng, inventing=inventing)
            if text_and_name := composer.compose(plan, rng):
                failures = 0
                yield Example(plan.fields(), *text_and_name)
            else:
                failures += 1
        if not ideas or failures >= _MOST_FAILURES_IN_A_ROW:
            raise TrainingError("The corpus has no idea that its frames can make a text of")


class ThemeSampler:
    """Makes up what players might ask for, so that the model learns to carry any of it."""

    def __init__(self, corpus: Corpus, rng: Random) -> None:
        self._rng = rng
        self._kinds = {kind.name: kind for kind in corpus.kinds}
        self._traits = corpus.traits
        self._nouns = corpus.nouns
        by_role = ([noun for noun in corpus.nouns if role in noun.roles] for role in ROLES)
        self._by_role = [nouns for nouns in by_role if nouns]
        self._bases = {
            kind.name: list(filter(kind.has_base, corpus.nouns)) for kind in corpus.kinds
        }
        self._words = sorted({word for idea in corpus.ideas for word in idea.fixed_words})

    def themes_for(self, idea: Idea) -> Themes:
        rng, themes = self._rng, Themes()
        for _ in range(rng.choices(range(4), _THEME_COUNT_WEIGHTS)[0]):
            draw = rng.random()
            if draw < 0.13:
                themes.unknown.append(self._strange_word())
            elif draw < 0.22 and self._traits:
                themes.traits.append(rng.choice(self._traits))
            else:
                pools = (self._bases[idea.kind], self._nouns, rng.choice(self._by_role))
                noun = rng.choice(rng.choices(pools, (2, 3, 4))[0])
                is_misfit = self._kinds[idea.kind].has_base(noun) and not idea.suits(noun)
                if not is_misfit and noun not in themes.nouns:
                    themes.nouns.append(noun)
        return themes

    def _strange_word(self) -> str:
        if self._rng.random() < 0.15:
            return self._rng.choice(self._words)
        syllables = self._rng.choices(_SYLLABLES.split(), k=self._rng.randint(2, 4))
        word = "".join(syllables).strip("'-") + self._rng.choice("aelnors")
        return word.capitalize() if self._rng.random() < 0.7 else word
