"""Views: what an app wants on the screen. Lengths are in dp."""

import math
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, Protocol

import attrs
from attrs import frozen
from PIL import Image

from pinky.model.geometry import Size
from pinky.simulator.ui.fonts import Font, Weight
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.state import Scroll, TextField

Action = Callable[[], object]
Style = dict[str, Any]  # Values for any of a view's attributes.
Flow = Enum("Flow", "STACK ROW COLUMN")

FILL = math.inf  # As a width or height: an equal share of the room that is left.
CENTER = (0.5, 0.5)
INK = "#1B1B1F"
MUTED = "#6B6B76"
WHITE = "#FFFFFF"

_font = cache(Font)  # Views compare faster when they share them.
_PLAIN = _font(16, Weight.REGULAR)


class Drawable(Protocol):
    def draw(self) -> Image.Image: ...


def _sides(padding: float | tuple[float, ...]) -> tuple[float, ...]:
    """One length, (horizontal, vertical), or (left, top, right, bottom)."""
    given = padding if isinstance(padding, tuple) else (padding,)
    return given * (4 // len(given))


@frozen(kw_only=True, cache_hash=True)
class View:
    """Views that look the same are equal, whatever they do."""

    kind: str = "android.widget.FrameLayout"  # Empty for decoration, which is only drawn.
    id: str = ""
    text: str = ""
    description: str = ""
    hint: str = ""
    value: str = ""  # Of a slider or a wheel. It is not drawn, and uiautomator leaves it out.
    enabled: bool = True
    selected: bool = False
    checked: bool | None = None

    children: tuple["View", ...] = ()
    flow: Flow = Flow.STACK
    width: float | None = None  # None wraps the content.
    height: float | None = None
    padding: tuple[float, ...] = attrs.field(default=0, converter=_sides)
    gap: float = 0
    gravity: tuple[float, float] = (0, 0)  # Where content sits: 0 start, 0.5 middle, 1 end.

    fill: str = ""
    outline: str = ""
    radius: float = 0
    shadow: bool = False
    art: str = ""
    image: Drawable | None = None  # Stretched over the view.
    icon: str = ""
    color: str = INK
    font: Font = _PLAIN
    lines: int = 1
    cursor: int | None = None

    on_tap: Action | None = attrs.field(default=None, eq=False)
    on_long_press: Action | None = attrs.field(default=None, eq=False)
    on_slide: Action | None = attrs.field(default=None, eq=False)
    # It is offered each touch that begins on it, the innermost view first, and says if it took it.
    on_motion: Callable[[Motion], bool] | None = attrs.field(default=None, eq=False)
    on_enter: Action | None = attrs.field(default=None, eq=False)
    field: TextField | None = attrs.field(default=None, eq=False)
    submits: str = ""  # The label of the control that Enter in this field activates.
    scroll: Scroll | None = attrs.field(default=None, eq=False)
    # Its children's sizes in each room that it has been given, since layout asks many times.
    measured: dict[tuple[int, int], list[Size]] = attrs.field(
        factory=dict, init=False, eq=False, repr=False
    )

    @property
    def is_control(self) -> bool:
        return self.on_tap is not None or self.field is not None

    @property
    def label(self) -> str:
        """What a person would call it: its own words, or the first words inside it."""
        inner = (child.label for child in self.children if child.kind)
        return self.description or self.hint or self.text or next(filter(None, inner), "")

    def resource_id(self, package: str) -> str:
        return f"{package}:id/{self.id}" if self.id and ":" not in self.id else self.id


def stack(*children: View | None, **style: Any) -> View:
    return View(children=tuple(filter(None, children)), **style)


def row(*children: View | None, **style: Any) -> View:
    defaults: Style = {"kind": "android.widget.LinearLayout", "width": FILL, "gravity": (0, 0.5)}
    return stack(*children, flow=Flow.ROW, **defaults | style)


def column(*children: View | None, **style: Any) -> View:
    defaults: Style = {"kind": "android.widget.LinearLayout", "width": FILL}
    return stack(*children, flow=Flow.COLUMN, **defaults | style)


def scroller(scroll: Scroll, *children: View | None, **style: Any) -> View:
    defaults: Style = {"kind": "androidx.recyclerview.widget.RecyclerView", "height": FILL}
    return column(*children, scroll=scroll, **defaults | style)


def text(words: str, size: float = 16, weight: Weight = Weight.REGULAR, **style: Any) -> View:
    defaults: Style = {"kind": "android.widget.TextView"}
    return View(text=words, font=_font(size, weight), **defaults | style)


def icon(name: str, size: float = 24, **style: Any) -> View:
    defaults: Style = {"kind": "android.widget.ImageView", "width": size, "height": size}
    return View(icon=name, font=_font(size), **defaults | style)


def picture(art: str, width: float, height: float, **style: Any) -> View:
    return View(kind="android.widget.ImageView", art=art, width=width, height=height, **style)


def shape(width: float | None = None, height: float | None = None, **style: Any) -> View:
    """Decoration, or with no fill just empty room."""
    return View(kind="", width=width, height=height, **style)
