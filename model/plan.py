"""The plan of one text, and the prompt format that training and serving share.

A training example reads, all in lower case and without these line breaks:

    <|startoftext|> bebida cómico<base> esta sidra cerveza<ingrediente> esta pera
    <quien> los campaneros<idea> veleta opinión viento<texto> sidra de pera que los
    campaneros … cambia el viento.<titulo> el gallo indeciso<|endoftext|>

The name comes last so that it can fit the text, and so that a player's opening words can follow
the prompt directly. Any field may be missing.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from model.orders import Tone
from model.vocabulary import ROLES, Idea, Noun
from model.words import FUNCTION_WORDS, ngrams, words

# ASCII only: the byte-level decoder would garble an accent in a marker.
START = "<|startoftext|>"
END = "<|endoftext|>"
TEXT = "<texto>"
NAME = "<titulo>"
QUOTE = "<nombre>"
FIELDS = ("base", "rasgo", "ingrediente", "quien", "donde", "nombre", "idea", *ROLES)
MARKERS = (START, END, TEXT, NAME, *(f"<{name}>" for name in FIELDS))

# Texts use these in either number, so the prompt spells out both for the model to copy.
_COUNTABLE = ("persona", "animal", "objeto", "figura")


@dataclass
class Plan:
    kind: str
    tone: Tone
    family: str
    nouns: dict[str, Noun]
    """By slot: `base`, `ingrediente` or a role."""
    phrases: dict[str, str] = field(default_factory=dict)
    """By slot: `rasgo`, `quien` or `donde`."""
    idea: Idea | None = None
    """None leaves the closing sentence to the model."""
    quoted: str = ""
    """The player's words that the vocabulary lacks. They stand in `donde`."""
    eponym: str = ""
    """What the setting is named after, and the thing may be too: "del Tapón"."""

    @property
    def has_aside(self) -> bool:
        """Whether a theme needs a sentence of its own."""
        in_closing = self.idea.role if self.idea else None
        return any(slot in ROLES and slot != in_closing for slot in self.nouns)

    def disagrees_with(self, text: str) -> bool:
        """Whether the text words the idea for a noun of the other gender."""
        pairs = set(ngrams(words(text), 2))
        return any(
            each.words in pairs and each.feminine != self.nouns[each.slot].feminine
            for each in (self.idea.gendered if self.idea else ())
        )

    def is_misnamed(self, name: str, text: str) -> bool:
        """Whether the name has a word that neither the text nor the idea accounts for."""
        if self.idea is None:
            return False
        nouns = (form for noun in self.nouns.values() for form in (noun.singular, noun.plural))
        accounted = words(" ".join([text, *nouns, *self.idea.name_words]))
        return not set(words(name)) - FUNCTION_WORDS <= set(accounted)

    def fields(self) -> dict[str, str]:
        """The plan as the model reads it."""
        fields = {"kind": self.kind, "tone": self.tone.value, **self.phrases}
        for slot, noun in self.nouns.items():
            plural = f" {noun.plural}" if slot in _COUNTABLE else ""
            fields[slot] = noun.phrase("este") + plural
        fields["base"] += f" {self.family}"
        if self.quoted:
            fields["nombre"] = self.quoted
        if self.idea:
            # A noun that belongs in the closing sentence follows the idea, which tells it apart.
            open_noun = fields.pop(self.idea.role, "") if self.idea.role else ""
            fields["idea"] = self.idea.cue + (f": {open_noun}" if open_noun else "")
        return fields


@dataclass(frozen=True)
class Example:
    """A text with the plan that it was written to: a training example, or a candidate."""

    fields: dict[str, str]
    """Empty for a text with no plan."""
    text: str
    name: str


def prompt(fields: Mapping[str, str]) -> str:
    if not fields:
        return START
    given = "".join(f"<{name}> {fields[name]}" for name in FIELDS if name in fields)
    return f"{START} {fields['kind']} {fields['tone']}{given}{TEXT}".lower()


def completion(example: Example) -> str:
    written = f" {example.text}{NAME} {example.name}{END}".lower()
    quoted = quotation(example.fields)
    return re.sub(rf"(?={re.escape(quoted)}\b)", QUOTE, written) if quoted else written


def idea_cue(fields: Mapping[str, str]) -> str:
    """Without the noun that may follow it; empty for a plan with no idea."""
    return fields.get("idea", "").partition(":")[0]


def quotation(fields: Mapping[str, str]) -> str:
    """The player's own words, which follow the QUOTE marker wherever the model uses them."""
    return f" {fields['nombre']}".lower() if "nombre" in fields else ""
