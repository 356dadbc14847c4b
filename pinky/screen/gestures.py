"""The named gestures, as gestures.yaml lists them."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from attrs import frozen


class Aim(StrEnum):
    """What a gesture is aimed at, which also says how its paths are measured."""

    # From the target, in shares of the screen's shorter side.
    SPOT = "spot"
    MIDDLE = "middle"  # With no target, the middle of the screen.
    SPACE_BAR = "space_bar"
    PAIR = "pair"  # Whatever moves goes from the first target to the second.
    # In shares of the target's box, or else of the screen. None stays level with the target.
    AREA = "area"
    ROW = "row"
    # In shares of the screen.
    EDGE = "edge"  # A target gives the height.
    SYSTEM = "system"

    @property
    def targets(self) -> range:
        """How many it may be given."""
        if self in (Aim.SPACE_BAR, Aim.SYSTEM):
            return range(1)
        if self in (Aim.SPOT, Aim.ROW):
            return range(1, 2)
        return range(2, 3) if self is Aim.PAIR else range(2)


@frozen(kw_only=True)
class Shape:
    """One touch, from the fingers going down to their lifting. With nothing given, a tap."""

    fingers: int = 1  # Side by side, or else on the ring.
    path: tuple[tuple[float | None, float | None], ...] = ((0, 0),)  # One point, or two.
    ring: tuple[float, float] | None = None  # Its radius at the start and at the end.
    turn: int = 0  # Degrees clockwise.
    hold: int = 0  # Milliseconds before it moves,
    ms: int = 0  # while it moves,
    rest: int = 0  # and before it lifts.


@frozen(kw_only=True)
class Gesture:
    name: str
    group: str
    also: tuple[str, ...]
    help: str
    aim: Aim
    only: str  # The one platform that has it, if not all do.
    never: str  # Why Pinky makes it on no phone.
    touches: tuple[Shape, ...]
    variants: Mapping[str, tuple[Shape, ...]]  # By platform, in place of `touches`.

    def touches_on(self, platform: str) -> tuple[Shape, ...]:
        """None where that platform has no such gesture."""
        return self.variants.get(platform, self.touches) if self.only in ("", platform) else ()


@cache
def gestures() -> tuple[Gesture, ...]:
    table = yaml.load((files("pinky.screen") / "gestures.yaml").read_bytes(), yaml.CSafeLoader)
    return tuple(
        _gesture(name, group, **row) for group, rows in table.items() for name, row in rows.items()
    )


def named(name: str) -> Gesture | None:
    return _by_name().get(_key(name))


def nearest(name: str) -> list[str]:
    """The names of a few gestures that may have been meant."""
    close = get_close_matches(_key(name), _by_name(), 8, cutoff=0)
    return list(dict.fromkeys(_by_name()[each].name for each in close))[:4]


@cache
def _by_name() -> dict[str, Gesture]:
    return {_key(name): each for each in gestures() for name in (each.name, *each.also)}


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def _gesture(name: str, group: str, **row: Any) -> Gesture:
    return Gesture(
        name=name,
        group=group,
        also=tuple(row.pop("also", ())),
        help=row.pop("help", ""),
        aim=Aim(row.pop("aim", Aim.MIDDLE)),
        only=row.pop("only", ""),
        never=row.pop("never", ""),
        touches=tuple(map(_shape, row.pop("touches", ()))),
        variants={platform: tuple(map(_shape, touches)) for platform, touches in row.items()},
    )


def _shape(given: dict[str, Any]) -> Shape:
    return Shape(**{key: _tupled(value) for key, value in given.items()})


def _tupled(value: Any) -> Any:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value
