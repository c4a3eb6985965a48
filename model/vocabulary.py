"""What a bundle knows how to write about: kinds, nouns, traits and ideas."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from model.orders import Record, Tone
from model.words import NUMERALS, PARTICLES, fold, words

# The parts that a noun can play in a text of any kind. Every kind has frames for each of them.
ROLES = (
    "persona",
    "animal",
    "lugar",
    "sabor",
    "vianda",
    "bebida",
    "plato",
    "planta",
    "objeto",
    "figura",
    "materia",
    "suceso",
    "concepto",
)
# People and places are the natural makers and settings of a thing.
SETTING_SLOTS = {"persona": "quien", "lugar": "donde"}


class Kind(Record):
    name: str
    families: dict[str, str | None]
    """Each family of base nouns, with the role that its ingredients have, if it takes any."""
    sites: tuple[str, ...]
    """Settings that can be named after any theme: an inn for a drink, a valley for a plant."""
    alcoholic: tuple[str, ...] = ()
    """The families that family mode leaves out."""

    def has_base(self, noun: "Noun") -> bool:
        return not self.families.keys().isdisjoint(noun.roles)


class Noun(Record):
    article: Literal["el", "la", "los", "las"]
    """Plural for a noun that is used in the plural, such as "las lentejas"."""
    singular: str
    plural: str
    feminine: bool
    roles: tuple[str, ...]
    """General roles, families and ingredient roles, the most natural first.

    A noun too vague for any role has none, and can only give its name to a place.
    """
    topic: str | None = None
    common: tuple[str, ...] = ()
    """The roles that it may fill unasked. It plays the others only as a player's theme."""

    @property
    def is_plural(self) -> bool:
        return self.article.endswith("s")

    @property
    def word(self) -> str:
        return self.plural if self.is_plural else self.singular

    def phrase(self, determiner: str) -> str:
        """The noun after a determiner given in the masculine: el, un, este, los or unos."""
        plural = self.is_plural or determiner in ("los", "unos")
        masculine, feminine, masculine_plural, feminine_plural = _DETERMINERS[determiner]
        if plural:
            return f"{feminine_plural if self.feminine else masculine_plural} {self.plural}"
        # "El águila" and "un águila", but "esta águila".
        takes_feminine = self.feminine and (self.article == "la" or determiner == "este")
        return f"{feminine if takes_feminine else masculine} {self.singular}"


_DEFINITE = ("el", "la", "los", "las")
_INDEFINITE = ("un", "una", "unos", "unas")
_DETERMINERS = {
    "el": _DEFINITE,
    "los": _DEFINITE,
    "un": _INDEFINITE,
    "unos": _INDEFINITE,
    "este": ("este", "esta", "estos", "estas"),
}


class Trait(Record):
    """An adjective that a player may give as a theme."""

    masculine: str
    feminine: str


class Gendered(NamedTuple):
    """Two words of a closing that are right only if the noun in a slot has this gender."""

    slot: str
    feminine: bool
    words: str


class Idea(Record):
    """What the planner needs of a written idea. Its wording stays in the corpus."""

    kind: str
    tone: Tone
    topic: str
    bases: tuple[str, ...]
    """The families and single nouns that it suits; empty for all."""
    makers: tuple[str, ...]
    places: tuple[str, ...]
    cue: str
    """A few words that recall it to the model."""
    role: str | None = None
    """The role of the noun that its closing sentence leaves open."""
    mentions: tuple[str, ...] = ()
    """The nouns that every wording of it contains."""
    gendered: tuple[Gendered, ...] = ()
    name_words: tuple[str, ...] = ()
    """The content words of its written names, apart from those of its closing."""

    def suits(self, base: Noun) -> bool:
        return not self.bases or not {base.singular, *base.roles}.isdisjoint(self.bases)


@dataclass
class Themes:
    """A player's words, sorted by what is known of them."""

    nouns: list[Noun] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    setting: dict[str, str] = field(default_factory=dict)
    """The phrases for `quien` and `donde` that their opening words have fixed."""
    hints: list[Noun] = field(default_factory=list)
    """Nouns whose topics are wanted, though they need not appear."""

    def are_all_in(self, text: str) -> bool:
        spaced = f" {' '.join(words(text))} "
        spellings = [
            *((noun.singular, noun.plural) for noun in self.nouns),
            *((trait.masculine, trait.feminine) for trait in self.traits),
            *((word.lower(),) for word in self.unknown),
        ]
        return all(any(f" {form} " in spaced for form in forms) for forms in spellings)


