"""How long and how much history is kept, and what a wipe could not reach."""

import re

from attrs import field, frozen

DAY = 86400.0
WIPE_AGAIN = "Then run `pinky history wipe --before 2000-01-01`, which deletes nothing more."

_MOST_DAYS = 36500
_LEAST_BYTES = 10**6
# No third decimal: to some, 1.500 MB is a thousand times what it is to others.
_SIZE = re.compile(
    r"(?P<whole>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?:[.,](?P<part>[0-9]{1,2}))?\s*"
    r"(?:(?P<prefix>[kmgt])(?P<binary>i)?)?b?"
)


@frozen
class Days:
    count: int | None  # None is forever.
    chosen: bool = field(default=True, eq=False)  # Else it is Pinky's default.

    def __str__(self) -> str:
        return "forever" if self.count is None else str(self.count)


@frozen(kw_only=True)
class Limits:
    video: Days
    steps: Days
    size: int | None


@frozen
class Remnant:
    """A place where wiped data may still be."""

    what: str
    fix: str


def days(text: str) -> Days:
    """0 is refused: some programs take it for forever, and others for at once."""
    text = text.strip().casefold()
    if text in ("forever", "always", "unlimited"):
        return Days(None)
    found = re.fullmatch(r"([0-9]{1,5})\s*(?:d|days?)?", text)
    if not found or not 0 < int(found[1]) <= _MOST_DAYS:
        raise ValueError(f"a number of days from 1 to {_MOST_DAYS}, or forever")
    return Days(int(found[1]))


def size_limit(text: str) -> int | None:
    text = text.strip().casefold()
    if text in ("", "none", "off", "unlimited"):
        return None
    if found := _SIZE.fullmatch(text):
        number = float(f"{found['whole'].replace(',', '')}.{found['part'] or 0}")
        power = " kmgt".index(found["prefix"] or " ")
        size: int = round(number * (1024 if found["binary"] else 1000) ** power)
        if _LEAST_BYTES <= size < 2**63:
            return size
    raise ValueError("a size of at least 1 MB, such as 500 MB or 20 GiB, or none")
