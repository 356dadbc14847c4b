"""The phone's screen with the target marked: a close-up, the whole, and larger on a click."""

from functools import partial

from pinky.client.person.desk import State, Values
from pinky_console.console import Console
from pinky_console.home.needs import open_card
from pinky_console.kit import (
    Child,
    Column,
    Control,
    Dialog,
    Label,
    Live,
    Picture,
    Spinner,
    View,
    banner,
)
from pinky_console.kit.pictures import Bounds
from pinky_console.kit.view import lay_out

_HEIGHT = 168
_CLOSE_UP_SHARE = 0.7  # Of the screen's shorter side: enough to show what is around.
_MARGIN_SHARE = 0.08
_LOOK = "Look at the phone itself before you allow this."


class _CloseUp(Picture):
    def __init__(self, data: bytes, card: Values) -> None:
        self._card = card
        super().__init__(data, mark=_target(card), height=_HEIGHT, grow=1)

    def region(self) -> Bounds:
        return around(self._card, max(self.width, 1) / max(self.height, 1))


def preview(console: Console, card: Values) -> View:
    """As tall before the picture comes as after, so that its coming moves no button."""
    if not card["has_screenshot"]:
        return banner(_LOOK, title="The phone gave no screenshot")

    def build(data: bytes | None) -> Child:
        if not data:
            return _missing(data)
        target, screen = _target(card), card["screen"]
        wide = screen["width"] > screen["height"]
        return Control(
            Picture(data, mark=target, height=_HEIGHT, max_width=150 if wide else None),
            target and _CloseUp(data, card),
            on_press=partial(enlarge, console, card),
            tip="Enlarge",
            justify="center",
            radius=8,
        )

    return Live(console, partial(_data, card), build, height=_HEIGHT)


def enlarge(console: Console, card: Values) -> None:
    def build(data: bytes | None) -> Child:
        if not open_card(console.desk.state, card["id"]):
            return Label("That approval no longer waits.", color="muted")
        return Picture(data, mark=_target(card), crop=whole) if data else _missing(data)

    width, height = card["screen"]["width"], card["screen"]["height"]
    whole = (0, 0, width, height)
    picture = Live(console, partial(_data, card), build)
    viewer = Dialog(
        "The screen when it asked", picture, confirm="Close", width=900 if width > height else 440
    )
    viewer.open()
    if target := _target(card):
        lay_out()
        middle = (target[1] + target[3]) / 2 / height * picture.height
        viewer.body.scroll_to(middle - viewer.body.height / 2)


def around(card: Values, shape: float) -> Bounds:
    """The part of the screen that holds all of the target. `shape` is its width to its height."""
    width, height = card["screen"]["width"], card["screen"]["height"]
    left, top, right, bottom = _target(card) or (0, 0, width, height)
    margin = _MARGIN_SHARE * min(width, height)
    across = max(_CLOSE_UP_SHARE * min(width, height), min(right - left + margin, width))
    down = max(across / shape, bottom - top + margin)
    x, x_end = _span((left + right) / 2, down * shape, width)
    y, y_end = _span((top + bottom) / 2, down, height)
    return x, y, x_end, y_end


def _span(middle: float, length: float, limit: int) -> tuple[int, int]:
    """Centred on `middle` as far as the screen's edges let it."""
    length = min(round(length), limit)
    start = round(min(max(middle - length / 2, 0), limit - length))
    return start, start + length


def _target(card: Values) -> Bounds | None:
    it = card["target"]
    return (it["left"], it["top"], it["right"], it["bottom"]) if it else None


def _data(card: Values, state: State) -> bytes | None:
    return latest.screenshot if (latest := open_card(state, card["id"])) else b""


def _missing(data: bytes | None) -> View:
    if data is None:
        return Column(Spinner(size=22), align="center", justify="center", height=_HEIGHT)
    return banner(_LOOK, title="The screenshot could not be loaded")
