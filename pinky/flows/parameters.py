"""`${name}` in a flow's texts. A value is put in once, and is never read as anything but text."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve, fields, has

from pinky.flows.texts import plain
from pinky.flows.values import LONGEST_TEXT, Flow, Step, Type
from pinky.model.errors import PinkyError
from pinky.screen import quote
from pinky.yamlfile import suggest

T = TypeVar("T")

NAME = re.compile(r"[^\W\d]\w{0,39}")
PLACE = re.compile(r"\$\{\s*([^{}]{0,100}?)\s*\}")
DOLLAR = "$"  # `${$}` is a dollar sign, for a text that holds `${` itself.
# In typed text, a line break would press Enter.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


class BadValues(PinkyError):
    pass


def escaped(text: str) -> str:
    return text.replace("${", "${$}{")


def unfit(value: str) -> str:
    """Why this cannot be a parameter's value, if it cannot."""
    if len(value) > LONGEST_TEXT:
        return f"is longer than the limit of {LONGEST_TEXT:,} characters"
    return "must be one line of text, with no tabs" if _NOT_TEXT.search(value) else ""


def with_texts(value: T, change: Callable[[str], str]) -> T:
    """A step, or any part of one, with each of its texts changed."""
    changed: Any = value
    if type(value) is str:
        changed = change(changed)
    elif isinstance(value, tuple):
        changed = tuple(with_texts(each, change) for each in value)
    elif has(kind := type(value)):
        parts = {it.name: with_texts(getattr(value, it.name), change) for it in fields(kind)}
        changed = evolve(changed, **parts)
    return changed  # type: ignore[no-any-return]


def filled(flow: Flow, given: Mapping[str, str]) -> Flow:
    """The flow with plain texts and no parameters. Raises BadValues."""
    values = {DOLLAR: DOLLAR, **_values(flow, given)}

    def fill(text: str) -> str:
        length = len(text) + sum(len(values[it[1]]) - len(it[0]) for it in PLACE.finditer(text))
        if length > LONGEST_TEXT:
            raise BadValues(f"These values make a text of more than {LONGEST_TEXT:,} characters.")
        return PLACE.sub(lambda place: values[place[1]], text)

    for step in flow.steps:
        _check_not_blank(step, values)
    return Flow(task=fill(flow.task), steps=with_texts(flow.steps, fill))


def _values(flow: Flow, given: Mapping[str, str]) -> dict[str, str]:
    values = {each.name: each.default for each in flow.parameters}
    for name, value in given.items():
        if name not in values:
            advice = suggest(name, values) if values else "It takes none."
            raise BadValues(f"This flow has no parameter {quote(name[:50])}. {advice}")
        if why := unfit(value):
            raise BadValues(f"The value of {name} {why}.")
        values[name] = value
    if missing := [name for name, value in values.items() if value is None]:
        raise BadValues(f"Give a value for {', '.join(missing)}.")
    return {name: value or "" for name, value in values.items()}


def _check_not_blank(step: Step, values: Mapping[str, str]) -> None:
    """With a blank left in it, a target would fit other elements than the one that was meant."""

    def check(text: str) -> str:
        for place in PLACE.finditer(text):
            if not plain(values[place[1]]):
                raise BadValues(f"{place[1]} cannot be blank: line {step.line} goes by it.")
        return text

    check(step.app)
    check(step.screen)
    for each in fields(type(step.action)):
        value = getattr(step.action, each.name)
        is_typed = isinstance(step.action, Type) and each.name == "text"
        if not is_typed:
            with_texts(value, check)
