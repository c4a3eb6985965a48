"""What may be asked of the model, and what comes back. Light enough for the bot to import."""

from collections.abc import Collection
from enum import StrEnum
from typing import Annotated

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

MAX_THEMES = 3
MAX_THEME_LENGTH = 40
# A text has at most 50 words, and the model needs most of them to reach a proper ending.
MAX_PREFIX_WORDS = 15
MAX_PREFIX_LENGTH = 120

# Latin letters and digits, with the apostrophes and hyphens of names such as Drizzt Do'Urden.
THEME_PATTERN = r"[0-9A-Za-zÀ-ÖØ-öø-ž]+(?:['-][0-9A-Za-zÀ-ÖØ-öø-ž]+)*"

Theme = Annotated[str, StringConstraints(pattern=f"^{THEME_PATTERN}$", max_length=MAX_THEME_LENGTH)]


class Tone(StrEnum):
    RUSTIC = "rústico"
    ELEGANT = "elegante"
    MAGICAL = "mágico"
    SINISTER = "siniestro"
    COMIC = "cómico"


JOKE = "chiste"
"""The one kind that describes nothing. The model retells a written joke, and invents none."""


def tones_of(kind: str) -> tuple[Tone, ...]:
    return (Tone.COMIC,) if kind == JOKE else tuple(Tone)


class Creativity(StrEnum):
    """How far a text may stray from the corpus. At HIGH it inherits no closing sentence."""

    LOW = "baja"
    NORMAL = "normal"
    HIGH = "alta"


class Method(StrEnum):
    SAMPLE = "sample"
    GREEDY = "greedy"
    BEAM = "beam"


class Record(BaseModel):
    """An immutable value that travels as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Decoding(Record):
    """How tokens are chosen. The defaults are what chat serves."""

    method: Method = Method.SAMPLE
    temperature: float | None = Field(default=None, ge=0.01, le=10)
    """None leaves it to the order's creativity."""
    top_k: int = Field(default=64, ge=0)
    """0 keeps every token."""
    top_p: float = Field(default=1, gt=0, le=1)
    min_p: float = Field(default=0.05, ge=0, le=1)
    """Tokens less likely than this share of the likeliest are never drawn."""
    beams: int = Field(default=4, ge=1, le=64)
    no_repeat_ngram: int = Field(default=0, ge=0, le=20)
    """No run of this many tokens is written twice; 0 allows any."""
    candidates: int = Field(default=8, ge=1, le=256)
    """How many are written for each text served."""
    guards: bool = True
    """False returns the best candidate however bad it is."""


class HouseRules(Record):
    """What one community adds to screening."""

    family: bool = False
    """No sinister tone and no alcohol."""
    blocked: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    """No offence in themselves. A word that is also blocked is blocked."""


class Avoid(Record):
    """What has been served already, as `Text` gave it."""

    names: frozenset[str] = frozenset()
    """Never served again."""
    ideas: frozenset[str] = frozenset()
    """Served again only when no other fits the order."""
    bases: frozenset[str] = frozenset()
    """Likewise."""

    def adding(self, texts: Collection["Text"]) -> "Avoid":
        """With the names and ideas of these too."""
        return Avoid(
            names=self.names | {text.name for text in texts},
            ideas=self.ideas | {text.idea for text in texts if text.idea},
            bases=self.bases,
        )


class Order(Record):
    """A request for `count` different texts of one kind."""

    kind: str = "bebida"
    themes: tuple[Theme, ...] = Field(default=(), max_length=MAX_THEMES)
    """Single words as the player typed them, without filler such as "de"."""
    base: Theme | None = None
    """The noun for what the text must be, such as "posada". It leaves all the themes free."""
    hints: tuple[Theme, ...] = ()
    """Words that steer the choice of idea, and need not appear."""
    tone: Tone | None = None
    count: int = Field(default=1, ge=1, le=10_000)
    prefix: str = Field(default="", max_length=MAX_PREFIX_LENGTH)
    """Opening words, which the text repeats exactly and continues."""
    creativity: Creativity = Creativity.NORMAL
    seed: int | None = None
    decoding: Decoding = Decoding()
    house: HouseRules = HouseRules()
    avoid: Avoid = Avoid()

    @field_validator("tone", "creativity")
    @classmethod
    def _suits_a_joke(cls, value: object, info: ValidationInfo) -> object:
        if info.data.get("kind") == JOKE and value in {*Tone, Creativity.HIGH} - {Tone.COMIC}:
            raise ValueError("a joke is always comic, and is retold rather than invented")
        return value


class Text(Record):
    """A finished description, with all that is needed to tell how it came about."""

    kind: str
    name: str
    text: str
    tone: Tone
    model: str
    """The id of the bundle that wrote it."""
    plan: dict[str, JsonValue]
    decoding: Decoding
    idea: str = ""
    """Identifies the written idea behind its closing sentence; empty if there was none."""
    base: str = ""
    """The noun for what it is: "sidra"."""
    family: str = ""
    """The base's family: "cerveza"."""


class HeldBack(Record):
    """A text that screening refused so narrowly that a moderator might pass it."""

    text: Text
    matched: tuple[str, ...]


class Delivery(Record):
    texts: list[Text]
    """All screened. Fewer than were ordered if no more were good enough."""
    held_back: list[HeldBack] = []
