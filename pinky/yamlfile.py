"""Reads the YAML files that people edit, so that every complaint can name a line."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

import yaml
from attrs import frozen

from pinky.model.errors import PinkyError

MAX_BYTES = 1024 * 1024
_MAX_DEPTH = 20


class BadFile(PinkyError):
    def __init__(self, name: str, line: int | None, problem: str) -> None:
        super().__init__(f"{name}, line {line}: {problem}" if line else f"{name}: {problem}")


@frozen
class Entry:
    """One value in a file. Scalars stay text, so `no` and `1.10` mean what they say."""

    file: str
    node: yaml.Node | None

    def error(self, problem: str) -> BadFile:
        return BadFile(self.file, self.node.start_mark.line + 1 if self.node else None, problem)

    @property
    def blank(self) -> bool:
        return self.node is None or self.node.tag == "tag:yaml.org,2002:null"

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("expected one value here, not a list or `key: value` lines.")
        return str(self.node.value).strip()

    def items(self) -> list["Entry"]:
        """The items of a list. One value alone is a list of one."""
        if isinstance(self.node, yaml.SequenceNode):
            return [Entry(self.file, item) for item in self.node.value]
        return [] if self.blank else [self]

    def fields(self, known: Collection[str]) -> dict[str, "Entry"]:
        """The keys that have a value, whatever their letter case and their `-` or `_`."""
        if self.blank:
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error("expected `key: value` lines, with a space after each colon.")
        found: dict[str, Entry] = {}
        for key_node, value_node in self.node.value:
            entry = Entry(self.file, key_node)
            key = entry.text().casefold().replace("-", "_").replace(" ", "_")
            if key not in known:
                raise entry.error(f"{entry.text()!r} is not known here. {suggest(key, known)}")
            if key in found:
                raise entry.error(f"{key} is given twice. Remove one.")
            found[key] = Entry(self.file, value_node)
        return {key: value for key, value in found.items() if not value.blank}


def suggest(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, 1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."


def read_yaml(path: Path) -> Entry:
    try:
        with path.open("rb") as file:
            return parse_yaml(str(path), file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadFile(str(path), None, f"cannot be read: {error.strerror}.") from None


def parse_yaml(name: str, data: bytes) -> Entry:
    if len(data) > MAX_BYTES:
        raise BadFile(name, None, "is larger than the limit of 1 MiB.")
    try:
        _check_growth(name, data)
        return Entry(name, yaml.compose(data, yaml.CSafeLoader))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise BadFile(
            name,
            mark.line + 1 if mark else None,
            f"not valid YAML ({error.problem}). Check the indentation, which must be "
            "spaces, and that quotes and brackets are closed.",
        ) from None
    except yaml.YAMLError:
        raise BadFile(name, None, "is not text. Save it as UTF-8.") from None


def _check_growth(name: str, data: bytes) -> None:
    """Refuse deep nesting, and aliases that repeat more than a file could hold."""
    size = 0
    anchored: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(data, yaml.CSafeLoader):
        if isinstance(event, yaml.AliasEvent):
            # An alias inside its own anchor would repeat without end.
            inside = any(anchor == event.anchor for anchor, _ in opened)
            size += MAX_BYTES + 1 if inside else anchored.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            anchored[anchor] = size - start
        if size > MAX_BYTES:
            raise BadFile(name, None, "its aliases expand past the limit of 1 MiB.")
        if len(opened) > _MAX_DEPTH:
            raise BadFile(name, None, f"is nested deeper than the limit of {_MAX_DEPTH} levels.")
