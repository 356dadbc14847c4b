"""Reads JSON from a client, and checks it against the fields that are expected."""

import base64
import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from jsonschema import Draft202012Validator

from pinky.model.errors import PinkyError
from pinky.model.files import MAX_PIECE_BYTES
from pinky.model.rpc import Code, RpcError

Schema = Mapping[str, Any]

_MOST_LEVELS = 64  # Far from Python's own limit, which whatever walks a value would meet.

ID: Schema = {"type": "string", "minLength": 1, "maxLength": 200}
NAME: Schema = {**ID, "pattern": r"\A(?=.*\S)[^\x00-\x1f\x7f-\x9f]+\Z"}
TEXT: Schema = {"type": "string", "maxLength": 4096}
FILE: Schema = {"type": "string", "maxLength": 2 * 1024 * 1024}  # In base64.
PIECE: Schema = {"type": "string", "maxLength": MAX_PIECE_BYTES // 3 * 4}  # Likewise.
CLIPBOARD: Schema = {"type": "string", "maxLength": 256 * 1024}
FLAG: Schema = {"type": "boolean"}
NAMES: Schema = {"type": "array", "maxItems": 200, "items": NAME}
TIME: Schema = {"type": "number", "minimum": 0, "maximum": 10**11}  # Milliseconds are past it.
LIST: Schema = {"type": "array", "maxItems": 1000}
OBJECT: Schema = {"type": "object"}


def one_of(options: Iterable[str]) -> Schema:
    return {"enum": list(options)}


def count(most: int, least: int = 1) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def within(reach: int) -> Schema:
    return {"type": "number", "minimum": -reach, "maximum": reach}


def decode(data: bytes) -> Any:
    try:
        value = json.loads(data)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()  # No half characters.
    except (ValueError, RecursionError) as error:
        raise RpcError(Code.PARSE_ERROR, f"The message is not valid JSON: {error}.") from None
    level = [value]
    for _ in range(_MOST_LEVELS + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return value
        level = [
            it for each in nested for it in (each.values() if isinstance(each, dict) else each)
        ]
    raise RpcError(Code.PARSE_ERROR, f"The limit is {_MOST_LEVELS} levels of JSON.")


def from_base64(name: str, text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise PinkyError(f"The parameter {name} must be base64.") from None


def check(
    given: Any, fields: Mapping[str, Schema], optional: Collection[str] = ()
) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise RpcError(Code.INVALID_PARAMS, "Give the parameters by name, as an object.")
    for name in given.keys() - fields.keys():
        known = ", ".join(fields) or "none"
        raise RpcError(Code.INVALID_PARAMS, f"Unknown parameter {name[:50]!r}. It takes: {known}.")
    for name, schema in fields.items():
        if name not in given:
            if name not in optional:
                raise RpcError(Code.INVALID_PARAMS, f"The parameter {name} is missing.")
        elif not Draft202012Validator(schema).is_valid(given[name]):
            raise RpcError(Code.INVALID_PARAMS, f"The parameter {name} must be {_wanted(schema)}.")
    return given


def _wanted(schema: Schema) -> str:
    """In words of our own, since the validator's would echo the value, which may be secret."""
    if "enum" in schema:
        return "one of " + ", ".join(schema["enum"])
    if "minimum" in schema:
        kind = "whole number" if schema["type"] == "integer" else "number"
        return f"a {kind} from {schema['minimum']} to {schema['maximum']}"
    if schema["type"] == "array":
        kind = "names" if "items" in schema else "entries"
        return f"a list of at most {schema['maxItems']} {kind}"
    if schema["type"] != "string":
        return "true or false" if schema["type"] == "boolean" else "an object"
    kind = "one line" if "pattern" in schema else "text"
    return f"{kind} of {schema.get('minLength', 0)} to {schema['maxLength']} characters"