class Vocabulary(Record):
    kinds: tuple[Kind, ...]
    nouns: tuple[Noun, ...]
    traits: tuple[Trait, ...]
    ideas: tuple[Idea, ...]

    def for_families(self) -> "Vocabulary":
        """Without the sinister tone, the alcoholic families, or ideas that need either."""
        alcoholic = {family for kind in self.kinds for family in kind.alcoholic}
        unfit = alcoholic | {n.singular for n in self.nouns if alcoholic.intersection(n.roles)}
        ideas = (
            idea.model_copy(update={"bases": bases})
            for idea in self.ideas
            if idea.tone is not Tone.SINISTER and unfit.isdisjoint(idea.mentions)
            if (bases := tuple(base for base in idea.bases if base not in unfit)) or not idea.bases
        )
        nouns = (
            n.model_copy(update={"common": ()}) if n.singular in unfit else n for n in self.nouns
        )
        return Vocabulary(
            kinds=self.kinds, nouns=tuple(nouns), traits=self.traits, ideas=tuple(ideas)
        )

    def look_up(self, typed: Sequence[str], kind: Kind | None = None) -> Themes:
        """Find each word whatever its case, accents and number, longest phrases first."""
        themes = Themes()
        rest = list(typed)
        while rest:
            size, entry = self._longest_entry(rest)
            if kind and isinstance(entry, Noun) and _is_only_another_kinds_base(entry, kind):
                # A drink that is "fuerte" is strong, though a place that is "fuerte" is a fort.
                entry = self._traits.get(entry.singular, entry)
            if len(name := list(takewhile(str.istitle, rest))) > size:
                # "Puerto Gris" is a campaign's own name, not a harbour and a colour.
                themes.unknown += name
                size = len(name)
            elif size == 1 and (counted := self._counted(rest)):
                themes.unknown += counted
                size = 2
            elif isinstance(entry, Noun):
                themes.nouns += [entry] if entry not in themes.nouns else []
            elif isinstance(entry, Trait):
                themes.traits.append(entry)
            else:
                themes.unknown.append(rest[0])
            del rest[:size]
        return themes

    def _counted(self, typed: Sequence[str]) -> list[str]:
        """A number and what it counts make one name: "los siete mares"."""
        if len(typed) < 2 or fold(typed[0]) not in NUMERALS:
            return []
        _, noun = self._longest_entry(typed[1:2])
        if not isinstance(noun, Noun):
            return list(typed[:2])
        article, _, plural = noun.phrase("los").partition(" ")
        return [article, typed[0], plural]

    def _longest_entry(self, typed: Sequence[str]) -> tuple[int, Noun | Trait | None]:
        for size in range(min(len(typed), 3), 0, -1):
            spelling = " ".join(typed[:size]).lower()
            if entry := self._entries.get(spelling) or self._entries.get(fold(spelling)):
                return size, entry
        return 1, None

    @cached_property
    def _traits(self) -> dict[str, Trait]:
        return {
            form + plural: trait
            for trait in self.traits
            for form in (trait.masculine, trait.feminine)
            for plural in ("", "s", "es")
        }

    @cached_property
    def _entries(self) -> dict[str, Noun | Trait]:
        exact: dict[str, Noun | Trait] = dict(self._traits)
        exact |= {_without_particles(noun.plural): noun for noun in self.nouns}
        exact |= {_without_particles(noun.singular): noun for noun in self.nouns}
        # An exact spelling wins, so that "papa" and "papá" stay apart.
        return {fold(form): entry for form, entry in exact.items()} | exact


def _is_only_another_kinds_base(noun: Noun, kind: Kind) -> bool:
    return not kind.has_base(noun) and not set(noun.roles[:1]).intersection(ROLES)


def _without_particles(phrase: str) -> str:
    return " ".join(word for word in words(phrase) if word not in PARTICLES)
