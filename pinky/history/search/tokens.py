"""Splits text into the tokens that a search compares, alike on any database and in any locale.

The index is made of these, so a change here needs a migration that has it made anew.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

BREAK = "\n"  # A token, so that no phrase runs from one line into the next.

# Scripts that put no spaces between words, so that each character is a token.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer.
    "\u1100-\u11ff\u3005-\u3007\u3040-\u31ff"  # Hangul's letters, kana and bopomofo.
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Han.
)
_HANGUL_SYLLABLE = "[\u1100-\u115f][\u1160-\u11a7][\u11a8-\u11ff]?"
_VOICING = "\u3099\u309a"
_TOKEN = re.compile(
    rf"[^ \n.0-9{_UNSPACED}]+|\n|[0-9]+(?:\.[0-9]+)*|{_HANGUL_SYLLABLE}|[{_UNSPACED}][{_VOICING}]?"
)
_SPACED = re.compile(rf"[^{_UNSPACED}]")
# Accents, the vowels of Hebrew and Arabic, and what only chooses a character's shape.
_IGNORED = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
    "\ufe00-\ufe0f\U000e0100-\U000e01ef\u00ad\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_SPELLINGS = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ħ": "h",
    "\u0131": "i",
    "æ": "ae",
    "œ": "oe",
    ",": ".",
    "\u066b": ".",
    ".": ".",
    BREAK: BREAK,  # 12,50 is 12.50.
}
_MOST_REMEMBERED = 50_000


class _Folding(dict[int, str]):
    """Each character folds by itself, so that a place in folded text leads back to the original."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        # Else the letters of a symbol such as ™ would join the word before it.
        edge = " " * (unicodedata.category(chr(code)) == "So")
        folded = edge + "".join(map(_plain, _IGNORED.sub("", parts))) + edge
        if len(self) < _MOST_REMEMBERED:
            self[code] = folded
        return folded


def _plain(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if character.isdecimal():
        return str(int(character))
    return character if unicodedata.category(character)[0] in "LMN" else " "


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Without letter case, accents, width or punctuation. Every token is a part of this."""
    return text.translate(_FOLDING)


def tokens(folded: str) -> list[str]:
    """Words, numbers, the characters of scripts without spaces, and line breaks."""
    return _TOKEN.findall(folded)


def is_spaced(token: str) -> bool:
    return bool(_SPACED.match(token))


class Places:
    """Where a text's tokens are, in its own characters."""

    def __init__(self, text: str) -> None:
        self._ends = list(accumulate(len(_FOLDING[ord(character)]) for character in text))
        self._spans = [found.span() for found in _TOKEN.finditer(fold(text))]

    def of(self, first: int, last: int) -> tuple[int, int]:
        """From the start of one token to the end of another, with any accent that follows."""
        start, end = self._spans[first][0], self._spans[last][1]
        stop = max(bisect_left(self._ends, end) + 1, bisect_right(self._ends, end))
        return bisect_right(self._ends, start), stop
