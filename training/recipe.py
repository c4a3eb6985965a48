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


class JoinedData(Record):
    """Whole texts with no plans, joined end to end and cut into equal blocks."""

    source: Literal["joined"]
    texts: PositiveInt
    block: PositiveInt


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
    data: ComposedData | JoinedData = Field(discriminator="source")
    shape: Shape | None = None
    """Of a model to train from nothing."""
    base: str | None = Field(default=None, min_length=1)
    """The name or folder of a GPT-2 to fine-tune instead."""
    schedule: Schedule

    @model_validator(mode="after")
    def _has_one_start(self) -> Self:
        if self.shape and self.base:
            raise ValueError("a base has its own shape; use a recipe with none, such as fine-tune")
        if not self.shape and not self.base:
            raise ValueError("give it a shape, or name a GPT-2 to fine-tune with --base")
        return self

    @model_serializer(mode="wrap")
    def _as_written(self, serialise: SerializerFunctionWrapHandler) -> dict[str, object]:
        return {key: value for key, value in serialise(self).items() if value is not None}


def read_recipe(name_or_path: str, base: str | None = None) -> Recipe:
    """Read a built-in recipe by its name, or a TOML file by its path."""
    built_in = {path.stem: path for path in RECIPES.glob("*.toml")}
    path = built_in.get(name_or_path, Path(name_or_path))
    try:
        written = tomllib.loads(path.read_text("utf-8-sig"))
        return Recipe.model_validate(written if base is None else {**written, "base": base})
    except OSError as error:
        names = ", ".join(sorted(built_in))
        raise TrainingError(
            f"No recipe {name_or_path}: give a TOML file or one of {names}"
        ) from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TrainingError(f"{path} is not TOML in UTF-8: {error}") from error
    except ValidationError as error:
        raise TrainingError(f"{path}: {first_problem(error)}") from error
