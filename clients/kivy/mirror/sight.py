"""Following the window's events for as long as a view is mounted."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.base import EventLoop

from pinky_console.kit import loop
from pinky_console.kit.loop import SHOWS
from pinky_console.kit.view import Stop


def follow_window(**handlers: Callable[..., Any]) -> Stop:
    """The handlers are not given the window, and stop no event."""

    def hear(handler: Callable[..., Any], _: object, *details: object) -> None:
        handler(*details)

    window = EventLoop.window
    ids = {name: window.fbind(name, partial(hear, each)) for name, each in handlers.items()}
    return lambda: [window.unbind_uid(name, id) for name, id in ids.items()]


def follow_sight(changed: Callable[[bool], object]) -> Stop:
    """Say now, and at each change, whether the window can be seen; and at the end, that not."""
    unfollow = follow_window(**{name: partial(changed, shows) for name, shows in SHOWS.items()})
    changed(loop.visible)
    return lambda: (unfollow(), changed(False))
