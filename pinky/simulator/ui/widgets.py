"""Material components, nested and named as the real ones are."""

from collections.abc import Sequence
from typing import Any

from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.state import TextField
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
    icon,
    row,
    shape,
    stack,
    text,
)

STATUS_BAR = 48
NAVIGATION_BAR = 24
LINE = "#E3E2E8"
_AVATAR_COLORS = ("#E0607E", "#4F86E8", "#2FA583", "#E58A2F", "#8B6BD9", "#2C9DB8", "#C0609F")


def page(*children: View | None, footer: View | None = None, **style: Any) -> View:
    """A whole screen, drawn edge to edge and clear of the system bars."""
    return column(
        shape(height=STATUS_BAR),
        *children,
        footer or shape(height=NAVIGATION_BAR),
        **{"kind": "android.view.ViewGroup", "height": FILL, "fill": WHITE} | style,
    )


def app_bar(title: str, *actions: View, back: Action | None = None, color: str = INK) -> View:
    return row(
        icon_button("arrow_left", "Back", back, color=color) if back else shape(12),
        text(title, 22, Weight.MEDIUM, width=FILL, padding=(4, 0), color=color),
        *actions,
        kind="android.view.ViewGroup",
        id="toolbar",
        height=64,
        padding=(4, 0),
    )


def button(label: str, on_tap: Action, fill: str, **style: Any) -> View:
    defaults: Style = {
        "kind": "android.widget.Button",
        "width": FILL,
        "height": 54,
        "radius": 27,
        "padding": (20, 0),
        "gravity": CENTER,
        "color": WHITE,
    }
    return text(label, 16, Weight.MEDIUM, on_tap=on_tap, fill=fill, **defaults | style)


def icon_button(name: str, description: str, on_tap: Action, **style: Any) -> View:
    defaults: Style = {
        "kind": "android.widget.ImageButton",
        "width": 48,
        "height": 48,
        "radius": 24,
    }
    return icon(name, description=description, on_tap=on_tap, **defaults | style)


def text_field(field: TextField, **style: Any) -> View:
    defaults: Style = {
        "kind": "android.widget.EditText",
        "width": FILL,
        "height": 54,
        "padding": (16, 0),
        "radius": 14,
        "fill": WHITE,
        "outline": "#CFCED6",
    }
    return View(
        field=field, text=field.shown, hint=field.hint, cursor=field.cursor, **defaults | style
    )


def error_text(problem: str) -> View | None:
    return text(problem, 14, color="#BA1A1A", lines=2, id="textinput_error") if problem else None


def card(*children: View | None, **style: Any) -> View:
    defaults: Style = {"fill": WHITE, "radius": 20, "padding": 16, "gap": 12, "shadow": True}
    return column(*children, **{"kind": "androidx.cardview.widget.CardView"} | defaults | style)


def titled(title: str, subtitle: str = "", ids: tuple[str, str] = ("title", "subtitle")) -> View:
    return column(
        text(title, 16, Weight.MEDIUM, id=ids[0]),
        text(subtitle, 14, color=MUTED, id=ids[1]) if subtitle else None,
        gap=2,
    )


def badge(name: str, color: str, fill: str, size: float = 44) -> View:
    return icon(name, size * 0.55, width=size, height=size, radius=size, color=color, fill=fill)


def avatar(name: str, size: float = 48) -> View:
    fill = _AVATAR_COLORS[sum(map(ord, name)) % len(_AVATAR_COLORS)]
    return stack(
        text(name[0], size * 0.44, Weight.MEDIUM, kind="", color=WHITE),
        kind="android.widget.ImageView",
        id="avatar",
        width=size,
        height=size,
        radius=size,
        fill=fill,
        gravity=CENTER,
    )


def divider() -> View:
    return shape(FILL, 1, fill=LINE)


def switch(on: bool, accent: str) -> View:
    knob = 24 if on else 16
    return stack(
        shape(knob, knob, radius=knob, fill=WHITE if on else MUTED),
        kind="android.widget.Switch",
        id="switchWidget",
        checked=on,
        width=52,
        height=32,
        radius=16,
        padding=(4 if on else 8, 0),
        gravity=(float(on), 0.5),
        fill=accent if on else LINE,
        outline="" if on else MUTED,
    )


def bottom_tabs(tabs: Sequence[tuple[str, str, Action]], current: str, accent: str) -> View:
    """A BottomNavigationView, from each tab's label, icon and action."""
    items = (_tab(*tab, selected=tab[0] == current, accent=accent) for tab in tabs)
    return stack(
        divider(),
        row(*items, kind="android.view.ViewGroup"),
        id="bottom_navigation",
        width=FILL,
        fill=WHITE,
        padding=(0, 0, 0, NAVIGATION_BAR),
    )


def _tab(label: str, name: str, on_tap: Action, selected: bool, accent: str) -> View:
    color = accent if selected else MUTED
    size = "large" if selected else "small"
    return column(
        stack(
            icon(name, id="navigation_bar_item_icon_view", color=color),
            id="navigation_bar_item_icon_container",
            width=64,
            height=32,
            radius=16,
            gravity=CENTER,
            fill=f"{accent}22" if selected else "",
        ),
        stack(
            text(
                label, 12, Weight.MEDIUM, id=f"navigation_bar_item_{size}_label_view", color=color
            ),
            kind="android.view.ViewGroup",
            id="navigation_bar_item_labels_group",
        ),
        kind="android.widget.FrameLayout",
        id=f"nav_{label.lower()}",
        description=label,
        selected=selected,
        on_tap=on_tap,
        height=72,
        gap=4,
        gravity=CENTER,
    )


def outcome(name: str, color: str, title: str, detail: str) -> View:
    """The large mark and headline that end a flow, or stand in for an empty list."""
    return column(
        badge(name, color, f"{color}1F", 96),
        shape(height=4),
        text(title, 26, Weight.BOLD, id="headline"),
        text(detail, 16, color=MUTED, lines=3, gravity=CENTER, id="detail"),
        gap=8,
        padding=(16, 32),
        gravity=CENTER,
    )


def alert(title: str, message: str, verb: str, confirm: Action, cancel: Action) -> View:
    flat = {"width": None, "height": 48, "padding": (14, 0), "color": "#3559C7"}
    return column(
        text(title, 22, id="android:id/alertTitle", lines=2),
        text(message, 15, id="android:id/message", color=MUTED, lines=4),
        row(
            button("Cancel", cancel, "", id="android:id/button2", **flat),
            button(verb, confirm, "", id="android:id/button1", **flat),
            id="android:id/buttonPanel",
            gravity=(1, 0.5),
        ),
        id="android:id/parentPanel",
        width=330,
        padding=(24, 24, 24, 14),
        gap=14,
        radius=28,
        fill="#F4F3FA",
    )


def bill_line(label: str, cents: int, weight: Weight = Weight.REGULAR) -> View:
    return row(text(label, 16, weight, width=FILL), text(dollars(cents), 16, weight))


def dollars(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}"
