"""The `input` command lines that carry out each touch, key and text."""

import re
import shlex
from typing import assert_never

from pinky.drivers.android.plain.drags import drag_command
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import (
    Clear,
    CursorToEnd,
    Drag,
    Key,
    Pinch,
    Press,
    Strokes,
    Swipe,
    Tap,
    Type,
)

Keystrokes = Tap | Swipe | Press | Type | Clear | CursorToEnd

_LONG_PRESS_MS = 800
_LONGEST_SWIPE_MS = 10_000
# The phone injects one key at a time, and each command has to end within its deadline.
_CHARACTERS_PER_COMMAND = 250
_KEYS_PER_COMMAND = 150
# Before Android 13, `input keycombination` does not hold Ctrl down, if it exists at all.
_SHORTCUTS_SDK = 33
_KEY_NAMES = {Key.RECENTS: "APP_SWITCH", Key.DELETE: "DEL"}  # The others are named alike.


def commands_for(input: Keystrokes | Drag | Pinch | Strokes, sdk: int) -> list[str]:
    """Refuses with `unsupported` what `input` cannot do."""
    if isinstance(input, Strokes):
        if len(input.touches) > 1:  # Each `input` is a command, and takes as long as it takes.
            raise Refusal(
                Status.UNSUPPORTED,
                "Touches in quick succession take scrcpy, which is not running. "
                "Ask the person to run `pinky doctor`.",
            )
        return commands_for(input.touches[0], sdk)
    if isinstance(input, Pinch):
        raise Refusal(
            Status.UNSUPPORTED,
            "Two fingers take scrcpy, which is not running. Ask the person to run `pinky doctor`.",
        )
    if isinstance(input, Drag):
        return [drag_command(input, sdk)]
    return [shlex.join(["input", *map(str, words)]) for words in _arguments(input, sdk)]


def _arguments(input: Keystrokes, sdk: int) -> list[list[str | int]]:
    match input:
        case Tap(at, long=False):
            return [["tap", at.x, at.y]]
        case Tap(at):
            return [["swipe", at.x, at.y, at.x, at.y, _LONG_PRESS_MS]]
        case Swipe(start, end, duration_ms):
            if not 0 <= duration_ms <= _LONGEST_SWIPE_MS:
                raise Refusal(
                    Status.UNSUPPORTED, f"A swipe lasts from 0 to {_LONGEST_SWIPE_MS} ms."
                )
            return [["swipe", start.x, start.y, end.x, end.y, duration_ms]]
        case Press(key):
            return _keys([_KEY_NAMES.get(key, key.name)])
        case Type(text):
            _check_typable(text)
            return [["text", piece.replace(" ", "%s")] for piece in _pieces(text)]
        case Clear(length) if length <= 0:
            return []
        case Clear() if sdk >= _SHORTCUTS_SDK:
            return [_with_ctrl("A"), *_keys(["DEL"])]
        case Clear(length):
            # End stops at the end of the line, so text may remain on both sides.
            return _keys(["MOVE_END", *["FORWARD_DEL"] * length, *["DEL"] * length])
        case CursorToEnd():
            # Arrows and Page Down would reach the last line, but can also leave the field.
            return [_with_ctrl("MOVE_END")] if sdk >= _SHORTCUTS_SDK else _keys(["MOVE_END"])
        case _:
            assert_never(input)


def _keys(names: list[str]) -> list[list[str | int]]:
    return [
        ["keyevent", *(f"KEYCODE_{name}" for name in names[start : start + _KEYS_PER_COMMAND])]
        for start in range(0, len(names), _KEYS_PER_COMMAND)
    ]


def _with_ctrl(name: str) -> list[str | int]:
    return ["keycombination", "KEYCODE_CTRL_LEFT", f"KEYCODE_{name}"]


def _pieces(text: str) -> list[str]:
    """`input text` reads "%s" as a space and has no escape, so the two go separately."""
    return [
        run[start : start + _CHARACTERS_PER_COMMAND]
        for run in re.split(r"(?<=%)(?=s)", text)
        for start in range(0, len(run), _CHARACTERS_PER_COMMAND)
    ]


def _check_typable(text: str) -> None:
    if not text.isascii():
        raise Refusal(
            Status.UNSUPPORTED,
            "The text has non-ASCII characters, such as accents, curly quotes, Chinese or emoji, "
            "which plain adb cannot type. Use ASCII, or ask the person to type it.",
        )
    if not text.isprintable():
        raise Refusal(
            Status.UNSUPPORTED,
            "The text has control characters, such as a line break or a tab, which would act "
            "as keys. Type each line by itself, and press the key in between.",
        )
