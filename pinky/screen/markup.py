"""From the bytes of a saved or dumped tree to a flat list of its tags, within the limits."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any
from xml.parsers import expat

from attrs import define, field

from pinky.model.characters import whole_characters
from pinky.model.errors import PinkyError

MAX_NODES = 20_000
MAX_LEVELS = 500

# Tags that hold an Android or iOS tree without being part of it.
WRAPPERS = frozenset({"hierarchy", "displays", "display", "window", "AppiumAUT"})
IOS_PREFIX = "XCUIElementType"

_START = re.compile(rf"<(?:\?xml|!DOCTYPE|!ENTITY|{IOS_PREFIX}|(?:{'|'.join(WRAPPERS)})\b)")
_DUMP_ERROR = re.compile(r"^ERROR: [ -~]{1,100}", re.MULTILINE)
_REFERENCE = re.compile(r"&#(x[0-9a-fA-F]{1,8}|[0-9]{1,10});")
_REFERENCES = re.compile(f"{_REFERENCE.pattern}(?:{_REFERENCE.pattern})*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HOW_TO_SAVE = "Save the whole output of `uiautomator dump`, Appium or WebDriverAgent."


class BadTree(PinkyError):
    """The data is no accessibility tree. The message never repeats what the screen says."""


@define
class Tag:
    name: str
    attributes: dict[str, str] = field(repr=False)
    parent: int | None
    end: int  # One past the index of the last descendant.

    @property
    def kind(self) -> str:
        """Its class, which Appium gives as the tag's name."""
        return self.attributes.get("class") or self.name


@define
class Wrapper:
    name: str
    attributes: dict[str, str] = field(repr=False)
    inside: range  # The indexes of the tags it holds.


@define
class Markup:
    """Collects tags in document order."""

    tags: list[Tag] = field(factory=list)
    wrappers: list[Wrapper] = field(factory=list)
    _open: list[int] = field(factory=list)
    _open_wrappers: list[Wrapper] = field(factory=list)

    @property
    def complete(self) -> bool:
        return bool(self.tags or self.wrappers) and not (self._open or self._open_wrappers)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tags, opened = self.tags, self._open
        index = len(tags)
        if index >= MAX_NODES or len(self.wrappers) >= MAX_NODES:
            raise BadTree(f"The tree has more than {MAX_NODES:,} nodes. Try a simpler screen.")
        if len(opened) >= MAX_LEVELS:
            raise _too_deep()
        if opened or name not in WRAPPERS:
            tags.append(Tag(name, attributes, opened[-1] if opened else None, 0))
            opened.append(index)
        else:
            self.wrappers.append(Wrapper(name, attributes, range(index, index)))
            self._open_wrappers.append(self.wrappers[-1])

    def finish(self, name: str = "") -> None:
        if self._open:
            self.tags[self._open.pop()].end = len(self.tags)
        else:
            wrapper = self._open_wrappers.pop()
            wrapper.inside = range(wrapper.inside.start, len(self.tags))


def read_markup(data: bytes) -> Markup:
    text = data.decode(json.detect_encoding(data), "replace").strip()
    return _read_json(text) if text.startswith("{") else _read_xml(text)


def visible(tags: Sequence[Tag], shown: Iterable[bool]) -> list[bool]:
    """Which tags show or hold one that does: both platforms call such parents invisible."""
    kept = list(shown)
    if all(kept):
        return kept
    for index in reversed(range(len(tags))):
        parent = tags[index].parent
        if kept[index] and parent is not None:
            kept[parent] = True
    return kept


def select(tags: Sequence[Tag], indexes: Sequence[int]) -> list[Tag]:
    """These tags alone, numbered anew. Each must come after its parent."""
    moved: dict[int | None, int] = {old: new for new, old in enumerate(indexes)}
    chosen = [
        Tag(tags[old].name, tags[old].attributes, moved.get(tags[old].parent), new + 1)
        for new, old in enumerate(indexes)
    ]
    for tag in reversed(chosen):
        if tag.parent is not None and tag.end > chosen[tag.parent].end:
            chosen[tag.parent].end = tag.end
    return chosen


def _too_deep() -> BadTree:
    return BadTree(f"The tree is nested past the limit of {MAX_LEVELS} levels. Try another screen.")


def _read_xml(text: str) -> Markup:
    start = _START.search(text)
    if start is None:
        if error := _DUMP_ERROR.search(text):
            raise BadTree(f"The dump failed with `{error[0]}` Dump again once the screen is still.")
        raise BadTree(f"{'This is no accessibility tree' if text else 'No data'}. {_HOW_TO_SAVE}")

    markup = Markup()
    document = _REFERENCES.sub(_repair_references, text[start.start() :])
    parser = expat.ParserCreate()
    parser.StartElementHandler = markup.start
    parser.EndElementHandler = markup.finish
    parser.StartDoctypeDeclHandler = _refuse_doctype
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        if not markup.complete:
            line = error.lineno + text.count("\n", 0, start.start())
            cause = f"{expat.ErrorString(error.code)} on line {line}"
            raise BadTree(f"The XML is cut off or damaged: {cause}. {_HOW_TO_SAVE}") from None
        # What follows a whole tree is uiautomator's trailer or a shell's prompt.
        if _START.search(document.encode()[parser.ErrorByteIndex :].decode(errors="replace")):
            raise BadTree("There is more than one tree here. Save each by itself.") from None
    return markup


def _refuse_doctype(*declaration: object) -> None:
    raise BadTree("The XML declares a DTD or entities, as no phone does. Remove its DOCTYPE.")


def _repair_references(run: re.Match[str]) -> str:
    """Android escapes UTF-16 units one by one, and control characters too. XML forbids both."""
    codes = (int(n[1:], 16) if n[0] == "x" else int(n) for n in _REFERENCE.findall(run[0]))
    text = whole_characters("".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes))
    return "".join(f"&#{ord(character)};" for character in _NOT_XML.sub("\ufffd", text))


def _read_json(text: str) -> Markup:
    """WebDriverAgent's JSON source, or XML source in a WebDriver reply."""
    try:
        source = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise BadTree(f"The JSON is cut off or damaged: {error}. {_HOW_TO_SAVE}") from None
    if "type" not in source:
        source = source.get("value")
    if isinstance(source, str):
        return _read_xml(whole_characters(source))

    markup = Markup()
    close = object()
    pending = [source]
    while pending:
        element = pending.pop()
        if element is close:
            markup.finish()
            continue
        match element:
            case {"type": str(kind), "rect": dict(rect)} if isinstance(
                children := element.get("children") or [], list
            ):
                markup.start(IOS_PREFIX + kind.removeprefix(IOS_PREFIX), _as_xml(element | rect))
                pending += [close, *reversed(children)]
            case _:
                raise BadTree(f"This JSON is not WebDriverAgent's source. {_HOW_TO_SAVE}")
    return markup


def _as_xml(element: dict[str, Any]) -> dict[str, str]:
    """The attributes that the XML source would give: `isVisible: "1"` is `visible="true"`."""
    attributes = {}
    for key, value in element.items():
        if key.startswith("is"):
            attributes[key[2:].lower()] = "true" if value in ("1", "true", True) else "false"
        elif isinstance(value, str):
            attributes[key] = whole_characters(value)
        elif isinstance(value, int | float):
            attributes[key] = str(int(value) if isinstance(value, bool) else value)
    return attributes
