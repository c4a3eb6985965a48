"""Where state and the model are. The bot and the training commands go by the same rule."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from model.registry import Registry

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Locations(BaseSettings):
    """Read from the environment, or else from `.env` in the current directory."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    taberna_home: Folder = Field(default_factory=lambda: user_data_path("taberna"))
    taberna_model: Folder | None = None

    @property
    def registry(self) -> Registry:
        return Registry(self.taberna_home, override=self.taberna_model)
