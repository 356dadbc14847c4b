"""Reads docs/agents/screen-format.md back into values, and applies the changes in results."""

import json
import re
from collections.abc import Sequence

from attrs import evolve, frozen

from pinky.client.agent.results import Ambiguous, NotFound, Result
from pinky.model.characters import whole_characters

_SEPARATOR = " · "
_MOST_SUGGESTED = 20

_QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'  # As in JSON.
_NUMBER = r"\d{1,20}"
_NAME = rf'(?:{_QUOTED}…?|[^"()·]+?)'
_APP = rf"(?:home screen|app: (?P<app>{_NAME})(?: \((?P<id>{_NAME})\))?)"
_FACTS = r"(?: · keyboard (?P<keyboard>shown|hidden))?(?: · focus (?:\[\d+\]|none))?"
# Each ends its line. Before it may stand a status, notes on the step, and the phone's name.
_WHOLE = re.compile(
    rf"screen (?P<width>{_NUMBER})x(?P<height>{_NUMBER}) · (?:.*? · )??{_APP}"
    rf" · (?:portrait|landscape){_FACTS}$"
)
_CHANGE = re.compile(rf"(?:{_APP}{_FACTS}|no change)$")
_ELEMENT = re.compile(
    rf"(?:(?P<sign>[-+~]) )?(?:\[(?P<ref>{_NUMBER})\] (?P<role>\w+)|ocr)"
    rf"(?: (?P<label>{_QUOTED})…?)?"
    rf"(?: @(?P<x>-?{_NUMBER}),(?P<y>-?{_NUMBER}))?(?P<states>(?: (?!value )\w+)*)"
    rf"(?: value (?P<value>{_QUOTED})…?)?"
)
_STEP = re.compile(r"step \d+ \w+: ")
_MORE = re.compile(rf"({_NUMBER}) more: call ")


@frozen(kw_only=True)
class Element:
    """One line of a screen. What OCR read has the role `ocr` and no ref."""

    ref: int | None
    role: str
    label: str = ""
    point: tuple[int, int] | None = None
    states: frozenset[str] = frozenset()
    value: str = ""


@frozen(kw_only=True)
class Screen:
    width: int
    height: int
    app: str | None  # Its name; None on the home screen, or if the phone does not say.
    keyboard_shown: bool
    elements: tuple[Element, ...] = ()
    more: int = 0  # How many elements follow those listed.

    def find_all(self, label: str, *, role: str | None = None) -> list[Element]:
        """Those with just this label, or else those that have it between ` · ` marks."""
        pool = [each for each in self.elements if each.label and role in (None, each.role)]
        exact = [each for each in pool if _padded(label) == _padded(each.label)]
        return exact or [each for each in pool if _padded(label) in _padded(each.label)]

    def find(self, label: str, *, role: str | None = None) -> Element:
        """The one that `find_all` gives. Raises `NotFound` or `Ambiguous`."""
        found = self.find_all(label, role=role)
        if len(found) == 1:
            return found[0]
        if found:
            raise Ambiguous(
                Result(
                    f"invalid_arguments {len(found)} elements match {label!r}: {_listed(found)}. "
                    "Give more of the label, a role or a ref."
                )
            )
        others = [each for each in self.elements if each.label and role in (None, each.role)]
        unlisted = f" {self.more} more are not listed: observe with an offset." * bool(self.more)
        raise NotFound(
            Result(
                f"not_found No {role or 'element'} is labelled {label!r}. "
                f"The screen has: {_listed(others) or 'none'}.{unlisted}"
            )
        )


def follow(screen: Screen | None, text: str) -> Screen | None:
    """The screen after a result, or None if the result does not tell."""
    first, *rest = text.split("\n")
    parts = [[first]]
    for line in rest:
        if step := _STEP.match(line):
            parts.append([line[step.end() :]])
        else:
            parts[-1].append(line)
    for lines in parts[1:] or parts:  # A batch's own first line only counts its steps.
        screen = _follow_one(screen, lines)
    return screen


def _follow_one(screen: Screen | None, lines: Sequence[str]) -> Screen | None:
    starts = _fields(lines[0])
    headers = [(0, _WHOLE.match(lines[0], start)) for start in starts]
    headers += [(number, _WHOLE.match(line)) for number, line in enumerate(lines)]
    for number, header in headers:
        if header:
            return _applied(_empty(header), lines[number + 1 :])
    headers = [(0, _CHANGE.match(lines[0], start)) for start in starts]
    headers += [(number, _CHANGE.match(line)) for number, line in enumerate(lines)]
    for number, header in headers:
        if header and screen:
            if header[0] == "no change":
                return screen
            if keyboard := header["keyboard"]:
                screen = evolve(screen, keyboard_shown=keyboard == "shown")
            return _applied(screen, lines[number + 1 :])
    return None


def _fields(line: str) -> list[int]:
    """Where a header may start in a first line: after the status or a note, never in quotes."""
    marks = re.finditer(rf"{_QUOTED}|(^\w+ | · )", line)
    return [mark.end() for mark in marks if mark[1]]


def _empty(header: re.Match[str]) -> Screen:
    return Screen(
        width=int(header["width"]),
        height=int(header["height"]),
        app=None if header["app"] in (None, "unknown") else _text(header["app"]),
        keyboard_shown=header["keyboard"] == "shown",
    )


def _applied(screen: Screen, lines: Sequence[str]) -> Screen:
    elements = {each.ref or each: each for each in screen.elements}
    more = 0
    for line in lines:
        if match := _ELEMENT.fullmatch(line):
            element = _element(match)
            if match["sign"] == "-":
                elements.pop(element.ref or element, None)
            else:
                elements[element.ref or element] = element
        elif match := _MORE.match(line):
            more = int(match[1])
    return evolve(screen, elements=tuple(elements.values()), more=more)


def _element(match: re.Match[str]) -> Element:
    return Element(
        ref=int(match["ref"]) if match["ref"] else None,
        role=match["role"] or "ocr",
        label=_text(match["label"] or ""),
        point=(int(match["x"]), int(match["y"])) if match["x"] else None,
        states=frozenset(match["states"].split()),
        value=_text(match["value"] or ""),
    )


def _text(written: str) -> str:
    if not written.startswith('"'):
        return written
    return whole_characters(json.loads(written.removesuffix("…")))


def _padded(label: str) -> str:
    return f"{_SEPARATOR}{' '.join(label.casefold().split())}{_SEPARATOR}"


def _listed(elements: Sequence[Element]) -> str:
    titles = [f"{f'[{it.ref}] ' if it.ref else ''}{it.role} {it.label!r}" for it in elements]
    return ", ".join(titles[:_MOST_SUGGESTED] + ["…"] * (len(titles) > _MOST_SUGGESTED))
