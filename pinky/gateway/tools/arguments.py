"""Reads arguments as models really send them, and says how to call again when they are wrong."""

import json
import math
from collections.abc import Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from pinky.model.characters import whole_characters
from pinky.model.errors import Refusal, Status
from pinky.screen import quote

Schema = Mapping[str, Any]

_MOST_LEVELS = 32
_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "object": 'an object such as {"x": 100, "y": 200}',
}


def invalid(message: str) -> Refusal:
    return Refusal(Status.INVALID_ARGUMENTS, message)


def read_arguments(schema: Schema, given: Mapping[str, Any]) -> dict[str, Any]:
    arguments: dict[str, Any] = _tidy(schema, dict(given))
    known = schema["properties"]
    for name in arguments:
        if name not in known:
            raise invalid(f"There is no argument {quote(name)}. Use: {', '.join(known)}.")
        _check_storable(name, arguments[name])
    for name in schema.get("required", ()):
        if name not in arguments:
            raise invalid(f"{name} is missing. Give {_expected(known[name])}.")
    error: ValidationError
    for error in Draft202012Validator(schema).iter_errors(arguments):
        name = str(error.path[0])  # The value is not echoed: it may be a secret.
        raise invalid(f"{name} must be {_expected(known[name])}.")
    return arguments


def _check_storable(name: str, value: Any) -> None:
    """A value that was sent as text has not been through the door's own JSON parser."""
    level = [value]
    for _ in range(_MOST_LEVELS):
        if any(isinstance(each, str) and each != whole_characters(each) for each in level):
            raise invalid(f"{name} holds half of a character. Send both halves of each \\u pair.")
        if not (level := [part for each in level for part in _parts(each)]):
            return
    raise invalid(f"{name} is nested past the limit of {_MOST_LEVELS} levels.")


def _parts(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return value if isinstance(value, list) else []


def _tidy(schema: Schema, value: Any) -> Any:
    kind = schema.get("type")
    if kind == "string":
        if isinstance(value, int) and not isinstance(value, bool):
            return str(value)
        if isinstance(value, str) and "enum" in schema:
            return value.strip().casefold().replace("-", "_").replace(" ", "_")
        return value
    if isinstance(value, str) and kind:
        text, value = value, _decoded(value.casefold() if kind == "boolean" else value)
        if kind == "array" and text and not isinstance(value, list | dict):
            value = [text]
    if kind == "integer" and isinstance(value, int | float) and not isinstance(value, bool):
        return round(value) if abs(value) < 1e9 else str(value)  # As text it is refused.
    if kind == "number" and isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if kind == "array" and isinstance(value, dict) and value:
        value = [value]
    if kind == "array" and isinstance(value, list) and len(value) <= schema["maxItems"]:
        return [_tidy(schema["items"], each) for each in value if each not in ("", None)]
    if "properties" in schema and isinstance(value, dict):
        known, required = schema["properties"], schema.get("required", ())
        tidied = {name: _tidy(known.get(name, {}), each) for name, each in value.items()}
        return {
            name: each
            for name, each in tidied.items()
            if (name in required and each is not None)
            or not _is_placeholder(known.get(name, {}), each)
        }
    return value


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _is_placeholder(schema: Schema, value: Any) -> bool:
    """Models fill the arguments they do not need with empty values."""
    if value in (None, "", {}, []):
        return True
    if schema.get("type") == "boolean":
        return value is False
    return bool(value == 0 and schema.get("minimum", 0) > 0)


def _expected(schema: Schema) -> str:
    if "enum" in schema:
        return "one of " + ", ".join(schema["enum"])
    if "items" in schema:
        return f"a list of at most {schema['maxItems']}, each {_expected(schema['items'])}"
    if schema["type"] == "object" and "properties" not in schema:
        return "an object"
    kind = _KINDS[schema["type"]]
    if "maximum" in schema:
        return f"{kind} from {schema['minimum']} to {schema['maximum']}"
    if "minimum" in schema:
        return f"{kind}, at least {schema['minimum']}"
    if "maxLength" in schema:
        return f"{kind} of {schema.get('minLength', 0)} to {schema['maxLength']} characters"
    return kind
