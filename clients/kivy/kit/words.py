"""Text that the console did not write."""

import re
from collections.abc import Iterable, Sequence

ISOLATE, END_ISOLATE = "\u2068", "\u2069"

_SCOPES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", _SCOPES.sub("", text)).strip()


def foreign(text: object) -> str:
    """Words from an agent, a screen or a phone, which cannot reorder or break their line."""
    return f"{ISOLATE}{one_line(str(text))}{END_ISOLATE}"


def foreign_marked(
    text: str, marks: Iterable[Sequence[int]], lead: str = ""
) -> tuple[str, list[tuple[int, int]]]:
    """As `foreign`, after the console's own `lead`, and where its marks have moved to."""
    kept = _BREAKS.sub(lambda run: " " * len(run[0]), _SCOPES.sub("\u2060", text))
    shift = len(lead + ISOLATE)
    return f"{lead}{ISOLATE}{kept}{END_ISOLATE}", [(a + shift, b + shift) for a, b in marks]


def paragraphs(text: str) -> str:
    """Foreign text of several lines, for a label of its own."""
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def keystrokes(text: str) -> str:
    """Text to be typed, where a line break or a tab is a key press and has to show."""
    return foreign(re.sub(r"\r\n?|\n", "↵", text).replace("\t", "⇥"))


def plain(text: str) -> str:
    """Without the marks that `foreign` adds, for whatever shows text outside the window."""
    return _SCOPES.sub("", text)
