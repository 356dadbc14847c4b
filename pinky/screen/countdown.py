"""Tells a timer from the other numbers on a screen."""

import re

from attrs import frozen

BREAK = "\x1f"  # Between the texts of two nodes.

_SECONDS = (
    r"(?:(?:s|secs?|seconds?|seg|segundos|secondes|Sekunden|сек|секунд[ыа]?)(?![\w/'’])|秒|초)"
)
_MINUTES = r"(?:m|mins?|minutes?|мин|分钟?|분)"
_TIMER = re.compile(
    rf"""(?=\d)(?<![\dA-Za-z])(?<!\d[.,:'’–-])(?<!\d\ (?=\d{{3}}))(?:
        (?:(?P<hours>\d{{1,2}}):(?=[0-5]\d:))?(?P<minutes>\d{{1,2}}):(?P<seconds>[0-5]\d)
        (?!\d|[.,:–-]\d|:-|\ ?[AaPp]\.?[Mm]\b)
      | (?:(?P<spelled_minutes>\d{{1,2}})\ ?{_MINUTES}\ ?)?(?P<spelled>\d{{1,3}})\ ?{_SECONDS}
    )""",
    re.VERBOSE,
)
_MAY_HOLD_TIMER = re.compile(r":|\d ?[sSс秒초]")
_COLON_IN_PARTS = re.compile(rf"(?<=\d)[ {BREAK}]{{1,3}}:[ {BREAK}]{{1,3}}(?=\d)")
# Nordic prices are written 12:50.
_CURRENCY = (
    r"(?:[$¢-¥֏؋৳฿៛\u20a0-\u20cf﷼＄￠￡￥￦元円원]|(?i:\b(?:kr|kronor|[SND][EOK]K|EUR|USD|GBP)\b))"
)
_PRICE_BEFORE = re.compile(rf"(?:{_CURRENCY}\.?\s?(?<!{BREAK})|(?:^|{BREAK}){_CURRENCY}{BREAK})\Z")
_PRICE_AFTER = re.compile(rf"(?!{BREAK})\s?{_CURRENCY}(?!\d)|{BREAK}{_CURRENCY}(?:{BREAK}|\Z)")


@frozen
class Timed:
    """A text with its timers taken out."""

    rest: tuple[str, ...]
    seconds: tuple[int, ...]

    @classmethod
    def of(cls, text: str) -> "Timed":
        if not _MAY_HOLD_TIMER.search(text):  # Few texts do, and this is far quicker.
            return cls((text,), ())
        text = _COLON_IN_PARTS.sub(":", text)
        rest, seconds, done = [], [], 0
        for timer in _TIMER.finditer(text):
            start, end = timer.span()
            if _PRICE_BEFORE.search(text, max(0, start - 9), start) or _PRICE_AFTER.match(
                text, end
            ):
                continue
            rest.append(text[done:start])
            minutes = int(timer["hours"] or 0) * 60
            minutes += int(timer["minutes"] or timer["spelled_minutes"] or 0)
            seconds.append(minutes * 60 + int(timer["seconds"] or timer["spelled"]))
            done = end
        return cls((*rest, text[done:]), tuple(seconds))

    def ran_down_to(self, later: "Timed", least: float, most: float) -> bool:
        """Whether nothing differs but timers that lost between `least` and `most` seconds."""
        return self.rest == later.rest and all(
            then == now or max(least, 0) <= then - now <= most
            for then, now in zip(self.seconds, later.seconds, strict=True)
        )
