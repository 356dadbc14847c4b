"""The forms in which a task leaves the history."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any


class ExportFormat(StrEnum):
    """Each value is also a file's ending."""

    HTML = "html"
    JSON = "json"
    MP4 = "mp4"


class JsonExport:
    """Gives, a step at a time, the text that `json.dumps` would make of the whole task."""

    def __init__(self) -> None:
        self._has_steps = False

    def opening(self, task: Mapping[str, Any]) -> str:
        facts = {name: value for name, value in task.items() if name != "steps"}
        return json.dumps({**facts, "steps": []}, indent=2).removesuffix("]\n}")

    def step(self, step: Mapping[str, Any]) -> str:
        comma, self._has_steps = "," * self._has_steps, True
        return f"{comma}\n    " + _indented(step, "\n    ")

    def closing(self) -> str:
        return "\n  " * self._has_steps + "]\n}\n"


def _indented(value: object, margin: str) -> str:
    """With an indent, each call of `json.dumps` leaves garbage that only the collector frees."""
    inner = margin + "  "
    if value and isinstance(value, dict):
        items = (f"{inner}{json.dumps(key)}: {_indented(it, inner)}" for key, it in value.items())
        return "{" + ",".join(items) + margin + "}"
    if value and isinstance(value, list):
        return "[" + ",".join(inner + _indented(it, inner) for it in value) + margin + "]"
    return json.dumps(value)
