"""Between a command's options and the fields of the records that they fill."""

from collections.abc import Mapping


def given(options: Mapping[str, object]) -> dict[str, object]:
    """An option that is None leaves its field at the default."""
    return {name: value for name, value in options.items() if value is not None}


def flag(field: str) -> str:
    return "--theme" if field == "themes" else f"--{field.replace('_', '-')}"
