"""The forms in which a task leaves the history."""

import json
from collections.abc import Mapping
from enum import StrEnum
from textwrap import indent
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
        return f"{comma}\n{indent(json.dumps(step, indent=2), '    ')}"

    def closing(self) -> str:
        return "\n  " * self._has_steps + "]\n}\n"
