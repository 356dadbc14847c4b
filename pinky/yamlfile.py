"""Reads the YAML files that people edit, so that every complaint can name a line."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

import yaml
from attrs import frozen

from pinky.model.errors import PinkyError

MAX_BYTES = 1024 * 1024
VERSION = 1

# A file that is cut between two entries is still valid YAML.
_PROMISE = "Keep the last line: it shows that the file is whole."
_END = "# End of file."
_MAX_DEPTH = 20
_MAX_LINE = 200
_MAX_LIST = 5000

Word = TypeVar("Word", bound=str)


class BadFile(PinkyError):
    def __init__(self, name: str, line: int | None, problem: str) -> None:
        super().__init__(f"{name}, line {line}: {problem}" if line else f"{name}: {problem}")
        self.problem = problem


@frozen
class Entry:
    """One value in a file. Scalars stay text, so `no` and `1.10` mean what they say."""

    file: str
    node: yaml.Node | None

    def error(self, problem: str) -> BadFile:
        return BadFile(self.file, self.line_number if self.node else None, problem)

    @property
    def line_number(self) -> int:
        assert self.node
        return self.node.start_mark.line + 1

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

    def line(self) -> str:
        """A name: short, and on one line."""
        text = self.text()
        if not 0 < len(text) <= _MAX_LINE or any(c < " " or c in "\x85\u2028\u2029" for c in text):
            raise self.error(f"expected one line of 1 to {_MAX_LINE} characters here.")
        return text

    def split(self) -> list["Entry"]:
        """Like `items`, but `a, b` without brackets is a list too."""
        if not isinstance(self.node, yaml.ScalarNode) or self.blank:
            return [item for item in self.items() if not item.blank]
        parts = filter(str.strip, re.split("[,，、]", self.node.value))
        return [
            Entry(self.file, yaml.ScalarNode(self.node.tag, part, self.node.start_mark))
            for part in parts
        ]

    def texts(self) -> tuple[str, ...]:
        items = self.split()
        if len(items) > _MAX_LIST:
            raise self.error(f"this list is longer than the limit of {_MAX_LIST:,}.")
        return tuple(item.line() for item in items)

    def choice(self, options: Iterable[Word], also: Mapping[str, Word] | None = None) -> Word:
        by_key = {_key(option): option for option in options}
        if found := {**by_key, **(also or {})}.get(_key(self.text())):
            return found
        raise self.error(
            f"{self.text()!r} is not known here. {suggest(self.text(), [*by_key.values()])}"
        )

    def flag(self) -> bool:
        also = {"true": "yes", "on": "yes", "false": "no", "off": "no"}
        return self.choice(["yes", "no"], also) == "yes"

    def fields(
        self, known: Collection[str], required: Collection[str] = (), *, blanks: bool = False
    ) -> dict[str, "Entry"]:
        """The keys that have a value, whatever their letter case, their `-` or `_`, or a plural."""
        if not self.blank and not isinstance(self.node, yaml.MappingNode):
            raise self.error("expected `key: value` lines, with a space after each colon.")
        spellings = {_singular(key): key for key in known}
        found: dict[str, Entry] = {}
        for key_node, value_node in () if self.blank or not self.node else self.node.value:
            entry = Entry(self.file, key_node)
            key = spellings.get(_singular(_key(entry.text())))
            if key is None:
                raise entry.error(
                    f"{entry.text()!r} is not known here. {suggest(entry.text(), known)}"
                )
            if key in found:
                raise entry.error(f"{key} is given twice. Remove one.")
            found[key] = Entry(self.file, value_node)
        found = {key: value for key, value in found.items() if blanks or not value.blank}
        for key in required:
            if key not in found:
                raise self.error(f"this entry has no {key}. Add `{key}: ...` to it.")
        return found

    def versioned_fields(self, known: Collection[str]) -> dict[str, "Entry"]:
        """For a whole file. One without a version has the first."""
        found = self.fields(["version", *known])
        version = found.pop("version", None)
        if version and version.text() != str(VERSION):
            raise version.error(f"this Pinky reads version {VERSION} only. Upgrade Pinky.")
        return found


def _key(text: str) -> str:
    return text.casefold().replace("-", "_").replace(" ", "_")


def _singular(key: str) -> str:
    return re.sub("ies$", "y", key).removesuffix("s")


def dump_yaml(heading: str, data: Mapping[str, object]) -> bytes:
    body = yaml.safe_dump(
        {"version": VERSION, **data},
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )
    return framed(heading, body).encode()


def framed(heading: str, body: str) -> str:
    comment = "".join(f"# {line}".rstrip() + "\n" for line in [*heading.splitlines(), _PROMISE])
    return f"{comment}{body}{_END}\n"


def suggest(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word.casefold(), known, 1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."


def read_limited(path: Path) -> bytes:
    """No more than it takes to see that a file is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(str(path), None, f"cannot be read: {error.strerror}.") from None


def parse_yaml(name: str, data: bytes) -> Entry:
    if len(data) > MAX_BYTES:
        raise BadFile(name, None, "is larger than the limit of 1 MiB.")
    if _PROMISE.encode() in data and _END.encode() not in data:
        problem = f"it looks half saved. If it is whole, end it with the line `{_END}`"
        raise BadFile(name, data.rstrip().count(b"\n") + 1, problem)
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
