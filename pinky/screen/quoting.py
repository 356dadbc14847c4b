"""Keeps screen text from passing for a line or a field of the format."""

import json
import re
import unicodedata

_encode = json.JSONEncoder(ensure_ascii=False).encode
_NOT_ASCII = re.compile(r"[^ -~]")
_ESCAPED_CATEGORIES = frozenset({"Cc", "Cf", "Co", "Cs", "Zl", "Zp"})
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with these.


def quote(text: str) -> str:
    """A JSON string on one line, with no control, bidirectional or other format character."""
    quoted = _encode(text)
    return quoted if quoted.isprintable() else _NOT_ASCII.sub(_escape, quoted)


def quote_start(text: str, most: int) -> str:
    """The first characters, with the sign of a cut outside the quotes."""
    return quote(text[:most]) + "…" * (len(text) > most)


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if unicodedata.category(character) in _ESCAPED_CATEGORIES and character not in _JOINERS:
        return json.dumps(character)[1:-1]
    return character
