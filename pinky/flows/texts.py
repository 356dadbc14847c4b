"""Which words of a label name a thing, and which come and go."""

import re
import unicodedata

from pinky.policy.detect.amounts import find_amounts
from pinky.screen.words import SEPARATOR, tidy

_LONGEST = 2000  # No name is longer, and the work grows with the length.
_SAME = str.maketrans("‘’“”–—", "''\"\"--")
_UNWRITTEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffd-\uffff]")
_TIME = re.compile(r"(?<![\d:])\d{1,2}:\d\d(?::\d\d)?(?!\d)(?:\s?[ap]\.?m\b\.?)?", re.IGNORECASE)
# Straight after a word, it says how many or how long: Delete 3 messages, Park 30 min.
_QUANTITY = re.compile(
    r"[^\W\d]\s?\d{1,4}\s?(?:(?:items?|messages?|mins?|minutes?)\b(?! ago)|件商品|分钟(?!前))",
    re.IGNORECASE,
)
# Any other number may be a name's: Room 101, iPhone 15, Milk 2%.
_PASSING = re.compile(
    _TIME.pattern
    + r"""
    | [(（]\s?\d{1,4}\+?\s?[)）]
    | (?<![\w.,])\d{1,4}(?:[.,]\d{1,3})?(?:\s?[-–]\s?\d{1,4})?k?\+?\s?
      (?: (?:items?|new|unread|results?|reviews?|ratings?|likes?|comments?|sold|left|selected
            |notifications?|messages?|mins?|minutes?)\b(?:\ ago\b)?
        | [a-z]{1,7}\ ago\b )
    | (?<!\d)\d{1,6}[万千]?\+?\s?(?:件商品|条未读|条新消息|条评论|分钟前?|小时前|天前|分前|時間前)
    | (?<=已售|月售)\s?\d[\d.]{0,6}[万千]?\+?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LOOSE_ENDS = " ,.:;|•·-–—+/()（）[]，、：；"


def plain(text: str) -> str:
    """For comparing. Case, width, spacing and the style of quotes do not count."""
    text = unicodedata.normalize("NFKC", _UNWRITTEN.sub("", text[:_LONGEST]))
    return tidy(text).casefold().translate(_SAME)


def one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def parts_of(label: str) -> list[str]:
    return [part for part in map(str.strip, label[:_LONGEST].split(SEPARATOR)) if part]


def steady(part: str) -> str:
    """Without its prices, counts and times."""
    if not any(map(str.isdigit, part)):
        return part
    rest = part
    for amount in reversed(find_amounts(part)):
        rest = f"{rest[: amount.start]} {rest[amount.end :]}"
    rest = _PASSING.sub(" ", rest)
    if rest == part:
        return part
    return " ".join(filter(None, (word.strip(_LOOSE_ENDS) for word in rest.split())))


def lasting(part: str) -> str:
    """What a made flow keeps of a name. A time, a round sum or a quantity may be the choice."""
    sums = (found.amount.value for found in find_amounts(part))
    is_choice = has_time(part) or _QUANTITY.search(part) or any(it and not it % 1 for it in sums)
    return part if is_choice else steady(part)


def has_time(part: str) -> bool:
    return bool(_TIME.search(part))


def is_name(part: str) -> bool:
    """An initial, a badge or a price names nothing. A phone number does."""
    rest = steady(part)
    letters = [each for each in rest if each.isalpha()]
    is_word = len(letters) > 1 or (bool(letters) and letters[0] >= "\u2e80")
    digits = sum(map(str.isdigit, rest))
    return is_word or digits > 4 or (bool(letters) and digits > 0)


def says(part: str, wanted: str) -> bool:
    """What is wanted must be there in full. Only what passes may be there besides."""
    return plain(wanted) in (plain(part), plain(steady(part)))
