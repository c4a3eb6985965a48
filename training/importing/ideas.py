"""Makes an idea of a text's last sentence, which is the only way for it to reach chat.

An idea's closing follows sentences that are drawn at random, so it must stand without its own.
"""

import math
import re
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from model.guards import MAX_NAME_WORDS
from model.orders import Tone
from model.planner import Planner
from model.vocabulary import Noun, Themes
from model.words import FUNCTION_WORDS, WORD, fold, sentences, words
from training.composer import Composer
from training.corpus import Corpus, WrittenIdea
from training.importing.entries import Entry
from training.own_corpus import OwnText

CLOSING_WORDS = range(6, 24)
NEIGHBOURS = 15
# Crude, but enough to join "fareros" with "farero" and "encantada" with "encanto".
STEM = 6

_REFERS_BACK = re.compile(
    r"^(?:y|e|o|ni|pero|aunque|sin embargo|además|también|tampoco|por (?:eso|ello|tanto)|así"
    r"|aun|entonces|luego|después|a cambio|en cambio|con (?:mala )?suerte|si no|de lo contrario"
    r"|otr[oa]s?|l[oa]s? (?:demás|otr[oa]s?|segund[oa])|el (?:otro|segundo|efecto))\b"
    r"|\b(?:es[aeo]s?|est[aeo]s?|aquel\w*|ell[aeo]s?|él|dich[oa]s?|amb[oa]s|allí|ahí)\b"
)
_PRONOUN = re.compile(
    r"\b(?:quien(?:es)?|se|te|nadie) (l[oa]s?) |\w[aei]r(l[oa]s?)\b"
    r"|\b(l[oa]s?) (?:beb|tom|com|sirv|us|vend|ofrec|llam|tem|evit|busc|cultiv|visit)[ae][sn]?\b"
)
# Any other subject may be someone from an earlier sentence.
_THING_AS_SUBJECT = re.compile(
    r"(?:solo |nunca |siempre |no )?(?:se (?:sirve|bebe|toma|come|vende|usa|alimenta)|te|sabe a"
    r"|huele|deja|da|provoca|cura|quita|brilla|cambia|crece|brota|florece|anida|habita|caza)\b"
)
_INTRODUCING = {"un", "una", "unos", "unas", "este", "esta", "estos", "estas"}
# The pattern language has no escapes, so its signs give way to their plain equivalents.
_LITERAL = str.maketrans("[]{}<>", "()()«»", "…")


class IdeaMaker:
    def __init__(self, corpus: Corpus, kind: str) -> None:
        self._kind = kind
        self._ideas = [idea for idea in corpus.ideas if idea.kind == kind]
        self._bare = replace(corpus, ideas=[], texts=[])
        (definition,) = (each for each in corpus.kinds if each.name == kind)
        self._bases = {noun.word: noun for noun in corpus.nouns if definition.has_base(noun)}
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        for at, idea in enumerate(self._ideas):
            for stem in _stems(" ".join([*idea.fixed_words, *idea.makers, *idea.places])):
                self._by_stem[stem].append(at)

    def own_texts(self, entries: list[Entry], tone: Tone | None) -> list[OwnText]:
        """Each entry with a tone and, where that is safe, an idea that the frames can dress."""
        drafts = [self._own_text(entry, tone) for entry in entries]
        ideas = [draft.idea for draft in drafts if draft.idea]
        trial = replace(self._bare, ideas=ideas)
        planner, composer = Planner(trial.vocabulary), Composer(trial)
        composable = {
            written
            for written, idea in zip(ideas, trial.vocabulary.ideas, strict=True)
            for rng in [Random(0)]
            if any(composer.compose(planner.plan(idea, Themes(), rng), rng) for _ in range(3))
        }
        return [d if d.idea in composable else d.model_copy(update={"idea": None}) for d in drafts]

    def _own_text(self, entry: Entry, tone: Tone | None) -> OwnText:
        similar = self._similar(f"{entry.name} {entry.text}")
        given = tone or next((each for each in Tone if fold(each) == fold(entry.tone)), None)
        votes: Counter[Tone] = Counter({Tone.RUSTIC: 0})
        for other, weight in similar:
            votes[other.tone] += weight
        tone = given or max(votes, key=votes.__getitem__)
        models = (i for i in [*(other for other, _ in similar), *self._ideas] if i.tone is tone)
        base, model, idea = self._base(entry), next(models, None), None
        if base and model and _stands_alone(entry.text, base):
            has_room = len(words(entry.name)) <= MAX_NAME_WORDS
            idea = WrittenIdea(
                **model.model_dump(include={"kind", "tone", "topic", "makers", "places"}),
                bases=(base.singular,),
                names=(entry.name.lower().translate(_LITERAL) if has_room else "{base}",),
                closing=sentences(entry.text)[-1].lower().translate(_LITERAL),
            )
        return OwnText(
            kind=self._kind,
            tone=tone,
            name=entry.name,
            text=entry.text,
            original=entry.original,
            idea=idea,
        )

    def _similar(self, text: str) -> list[tuple[WrittenIdea, int]]:
        """The written ideas that share the most words with a text, rare words weighing more."""
        scores: Counter[int] = Counter()
        for stem in _stems(text):
            if holders := self._by_stem.get(stem):
                weight = round(100 * math.log(len(self._ideas) / len(holders)))
                scores.update(dict.fromkeys(holders, weight))
        return [(self._ideas[at], score) for at, score in scores.most_common(NEIGHBOURS)]

    def _base(self, entry: Entry) -> Noun | None:
        """What it is: the noun that opens the text, follows "un" or "este", or opens the name."""
        opening = words(sentences(entry.text)[0])
        starts = [0, *(at + 1 for at, word in enumerate(opening) if word in _INTRODUCING)]
        starts += [1] if opening[0] in ("el", "la", "los", "las") else []
        phrases = [*(opening[at:] for at in starts), words(entry.name)]
        spellings = (" ".join(phrase[:size]) for phrase in phrases for size in (3, 2, 1))
        return next(filter(None, map(self._bases.get, spellings)), None)


def _stems(text: str) -> list[str]:
    content = (word for word in words(text) if word not in FUNCTION_WORDS)
    return list(dict.fromkeys(word.removesuffix("s")[:STEM] for word in content))


def _stands_alone(text: str, base: Noun) -> bool:
    *earlier, closing = sentences(text)
    if not earlier or len(words(closing)) not in CLOSING_WORDS or closing[-1] not in ".!?":
        return False
    # The model writes in small letters, and a proper name would lose its capital.
    has_proper_name = any(word[0].isupper() for word in WORD.findall(closing)[1:])
    follows_abbreviation = re.search(r"\b[A-Z]\w{0,2}\.$", earlier[-1])
    agreeing = ("la" if base.feminine else "lo") + ("s" if base.is_plural else "")
    pronouns = {"".join(found) for found in _PRONOUN.findall(closing.lower())}
    is_about_it = pronouns == {agreeing} if pronouns else _THING_AS_SUBJECT.match(closing.lower())
    repeats = set(_stems(closing)).intersection(_stems(" ".join(earlier)))
    refers_back = repeats or follows_abbreviation or _REFERS_BACK.search(closing.lower())
    return bool(is_about_it) and not refers_back and not has_proper_name
