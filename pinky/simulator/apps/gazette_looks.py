"""The shapes of Gazette's overlays, with the classes and ids that Android's own have."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    INK,
    MUTED,
    WHITE,
    Action,
    Style,
    View,
    column,
    row,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import NAVIGATION_BAR, button, icon_button, page

Choices = Sequence[tuple[str, Action]]

TEAL = "#0B6E75"
TINT = "#E2F1F2"
WHOLE: Style = {"width": FILL, "height": FILL}


def heading(title: str, message: str = "") -> View:
    return column(
        text(title, 22, Weight.BOLD, lines=2, id="title"),
        text(message, 15, color=MUTED, lines=4, id="body") if message else None,
        gap=8,
    )


def strong(label: str, on_tap: Action, **style: Any) -> View:
    return button(label, on_tap, TEAL, **style)


def quiet(label: str, on_tap: Action, **style: Any) -> View:
    return button(label, on_tap, "", color=TEAL, **style)


def cross(on_tap: Action, description: str = "Close", id: str = "") -> View:
    return icon_button("close", description, on_tap, id=id)


def full_screen(corner: View | None, *content: View | None) -> View:
    top = row(corner, height=56, padding=(8, 0), gravity=(1, 0.5))
    return page(top, column(*content, height=FILL, padding=24, gap=16))


def at_the_bottom(*layers: View | None, **style: Any) -> View:
    return stack(*layers, gravity=(0.5, 1), **WHOLE | style)


def panel(*content: View | None, **style: Any) -> View:
    defaults: Style = {"fill": WHITE, "radius": 24, "shadow": True, "gap": 12}
    return column(*content, padding=(20, 8, 20, NAVIGATION_BAR + 12), **defaults | style)


def pulled_down(then: Action, motion: Motion) -> bool:
    far_enough = motion.dy > motion.box.height / 3
    if far_enough:
        then()
    return far_enough


class Looks:
    close_id: ClassVar[str] = "btn_close"
    sheet_id: ClassVar[str] = "design_bottom_sheet"
    grabber: ClassVar[Style] = {"description": "Drag handle", "id": "drag_handle"}
    outside: ClassVar[Style] = {"kind": "android.view.View", "id": "touch_outside"}

    def alert(self, title: str, message: str, choices: Choices) -> View:
        """The last choice is the one that goes ahead."""
        buttons = (
            quiet(label, action, id=f"android:id/button{len(choices) - at}", width=None, height=48)
            for at, (label, action) in enumerate(choices)
        )
        return column(
            text(title, 22, id="android:id/alertTitle", lines=2),
            text(message, 15, id="android:id/message", color=MUTED, lines=4),
            row(*buttons, id="android:id/buttonPanel", gravity=(1, 0.5)),
            id="android:id/parentPanel",
            width=330,
            padding=(24, 24, 16, 14),
            gap=14,
            radius=28,
            fill="#F4F3FA",
        )

    def backdrop(self, on_tap: Action) -> View:
        return View(on_tap=on_tap, **WHOLE | self.outside)

    def sheet(self, close: Action, *content: View) -> View:
        pill = shape(36, 4, radius=2, fill="#B9B8C0")
        grabber = stack(pill, width=96, height=28, gravity=CENTER, **self.grabber)
        on_motion = partial(pulled_down, close)
        body = panel(grabber, *content, id=self.sheet_id, gravity=(0.5, 0), on_motion=on_motion)
        return at_the_bottom(self.backdrop(close), body)

    def action_sheet(self, close: Action, choices: Choices) -> View:
        return at_the_bottom(self.backdrop(close), panel(*self._items(choices), id=self.sheet_id))

    def popover(self, close: Action, choices: Choices) -> View:
        kind = "android.widget.ListView"
        return column(*self._items(choices), kind=kind, width=200, radius=8, fill=WHITE)

    def keyboard_bar(self, hide: Action) -> View | None:
        return None

    def _items(self, choices: Choices) -> list[View]:
        return [button(label, action, "", color=INK, gravity=(0, 0.5)) for label, action in choices]
