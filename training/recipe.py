"""A recipe: everything that decides what `taberna-train build` makes from a corpus."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import (
    Field,
    PositiveFloat,
    PositiveInt,
    SerializerFunctionWrapHandler,
    ValidationError,
    model_serializer,
    model_validator,
)

from model.orders import Record
from training.errors import TrainingError, first_problem

RECIPES = Path(__file__).parent / "recipes"


class ComposedData(Record):
    """Texts composed from ideas and frames, each after its plan."""

    source: Literal["composed"]
    examples: PositiveInt
    inventing_share: float = Field(ge=0, le=1)
    """Of examples whose plan has no idea."""
    whole_text_share: float = Field(ge=0, le=1)


class WholeData(Record):
    """Whole texts, with no plans."""

    source: Literal["whole"]
    texts: PositiveInt
    block: int | None = Field(default=None, ge=2)
    """If given, the texts are joined end to end and cut into blocks of this many tokens."""


class Shape(Record):
    vocabulary: int = Field(ge=300)
    layers: PositiveInt
    width: PositiveInt
    heads: PositiveInt
    context: int = Field(ge=128)
    dropout: float = Field(default=0, ge=0, lt=1)

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
        return self


class LstmShape(Record):
    vocabulary: int = Field(ge=300)
    layers: PositiveInt
    width: PositiveInt
    dropout: float = Field(default=0, ge=0, lt=1)


class Counts(Record):
    vocabulary: int = Field(ge=300)
    order: Literal[1, 2]
    """1 counts words, and 2 pairs of them too."""


class Schedule(Record):
    optimiser: Literal["adam", "muon"]
    learning_rate: PositiveFloat
    weight_decay: float = Field(default=0, ge=0)
    batch: PositiveInt
    """Examples in a step, over all devices."""
    epochs: PositiveInt = 1
    warm_up: float = Field(default=0, ge=0, le=1)
    """The share of steps over which the rate rises from zero."""
    cool_down: float = Field(default=0, ge=0, le=1)
    """The share of steps over which it falls back to zero."""
    bfloat16: bool = False
    """Multiply in half precision, where the device has it. The weights stay in single."""


class Recipe(Record):
    name: str = Field(pattern=r"^[\w-]+$")
    seed: int = 0
    kinds: tuple[str, ...] | None = Field(default=None, min_length=1)
    """None for all that the corpus has."""
    data: ComposedData | WholeData = Field(discriminator="source")
    shape: Shape | None = None
    """Of a GPT-2 to train from nothing."""
    base: str | None = Field(default=None, min_length=1)
    """The name or folder of a GPT-2 to fine-tune instead."""
    lstm: LstmShape | None = None
    vectors: str | None = Field(default=None, min_length=1)
    """A file of word vectors, from which the LSTM's embeddings start."""
    counts: Counts | None = None
    pretraining: Schedule | None = None
    """A first stage, on the file that `plain_text` names."""
    plain_text: str | None = Field(default=None, min_length=1)
    schedule: Schedule | None = None

    @property
    def reads_plans(self) -> bool:
        return isinstance(self.data, ComposedData)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        models = sum(map(bool, (self.shape, self.base, self.lstm, self.counts)))
        if self.base and models > 1:
            raise ValueError("a base has its own shape; use a recipe with none, such as fine-tune")
        if not models:
            raise ValueError("give it a shape, or name a GPT-2 to fine-tune with --base")
        if models > 1:
            raise ValueError("give it only one of shape, lstm and counts")
        if self.counts and (self.schedule or self.pretraining):
            raise ValueError("counts take no schedule and no pretraining")
        if not self.counts and not self.schedule:
            raise ValueError("give it a schedule")
        if self.vectors and not self.lstm:
            raise ValueError("only an lstm starts from word vectors")
        if self.pretraining and not self.plain_text:
            raise ValueError("name the file to pre-train on with --plain-text")
        if self.plain_text and not self.pretraining:
            raise ValueError("plain text is for a recipe with pretraining, such as two-stage")
        return self

    @model_serializer(mode="wrap")
    def _as_written(self, serialise: SerializerFunctionWrapHandler) -> dict[str, object]:
        return {key: value for key, value in serialise(self).items() if value is not None}


def read_recipe(name_or_path: str, **overrides: str | Path | None) -> Recipe:
    """Read a built-in recipe by its name, or a TOML file by its path."""
    given = {key: str(value) for key, value in overrides.items() if value is not None}
    built_in = {path.stem: path for path in RECIPES.glob("*.toml")}
    path = built_in.get(name_or_path, Path(name_or_path))
    try:
        written = tomllib.loads(path.read_text("utf-8-sig"))
        return Recipe.model_validate(written | given)
    except OSError as error:
        names = ", ".join(sorted(built_in))
        raise TrainingError(
            f"No recipe {name_or_path}: give a TOML file or one of {names}"
        ) from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TrainingError(f"{path} is not TOML in UTF-8: {error}") from error
    except ValidationError as error:
        raise TrainingError(f"{path}: {first_problem(error)}") from error
