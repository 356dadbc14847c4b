"""Whether the person can see a view, and bringing it into sight safely."""

from kivy.base import EventLoop

from pinky_console.kit import Scroll, View
from pinky_console.kit.control import hold_all
from pinky_console.kit.view import ancestors, lay_out


def in_sight(view: View) -> bool:
    """All of it, from top to bottom."""
    bottom = view.to_window(*view.pos)[1]
    frames = [(it.to_window(*it.pos)[1], it.height) for it in _scrolls(view)]
    return all(
        foot <= bottom and bottom + view.height <= foot + height
        for foot, height in [(0, EventLoop.window.height), *frames]
    )


def reveal(view: View) -> None:
    lay_out()
    for scroll in _scrolls(view):
        before = scroll.offset
        scroll.reveal(view)
        if scroll.offset != before:
            hold_all(scroll)


def scroll_to_top(view: View) -> None:
    for scroll in _scrolls(view):
        if scroll.offset:
            scroll.scroll_to(0)
            hold_all(scroll)


def _scrolls(view: View) -> list[Scroll]:
    return [each for each in ancestors(view) if isinstance(each, Scroll)]
