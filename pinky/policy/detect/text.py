"""Brings the many ways to write a word down to one, and cuts text into tokens."""

import re
import unicodedata

QUESTION_MARKS = ("?", "？", "؟", "ไหม", "หรือไม่")

# Soft hyphens, zero-width and direction marks, fillers and variation selectors.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e01ef]"
)
# Marks that writers may leave out: the dot of a folded İ, Hebrew and Arabic vowels, the nukta.
_OPTIONAL_MARKS = [0x307, *range(0x5B0, 0x5BE), 0x640, *range(0x64B, 0x660), 0x670, 0x93C]
_SPELLINGS: dict[int, int | None] = {
    **dict.fromkeys(_OPTIONAL_MARKS),
    **str.maketrans("ışţёأإآىیةکँ’ʼ", "ișțеاااييهكं''"),
}
_UNACCENTED: dict[int, int | None] = {
    **dict.fromkeys(range(0x300, 0x370)),
    **str.maketrans("łđø", "ldo"),
}

# Chinese, Japanese, Korean and Thai glue words together, so each character is a token.
_GLUED = "\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
_INDIC = "\u0900-\u0963\u0970-\u0dff"  # Their vowel signs are not letters to `re`.
_TOKEN = re.compile(rf"[{_GLUED}]|(?:[^\W\d_{_GLUED}]|[{_INDIC}])+|\d+|[&+,،、]")
_ASCII_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|[&+,]")  # The same tokens, sooner.
_IDENTIFIER_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LETTER = re.compile(r"[^\W\d_]")


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def has_letters(text: str) -> bool:
    return _LETTER.search(text) is not None


def fold(text: str) -> str:
    """One case, one width and one spelling. Accents stay, since they tell words apart."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", visible(text)).casefold().translate(_SPELLINGS)


def without_accents(folded: str) -> str:
    bare = unicodedata.normalize("NFD", folded).translate(_UNACCENTED)
    return unicodedata.normalize("NFC", bare)


def tokens(folded: str) -> list[str]:
    """Its words; or, when it has none, its symbols, as on a button that shows only an arrow."""
    pattern = _ASCII_TOKEN if folded.isascii() else _TOKEN
    return pattern.findall(folded) or list("".join(folded.split()))


def identifier_tokens(identifier: str) -> list[str]:
    """`com.shop:id/btnPlaceOrder2` gives btn, place, order."""
    return [word.lower() for word in _IDENTIFIER_WORD.findall(identifier.rpartition("/")[2])]


def length_in_words(token: str) -> float:
    if len(token) > 1:
        return 1
    if token >= "\u3400":
        return 0.5
    return 0.25 if token >= "\u0e00" else 1
