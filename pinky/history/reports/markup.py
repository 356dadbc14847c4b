"""Builds HTML in which text stays text."""

import re
from collections.abc import Iterable
from html import escape

# One stray terminator would end a <bdi>'s isolation, so these go. Direction marks are harmless.
_BIDI_SCOPES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_HALF_CHARACTERS = re.compile("[\ud800-\udfff]")


class Html(str):
    """Markup that is safe as it stands. Whatever a method of `str` makes of it is text again."""


def fill(template: str, /, **values: object) -> Html:
    """The template is the code's own. Values may stand in content or in a quoted attribute."""
    return Html(template.format(**{name: _safe(value) for name, value in values.items()}))


def together(parts: Iterable[object]) -> Html:
    """Empty parts are left out."""
    return Html("".join(_safe(part) for part in parts if part))


def foreign(text: str) -> Html:
    """Words from an agent, a screen or a person, which cannot reorder the line they are in."""
    return fill("<bdi>{text}</bdi>", text=text)


def _safe(value: object) -> str:
    if isinstance(value, Html):
        return value
    text = _CONTROLS.sub(" ", _BIDI_SCOPES.sub("", str(value)))
    return escape(_HALF_CHARACTERS.sub("\ufffd", text))
