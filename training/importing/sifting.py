"""Takes entries through every check, and notes on each that fails why it did."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from model.bundle import DEFAULT_BUNDLE
from model.cleanup import tidy_name
from model.plan import MARKERS
from model.screening import Screen
from model.words import FUNCTION_WORDS, WORD, fold, words
from training.corpus import Corpus
from training.errors import TrainingError
from training.importing.duplicates import SeenTexts
from training.importing.entries import MIN_WORDS, Entry
from training.importing.language import Language, language_of
from training.importing.rules_talk import without_rules_talk
from training.importing.translation import Translator
from training.own_corpus import OwnText

# The model's context holds no more.
MAX_WORDS = 100
# Refused unread, whatever rules talk might have gone from it.
MAX_LENGTH = 2000
MADE_UP_NAME_WORDS = 5
ADVICE = "add --translate"


def sift(
    entries: Sequence[Entry],
    kind: str,
    corpus: Corpus,
    own: Sequence[OwnText],
    translator: Translator | None,
) -> list[Entry]:
    """The same entries in the same order, each cleaned or with its fault."""
    plurals = (
        k.name + ending for k in corpus.kinds if k.name != kind for ending in ("", "s", "es")
    )
    other_kinds, screen, seen = set(plurals), Screen(DEFAULT_BUNDLE), SeenTexts()
    for known in own:
        for text in filter(None, (known.text, known.original)):
            seen.add(text, f'"{known.name}", imported before')
    for written in corpus.texts:
        seen.add(written.text, f'"{written.name}" in the built-in corpus')

    def unless_seen(entry: Entry) -> Entry:
        return replace(entry, fault=seen.add(entry.text, f"{entry.file}:{entry.line}"))

    entries = _each(entries, lambda entry: _of_kind(entry, other_kinds))
    entries = _each(_each(entries, _cleaned), unless_seen)
    languages = _languages(entries)
    entries = _in_spanish(entries, languages, translator)
    entries = _each(entries, lambda e: _recheck(e, unless_seen) if e.original else e)
    return _each(_each(entries, _named), lambda entry: _screened(entry, screen))


def _each(entries: Iterable[Entry], step: Callable[[Entry], Entry]) -> list[Entry]:
    return [entry if entry.fault else step(entry) for entry in entries]


def _of_kind(entry: Entry, other_kinds: set[str]) -> Entry:
    is_other = fold(entry.group) in other_kinds
    return replace(entry, fault=f"another kind: {entry.group}") if is_other else entry


def _cleaned(entry: Entry) -> Entry:
    if len(entry.text) + len(entry.name) > MAX_LENGTH:
        return replace(entry, fault=f"over {MAX_LENGTH:,} characters")
    text = without_rules_talk(entry.text)
    if len(words(text)) < MIN_WORDS:
        return replace(entry, fault="no description" if text == entry.text else "only rules talk")
    if len(words(text)) > MAX_WORDS:
        return replace(entry, fault=f"over {MAX_WORDS} words")
    if any(marker in (entry.name + text).lower() for marker in MARKERS):
        return replace(entry, fault="holds one of the model's own markers")
    return replace(entry, text=text)


def _languages(entries: Sequence[Entry]) -> list[Language]:
    """A text that gives no sign is in the language of most of its file."""
    found = [None if entry.fault else language_of(entry.text) for entry in entries]
    votes = Counter((e.file, language) for e, language in zip(entries, found, strict=True))
    return [
        language or max(Language, key=lambda option: votes[entry.file, option])
        for entry, language in zip(entries, found, strict=True)
    ]


def _in_spanish(
    entries: Sequence[Entry], languages: Sequence[Language], translator: Translator | None
) -> list[Entry]:
    pairs = list(zip(entries, languages, strict=True))
    english = [e for e, language in pairs if language is Language.ENGLISH and not e.fault]
    sizes = Counter(entry.file for entry in entries if not entry.fault)
    for file, count in Counter(entry.file for entry in english).items():
        if not translator and count > sizes[file] / 2:
            raise TrainingError(f"{file} is in English; {ADVICE} to import it in Spanish")
    sources = list(dict.fromkeys(part for e in english for part in (e.name, e.text) if part))
    spanish = dict(zip(sources, translator(sources), strict=True)) if translator and sources else {}

    def convert(entry: Entry, language: Language) -> Entry:
        if entry.fault or language is Language.SPANISH:
            return entry
        if language is Language.OTHER:
            return replace(entry, fault="neither Spanish nor English")
        if not translator:
            return replace(entry, fault=f"in English; {ADVICE}")
        name = tidy_name(spanish.get(entry.name, "").rstrip("."))
        return replace(entry, name=name, text=spanish[entry.text], original=entry.text)

    return [convert(entry, language) for entry, language in pairs]


def _recheck(translated: Entry, unless_seen: Callable[[Entry], Entry]) -> Entry:
    if language_of(translated.text) in (Language.ENGLISH, Language.OTHER):
        return replace(translated, fault="the translation is not Spanish")
    return _each([_cleaned(translated)], unless_seen)[0]


def _named(entry: Entry) -> Entry:
    """A text with no name is called by its first words: "Sidra Turbia de Pera"."""
    if entry.name:
        return entry
    opening = WORD.findall(entry.text.lower().replace(";", ",").replace(".", ",").split(",")[0])
    parts = list(takewhile(lambda word: word != "que", opening))
    content = [at for at, word in enumerate(parts) if word not in FUNCTION_WORDS]
    if not content:
        return replace(entry, name=tidy_name(" ".join(words(entry.text)[:MADE_UP_NAME_WORDS])))
    last = max(at for at in content if at < content[0] + MADE_UP_NAME_WORDS)
    return replace(entry, name=tidy_name(" ".join(parts[content[0] : last + 1])))


def _screened(entry: Entry, screen: Screen) -> Entry:
    verdict = screen.text(f"{entry.name}. {entry.text}")
    if not verdict.flagged:
        return entry
    return replace(entry, fault=f"flagged as {verdict.reason}: {', '.join(verdict.matched)}")
