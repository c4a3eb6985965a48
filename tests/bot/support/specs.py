"""Checks against the platforms' published descriptions, where a copy lies beside the checkout."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

SPECS = Path(__file__).parents[4] / "shared" / "specs"


@cache
def _load(name):
    path = SPECS / name
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None


def discord_faults(method, route, body):
    if not (spec := _load("discord/openapi.json")):
        return []
    schema = spec["paths"][route][method]["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": spec["components"]})
    return [error.message for error in validator.iter_errors(body)]


def telegram_faults(method, parameters):
    if not (spec := _load("telegram/api.json")):
        return []
    return list(_field_faults(spec, spec["methods"][method], parameters))


def _field_faults(spec, entry, values):
    fields = {field["name"]: field for field in entry.get("fields", [])}
    for name, field in fields.items():
        if field["required"] and name not in values:
            yield f"{entry['name']} lacks {name}"
    for name, value in values.items():
        if name not in fields:
            yield f"{entry['name']} has no field {name}"
        elif all(list(_type_faults(spec, kind, value)) for kind in fields[name]["types"]):
            yield f"{entry['name']}.{name} is no {' or '.join(fields[name]['types'])}: {value!r}"


def _type_faults(spec, kind, value):
    plain = {"Integer": int, "Float": float, "String": str, "Boolean": bool}
    if kind.startswith("Array of ") and isinstance(value, list):
        for item in value:
            yield from _type_faults(spec, kind.removeprefix("Array of "), item)
    elif subtypes := spec["types"].get(kind, {}).get("subtypes"):
        if all(list(_type_faults(spec, subtype, value)) for subtype in subtypes):
            yield f"not {kind}"
    elif kind in spec["types"] and isinstance(value, dict):
        yield from _field_faults(spec, spec["types"][kind], value)
    elif type(value) is not plain.get(kind):
        yield f"not {kind}"
