"""Small arrangements that many screens share."""

from functools import partial
from typing import Unpack

from pinky_console.kit import clipboard
from pinky_console.kit.actions import Action
from pinky_console.kit.buttons import Button, IconButton
from pinky_console.kit.control import Control
from pinky_console.kit.label import Icon, Label
from pinky_console.kit.layout import Child, Column, Row, divider, flatten
from pinky_console.kit.overlay import toast
from pinky_console.kit.scroll import Scroll
from pinky_console.kit.theme import Style, Tone
from pinky_console.kit.view import Box, View

_ICONS = {
    "calm": "information_outline",
    "accent": "information_outline",
    "good": "check_circle_outline",
    "warn": "alert_outline",
    "danger": "alert_circle_outline",
}


def page(title: str, *children: Child, actions: Child = None, max_width: float = 760) -> Scroll:
    """A screen: its title, and a column that scrolls."""
    head = Row(Label(title, "title", lines=1, grow=1), actions, height=36)
    body = Column(head, children, gap=16, max_width=max_width)
    return Scroll(Column(body, align="center"), padding=(28, 20, 28, 28), grow=1)


def section(title: str, *children: Child, about: str = "", actions: Child = None) -> Column:
    words = Column(
        Label(title, "heading", lines=2),
        about and Label(about, "small", "muted", code=True),
        gap=2,
        grow=1,
    )
    return Column(Row(words, actions), children)


def panel(*children: Child, gap: float = 10, **box: Unpack[Box]) -> Column:
    look: Box = {"fill": "surface", "border": "line", "radius": 14, "padding": 16}
    return Column(*children, gap=gap, **look | box)


def rows(*children: Child, **box: Unpack[Box]) -> Column:
    """A panel with a line between its children."""
    parted = [each for child in flatten(children) for each in (divider(), child)][1:]
    look: Box = {"padding": 1}
    return panel(parted, gap=0, **look | box)


def list_row(
    title: str,
    detail: str = "",
    *trailing: Child,
    leading: Child = None,
    on_press: Action | None = None,
) -> Row:
    words = Column(
        Label(title, "strong", lines=2),
        detail and Label(detail, "small", "muted", lines=4),
        gap=1,
        grow=1,
    )
    if on_press is None:
        return Row(leading, words, trailing, gap=12, padding=(15, 11))
    parts = (leading, words, trailing, Icon("chevron_right"))
    return Control(parts, on_press=on_press, gap=12, padding=(15, 11, 10, 11), radius=13)


def chip(text: str, tone: Tone = "calm", icon: str = "") -> Row:
    return Row(
        icon and Icon(icon, tone, 14),
        Label(text, "caption", tone, lines=1),
        gap=4,
        fill=f"{tone}_tint",
        radius=12,
        padding=(9, 3),
        hug=True,
    )


def badge(number: int) -> Label:
    style = Style(11, "Bold")
    return Label(str(number), style, "white", fill="pink", radius=9, padding=(6, 2), hug=True)


def dot(tone: Tone) -> View:
    fill = {"calm": "edge", "warn": "amber", "accent": "pink"}.get(tone, tone)
    return View(width=8, height=8, radius=4, fill=fill)


def emblem(icon: str, tone: Tone = "calm", size: float = 36) -> Icon:
    return Icon(icon, tone, size * 0.55, width=size, height=size, radius=size, fill=f"{tone}_tint")


def banner(text: str, tone: Tone = "warn", *actions: Child, title: str = "", icon: str = "") -> Row:
    words = Column(
        title and Label(title, "strong", tone, lines=2),
        text and Label(text, "small", tone, lines=8, code=True),
        gap=1,
        grow=1,
    )
    return Row(
        Row(Icon(icon or _ICONS[tone], tone), words, align="start", gap=10, grow=1),
        actions,
        fill=f"{tone}_tint",
        radius=10,
        padding=(12, 10),
    )


def failure(problem: str, again: Action) -> Row:
    return banner(problem, "danger", Button("Try again", again, small=True))


def empty_state(
    icon: str, title: str, detail: str = "", *actions: Child, tone: Tone = "calm"
) -> Column:
    return Column(
        emblem(icon, tone, 56),
        Label(title, "heading", align="center", lines=3, padding=(0, 6, 0, 0)),
        detail and Label(detail, color="muted", align="center", lines=8, code=True, max_width=380),
        any(actions) and Row(actions, padding=(0, 8, 0, 0)),
        align="center",
        justify="center",
        padding=24,
        grow=1,
    )


def copyable(text: str, *, lines: int = 3) -> Row:
    """A link, command or token, with a button that copies it."""
    return Row(
        Label(text, "code", lines=lines, grow=1),
        IconButton("content_copy", "Copy", partial(_copy, text)),
        fill="sunken",
        radius=10,
        padding=(12, 6, 6, 6),
    )


def copy_button(text: str) -> Button:
    return Button("Copy", partial(_copy, text), icon="content_copy", small=True)


def _copy(text: str) -> None:
    clipboard.copy(text)
    toast("Copied.")
