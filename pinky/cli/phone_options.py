"""Each tool's arguments as a command takes them. The gateway checks the bounds."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import click


class _Point(click.ParamType[dict[str, int]]):
    def __init__(self, *parts: str) -> None:
        self.name = "X,Y[,PAUSE_MS]" if parts else "X,Y"
        self._parts = ("x", "y", *parts)

    def convert(self, value: str, param: Any, ctx: Any) -> dict[str, int]:
        try:
            x, y, *rest = map(int, value.split(","))
            return dict(zip(self._parts[: 2 + len(rest)], (x, y, *rest), strict=True))
        except ValueError:
            self.fail(f"Give whole numbers as {self.name}, such as 450,1200.", param, ctx)


class _Json(click.ParamType[object]):
    name = "json"

    def convert(self, value: str, param: Any, ctx: Any) -> object:
        try:
            return json.loads(sys.stdin.buffer.read() if value == "-" else value)
        except (ValueError, RecursionError) as error:
            self.fail(f"This is not JSON: {error}.", param, ctx)


def _word(name: str, kind: Any = str, *, required: bool = True) -> click.Parameter:
    return click.Argument([name], type=kind, required=required)


def _option(name: str, help: str, kind: Any = str, **more: Any) -> click.Parameter:
    return click.Option([f"--{name.replace('_', '-')}", name], type=kind, help=help, **more)


def _flag(name: str, help: str) -> click.Parameter:
    return _option(name, help, bool, is_flag=True)


def _one_of(options: str) -> click.Choice[str]:
    return click.Choice(options.split())


TASK = (
    _option("device", "The phone's id or name, if there are several."),
    _option("handle", "From connect --separate.", envvar="PINKY_HANDLE", show_envvar=True),
)
_WAITS = (
    *TASK,
    _option("approval_id", "Go on waiting for the same call."),
    _flag("no_wait", "Exit when the gateway answers approval_pending."),
)
_INTENT = _option("intent", "Why, in a sentence that the person sees.")
_ASKS = (_INTENT, *_WAITS)
_ACTS = (_option("settle_ms", "The most to wait for the screen to settle.", int), *_ASKS)

_ELEMENT = (
    _option("ref", "The element's ref.", int),
    _option("label", "Or its label, on the screen as it is now."),
)
_XY = (_option("x", "Or a point, with --y.", int), _option("y", "With --x.", int))
_FROM = _option("from", "Where the finger starts.", _Point())
_DURATION = _option("duration_ms", "How long a move takes.", int)
_AREA = "LEFT,TOP,RIGHT,BOTTOM"
_KEYS = (
    "back home recents enter tab delete escape "
    "dpad_up dpad_down dpad_left dpad_right dpad_center page_up page_down"
)

# By tool, without its prefix: what the command does, and its parameters.
TOOLS: Mapping[str, tuple[str, Sequence[click.Parameter]]] = {
    "connect": (
        "Start a task: take a phone and print its screen.",
        [
            _word("task"),
            _option("app", "Open this app first."),
            _option("wait_ms", "Queue this long for a held phone.", int),
            _flag("separate", "Get a handle, to share this agent with other scripts."),
            *_WAITS,
        ],
    ),
    "release": (
        "End the task and free the phone.",
        [
            _option("outcome", "For the history.", _one_of("done failed cancelled")),
            _option("summary", "For the history."),
            _option("report", "Print its report's path, for download.", _one_of("steps video")),
            *_WAITS,
        ],
    ),
    "observe": (
        "Print the whole screen.",
        [
            _option("wait_ms", "Wait this long first.", int),
            _option("screenshot", "Save a JPEG too.", click.Path(dir_okay=False, writable=True)),
            _flag("refs", "Draw the refs on that screenshot."),
            _option("offset", "Elements to skip.", int),
            *TASK,
        ],
    ),
    "tap": (
        "Tap an element or a point.",
        [*_ELEMENT, *_XY, _flag("long_press", "Press and hold."), *_ACTS],
    ),
    "type": (
        "Replace the text of an input, or of the focused one.",
        [
            _word("text"),
            *_ELEMENT,
            _flag("append", "Keep what it holds."),
            _flag("submit", "Then press Enter."),
            *_ACTS,
        ],
    ),
    "swipe": (
        "Swipe in the finger's direction, or between two points.",
        [
            _word("direction", _one_of("up down left right"), required=False),
            *_ELEMENT,
            _FROM,
            _option("to", "Where it ends.", _Point()),
            _DURATION,
            *_ACTS,
        ],
    ),
    "pinch": (
        "Zoom or turn with two fingers.",
        [
            _option("scale", "Over 1 zooms in.", float),
            _option("rotation", "Degrees clockwise.", int),
            *_ELEMENT,
            *_XY,
            _DURATION,
            *_ACTS,
        ],
    ),
    "drag": (
        "Hold an element or a point, move it and let go.",
        [
            *_ELEMENT,
            _FROM,
            _option("via", "A point on the way; repeatable.", _Point("pause_ms"), multiple=True),
            _option("to", "Where to let go.", _Point(), required=True),
            _option("hold_ms", "Before moving.", int),
            _option("pause_ms", "Before letting go.", int),
            _DURATION,
            *_ACTS,
        ],
    ),
    "gesture": (
        "Make a named gesture, or with no name list them.",
        [
            _word("name", required=False),
            *_ELEMENT,
            *_XY,
            _option("to_ref", "The second element's ref.", int),
            _option("to", "Or a second point.", _Point()),
            *_ACTS,
        ],
    ),
    "pick": (
        "Set a wheel, a date or time picker or a slider.",
        [_word("value"), *_ELEMENT, *_ASKS],
    ),
    "dismiss": (
        "Close the topmost overlay, accepting nothing.",
        [_word("kind", required=False), *_ASKS],
    ),
    "key": ("Press a key.", [_word("key", _one_of(_KEYS)), *_ACTS]),
    "launch": (
        "Open an app, by its name or id.",
        [
            _word("app"),
            _option("language", "For this task, such as fr."),
            _option("region", "For this task, such as CA."),
            *_ACTS,
        ],
    ),
    "apps": ("List the apps that this agent may use.", [_word("query", required=False), *TASK]),
    "batch": (
        'Take several steps.\n\nSTEPS is JSON such as [{"tool": "key", "key": "back"}], or - '
        "for standard input.",
        [_word("steps", _Json()), *_ACTS],
    ),
    "flow": (
        "Replay a saved flow, or list them.",
        [
            _word("name", required=False),
            _option("parameters", 'Such as {"dish": "Ramen"}, or - for standard input.', _Json()),
            _option("from_step", "Go on from this step.", int),
            *_ASKS,
        ],
    ),
    "read_list": (
        "Scroll a list and print its rows.",
        [
            *_ELEMENT,
            _option("scroll_area", "Or where it is.", metavar=_AREA),
            _option("direction", "Where to read towards.", _one_of("down up")),
            _option("max_screens", "Stop after this many.", int),
            _option("max_ms", "Stop after this long.", int),
            _flag("ocr", "Read the pixels too."),
            _option("scroll_percent", "Of the list's height, for each swipe.", int),
            _option("continuation", "From a partial result."),
            _INTENT,
            *TASK,
        ],
    ),
    "wait_for": (
        "Wait until a text shows.",
        [
            _word("text", required=False),
            _option("any", "Or one of these; repeatable.", multiple=True),
            _flag("gone", "Until none shows."),
            _option("area", "Look only here.", metavar=_AREA),
            _option("timeout_ms", "Give up after this long.", int),
            *_WAITS,
        ],
    ),
    "files": ("Sync the gateway's folder with the phone's, and list it.", _ASKS),
    "app": (
        "Install, uninstall or force-quit an app.",
        [
            _word("action", _one_of("install uninstall stop")),
            _word("app", required=False),
            _option("paths", "An uploaded file to install; repeatable.", multiple=True),
            *_ASKS,
        ],
    ),
    "logs": (
        "Print an app's own log lines or crash reports.",
        [
            _word("app"),
            _option("kind", "Which of them.", _one_of("logs crashes")),
            _option("since", "Such as 90s, 5m or task."),
            _option("filter", "Text to find."),
            _option("level", "The lowest to show.", _one_of("verbose debug info warn error")),
            _option("limit", "The most to show.", int),
            *_ASKS,
        ],
    ),
    "device": (
        "Print the phone's facts, or set switches until the task ends.",
        [
            _option("rotation", "Turn the screen.", _one_of("portrait landscape auto")),
            _option("appearance", "Set the theme.", _one_of("light dark")),
            _option("location", "Pretend to be here.", metavar="LATITUDE,LONGITUDE"),
            _flag("reset", "Put the switches back now."),
            *_ASKS,
        ],
    ),
    "fill": (
        "Have a saved credential put into an input, or list them.",
        [_word("name", required=False), *_ELEMENT, *_ASKS],
    ),
    "request_approval": (
        "Ask the person a yes-or-no question.",
        [_word("summary"), _option("details", "Shown under the question."), *_WAITS],
    ),
    "handoff": ("Ask the person to do something on the phone.", [_word("reason"), *_WAITS]),
}
