"""Turns what a tree says of a node into words worth showing."""

import re
from functools import lru_cache

SEPARATOR = " · "

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# Icon fonts' private glyphs, stand-ins for inline images, and marks that only steer layout.
_UNSEEN = re.compile(
    "[\ue000-\uf8ff\U000f0000-\U0010ffff\ufffc"
    "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
# Words in an identifier that say what kind of view it is, and nothing of what it does.
_VIEW_WORDS = frozenset(
    "btn button cl container et fl frame holder ib ic icon id image img iv layout ll ly "  # noqa: SIM905
    "rl root rv tv txt view wrapper recycler recyclerview scroll png".split()
)
_SNAKE_CASE = re.compile(r"[a-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+){2,}")
_MEANINGLESS = re.compile(r"obfuscated|[0-9a-f]{8}")


def tidy(text: str) -> str:
    return " ".join((text if text.isascii() else _UNSEEN.sub("", text)).split())


def says(whole: str, part: str) -> bool:
    """Whether `whole` already says `part`. "$12" does not say "1", nor "Payment" "Pay"."""
    before, found, after = whole.casefold().partition(part.casefold())
    return bool(found) and not (_runs_on(before[-1:], found[0]) or _runs_on(found[-1], after[:1]))


def _runs_on(left: str, right: str) -> bool:
    # Scripts from Thai on are mostly written without spaces.
    return left.isalnum() and right.isalnum() and max(left, right) < "\u0e00"


@lru_cache(maxsize=4096)
def identifier_words(identifier: str) -> str:
    """`com.app:id/bottomNav_bar` reads `bottom nav bar`."""
    return " ".join(_WORD.findall(identifier.rpartition("/")[2])).lower()


def is_for_machines(description: str) -> bool:
    """Apps put analytics and test ids where a screen reader's words belong."""
    return "_" in description and bool(_SNAKE_CASE.fullmatch(description))


def name_from(identifier: str) -> str:
    """What the app calls a control that has no words: `btn_send` reads `send`."""
    if _MEANINGLESS.search(identifier):
        return ""
    words = [word for word in identifier_words(identifier).split() if word not in _VIEW_WORDS]
    return " ".join(words) if any(len(word) > 2 or word in ("ok", "up") for word in words) else ""
