"""The piece of a hit's text that shows why it is one."""

from collections.abc import Iterator, Sequence

from pinky.history.search.documents import Document
from pinky.history.search.queries import Phrase, haystack
from pinky.history.search.tokens import BREAK, Places, fold
from pinky.storage.database import Row

_LENGTH, _LEAD = 160, 30


def snippet(document: Document, phrases: Sequence[Phrase]) -> Row:
    """From the field that has the most of the phrases: its lines that have any, as one."""
    name, best, most = "", "", -1
    for field, text in document.fields().items():
        words = haystack(fold(text))
        if text and (count := sum(each.needle in words for each in phrases)) > most:
            name, best, most = field, text, count
    lines, missing = [], set(phrases)
    for line in best.split(BREAK):
        words = haystack(fold(line))
        if not phrases or any(each.needle in words for each in missing):
            lines.append(line)
            missing = {each for each in missing if each.needle not in words}
    text = f" {BREAK} ".join(lines)
    ranges = _merged(sorted(_ranges(text, phrases)))
    start = max(0, min(ranges[0][0] - _LEAD, len(text) - _LENGTH)) if ranges else 0
    end = start + _LENGTH
    shown = "…" * (start > 0) + text[start:end].replace(BREAK, "·") + "…" * (end < len(text))
    shift = (start > 0) - start
    return {
        "field": name or ("description" if document.step else "task"),
        "text": shown,
        "ranges": [[at + shift, min(to, end) + shift] for at, to in ranges if at < end],
    }


def _ranges(text: str, phrases: Sequence[Phrase]) -> Iterator[tuple[int, int]]:
    words, places = haystack(fold(text)), Places(text)
    for phrase in phrases:
        at = first = 0
        while (found := words.find(phrase.needle, at)) >= 0:
            first += words.count(" ", at, found)
            yield places.of(first, first + len(phrase.tokens) - 1)
            at, first = found + 1, first + 1


def _merged(ranges: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in ranges:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
