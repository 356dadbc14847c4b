"""Keeps the theme as the person chose it, or as the system has it."""

from collections.abc import Callable
from typing import Any

import darkdetect

from pinky_console.console import Console
from pinky_console.kit import loop, run, theme

_RECHECK_SECONDS = 120  # For a system that turns dark by itself at dusk.


def follow_theme(console: Console, window: Any) -> Callable[[], None]:
    system_is_dark = bool(darkdetect.isDark())
    following = True

    def apply(*_: object) -> None:
        chosen = console.preferences.get("theme")
        theme.dark = chosen == "dark" or (chosen != "light" and system_is_dark)

    async def ask() -> None:
        nonlocal system_is_dark
        system_is_dark = bool(await loop.off_thread(darkdetect.isDark))
        if following:
            apply()

    def recheck(*_: object) -> None:
        if console.preferences.get("theme") == "system":
            run(ask)

    def stop() -> None:
        nonlocal following
        following = False
        window.unbind(focus=recheck, on_cursor_enter=recheck)
        unwatch()
        cancel()

    window.bind(focus=recheck, on_cursor_enter=recheck)
    unwatch, cancel = console.watch(apply), loop.every(_RECHECK_SECONDS, recheck)
    return stop
