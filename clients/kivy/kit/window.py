"""Opens the process's one window, and connects the kit to it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from kivy.base import EventLoop
from kivy.config import Config
from kivy.logger import Logger

from pinky.model.errors import PinkyError
from pinky_console.kit import faces
from pinky_console.kit.actions import describe
from pinky_console.kit.control import attention, widget_at
from pinky_console.kit.field import TextField
from pinky_console.kit.loop import loop
from pinky_console.kit.overlay import show_tip, toast
from pinky_console.kit.theme import theme
from pinky_console.kit.view import View, after_layout

_NO_WINDOW = (
    "The console could not open a window. It needs a desktop with OpenGL 2; on Debian and Ubuntu, "
    "install libgl1 and libgl1-mesa-dri."
)
_NO_FONT = "Some letters show as boxes, since this computer has no font for them. " + {
    "darwin": "Font Book can download more.",
    "win32": "Add the language in Settings, under Time & language, then restart the console.",
}.get(sys.platform, "Install the Noto fonts, such as `fonts-noto-cjk`, then restart the console.")


def open_window(
    title: str, size: tuple[int, int], smallest: tuple[int, int] = (1, 1), **graphics: object
) -> Any:
    """Sizes are in points, and `graphics` are Kivy's options of that section.

    Nothing may import `kivy.core.window` before this, since that opens a window as it is.
    """
    scale = _desktop_scale()
    lengths = zip(
        ("width", "height", "minimum_width", "minimum_height"), (*size, *smallest), strict=True
    )
    options = {name: round(length * scale) for name, length in lengths}
    # Waiting for the display would hold up the network, and the kit smooths its own edges.
    Config.setall("graphics", {"vsync": 0, "multisamples": 0, **options, **graphics})
    Config.set("kivy", "exit_on_escape", 0)
    Config.set("kivy", "keyboard_mode", "system")
    Config.set("kivy", "window_icon", str(files("pinky_web") / "icons/icon-192.png"))
    for name, value in {
        "SDL_VIDEO_X11_WMCLASS": "pinky",
        "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
        "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
        "SDL_IME_SHOW_UI": "1",
        "SDL_NO_SIGNAL_HANDLERS": "1",
    }.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux":
        # Failing these, SDL would run with a window that nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")
        os.environ.setdefault("KIVY_METRICS_DENSITY", str(scale))

    from kivy import kivy_options

    kivy_options["window"] = ("sdl2",)
    Logger.disabled = True  # Its account of a failure is pages long.
    try:
        from kivy.core.window import Window
    finally:
        Logger.disabled = False
    if Window is None:
        raise PinkyError(_NO_WINDOW)
    Window.set_title(title)
    _connect(Window)
    return Window


@cache
def _connect(window: Any) -> None:
    from kivy.core.window import Keyboard
    from kivy.metrics import Metrics

    names = {code: name for name, code in Keyboard.keycodes.items()} | {271: "enter"}
    down: set[str] = set()

    def restyle(*_: object) -> None:
        theme.scale = Metrics.density * (window._density if sys.platform == "linux" else 1)
        window.clearcolor = theme.rgba("ground")
        for child in window.children:
            for each in child.walk(restrict=True):
                if isinstance(each, View):
                    each.invalidate()

    def pointer(inside: bool) -> None:
        attention.pointer_inside = inside
        attention.follow_pointer()

    def pressed(_: object, touch: Any) -> None:
        if not touch.is_mouse_scrolling and widget_at(*touch.pos) is not attention.focused:
            attention.give(None)
        show_tip(None)

    def key(_: object, code: int, scancode: int, text: str, modifiers: list[str]) -> bool:
        name = names.get(code, "")
        if name in down:  # A held Enter must not confirm the dialog that it opened.
            return True
        if name == "enter":
            down.add(name)
        return attention.key(name, set(modifiers))

    def typed(text: str, *, final: bool) -> None:
        if isinstance(field := attention.listener(), TextField):
            (field.type if final else field.compose)(text)

    window.bind(
        mouse_pos=lambda *_: pointer(True),
        on_cursor_leave=lambda *_: pointer(False),
        on_touch_down=pressed,
        on_key_down=key,
        on_key_up=lambda _, code, *__: down.discard(names.get(code, "")),
        on_textinput=lambda _, text: typed(text, final=True),
        on_textedit=lambda _, text: typed(text, final=False),
        on_keyboard=lambda *_: True,  # Kivy's own shortcuts.
        dpi=restyle,
    )
    Metrics.bind(density=restyle)
    theme.bind(dark=restyle)
    restyle()
    after_layout.append(attention.follow_pointer)
    attention.on_hover = show_tip
    attention.give(None)
    faces.missing.tell = lambda: loop.later(0, lambda: toast(_NO_FONT))
    loop.tell = lambda error: toast(describe(error))
    _connect_mouse(window)
    EventLoop.start()


def _connect_mouse(window: Any) -> None:
    from kivy.input import MotionEventFactory, kivy_postproc_modules

    # Kivy queues the pointer's events until the next frame. A press would then lose its place to
    # the drag that follows, and come after keys that were typed later.
    for event in ("on_mouse_down", "on_mouse_move", "on_mouse_up"):
        window.fbind(event, lambda *_: loop.guarded(EventLoop.dispatch_input))
    mouse = MotionEventFactory.get("mouse")("mouse", "disable_multitouch,disable_hover")
    EventLoop.add_input_provider(mouse)
    for name in ("doubletap", "tripletap"):
        EventLoop.add_postproc_module(kivy_postproc_modules[name])


def _desktop_scale() -> float:
    """macOS and Windows scale a window themselves. X11 only says what the person chose."""
    if sys.platform != "linux":
        return 1
    with suppress(KeyError, ValueError):
        return min(max(float(os.environ.get("PINKY_SCALE") or os.environ["GDK_SCALE"]), 0.5), 4)
    if xrdb := shutil.which("xrdb"):
        with suppress(OSError, subprocess.SubprocessError):
            said = subprocess.run([xrdb, "-query"], capture_output=True, text=True, timeout=2)
            if found := re.search(r"^Xft\.dpi:\s*(\d+)", said.stdout, re.M):
                return min(max(int(found[1]) / 96, 1), 4)
    return 1
