"""Decides whether a line was really read.

Faced with a script that it lacks, the model skips letters or puts look-alikes in their place,
often with full confidence. So the ink must be accounted for too.
"""

import re
import unicodedata
from collections.abc import Sequence
from statistics import fmean

from attrs import evolve, frozen

from pinky.model.geometry import Rect
from pinky.screen.recognized import Line

_SURE_LINE = 0.93
_SURE_LETTER = 0.75
_SURE_MARK = 0.4  # Dashes and quotes come in kinds that look the same.
_SURE_FIGURE = 0.8  # Digits and currency signs: spending limits rest on them.
_SURE_ALONE = 0.98  # One character has no neighbours to bear it out.
_SURE = dict.fromkeys(("Nd", "Sc"), _SURE_FIGURE) | dict.fromkeys(("Pd", "Pi", "Pf"), _SURE_MARK)
_FOREIGN_SHARE = 0.2  # Of a screen's lines. Fewer unread ones are more likely logos.

# In heights of the line.
_WIDE_REACH = 0.6  # From where a Chinese or Japanese character was seen to its farthest stroke.
_NARROW_REACH = 0.06
_LONGEST_SILENCE = 0.75
_THINNEST_LETTER = 0.2

_DIGIT_AS_LETTER = re.compile(r"\b3[AaBEe][A-Za-z3]{2,}|[A-Z]{3}b\b")  # Cyrillic Ze and soft sign.
_NOT_CYRILLIC_ALIKE = re.compile("[DFGJLQSVZdfhijlqstvz]")
_LONG_WORD = re.compile(r"[^\W\d]{4}|[\u3040-\u9fff]{2}")


@frozen
class Glyph:
    """A character that the model saw. `at` is in heights of the line, from its start."""

    character: str
    confidence: float
    at: float


def is_read(glyphs: Sequence[Glyph], strokes: Sequence[tuple[float, float]]) -> bool:
    """`strokes` are the stretches of the line that hold ink. `glyphs` has no spaces."""
    return (
        bool(glyphs)
        and fmean(glyph.confidence for glyph in glyphs)
        >= (_SURE_LINE if len(glyphs) > 1 else _SURE_ALONE)
        and all(map(_is_sure, glyphs))
        and all(_is_explained(start, end, glyphs) for start, end in strokes)
    )


def _is_sure(glyph: Glyph) -> bool:
    return glyph.confidence >= _SURE.get(unicodedata.category(glyph.character), _SURE_LETTER)


def _is_explained(start: float, end: float, glyphs: Sequence[Glyph]) -> bool:
    if end - start < _THINNEST_LETTER:
        return True
    seen = [g.at for g in glyphs if start - _reach(g) <= g.at <= end + _reach(g)]
    if not seen:
        return False
    # Joined letters, or any letters on a picture, make one long stroke.
    edges = [start - _LONGEST_SILENCE, *seen], [*seen, end + _LONGEST_SILENCE]
    return all(after - before <= 2 * _LONGEST_SILENCE for before, after in zip(*edges, strict=True))


def _reach(glyph: Glyph) -> float:
    is_wide = unicodedata.east_asian_width(glyph.character) in "WF" or glyph.character in '…%"'
    return _WIDE_REACH if is_wide else _NARROW_REACH


def without_look_alikes(lines: Sequence[Line]) -> list[Line]:
    """Beside writing that could not be read, whatever might be more of it is not trusted."""
    unread = [line.bounds for line in lines if not line.text]
    is_foreign = sum(box.width > box.height for box in unread) >= _FOREIGN_SHARE * len(lines)
    return [
        evolve(line, text="")
        if _DIGIT_AS_LETTER.search(line.text)
        or (is_foreign and _could_be_foreign(line.text))
        or any(_adjoins(line.bounds, box) for box in unread if box.width > box.height)
        else line
        for line in lines
    ]


def _could_be_foreign(text: str) -> bool:
    if not any(map(str.isalpha, text)) or "Sc" in map(unicodedata.category, text):
        return False
    return not _LONG_WORD.search(text) or (text.isascii() and not _NOT_CYRILLIC_ALIKE.search(text))


def _adjoins(one: Rect, other: Rect) -> bool:
    """Whether they are parts of one phrase."""
    shared = one.intersection(other)
    return 2 * shared.height > one.height and -shared.width < one.height / 2
