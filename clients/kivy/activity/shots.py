"""A step's screenshots from before and after it: fetched once in sight, and larger on a click."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from io import BytesIO

from kivy.base import EventLoop
from PIL import Image

from pinky.client.person.desk import Desk, Values
from pinky_console.activity.marked import Marked
from pinky_console.activity.steps import step_words
from pinky_console.kit import (
    Column,
    Control,
    Dialog,
    Icon,
    Label,
    Loaded,
    Row,
    Stack,
    View,
    loop,
    px,
    run,
    theme,
)
from pinky_console.kit.view import after_layout

_MOMENTS = {"before": "Before", "after": "After"}
_WIDTH, _HEIGHT = 54, 120
_AHEAD = 200  # Points beyond the window's edge.
_DIALOG_TRIM = 200  # Its title, captions, buttons and margins.


class Thumbnail(Control):
    def __init__(self, step: Values, moment: str, enlarge: Callable[[], object]) -> None:
        self.step, self.moment = step, moment
        self._invitation = f"Enlarge: the screen {moment} step {step['number']}"
        self._frame = Stack(View(fill="sunken", radius=6), width=_WIDTH, height=_HEIGHT)
        caption = Label(_MOMENTS[moment], "caption", "muted", align="center")
        super().__init__(
            Column(self._frame, caption, gap=3),
            on_press=enlarge,
            tip=self._invitation,
            padding=3,
            radius=8,
        )
        self.shrinks_across = False

    def develop(self, data: bytes) -> None:
        self.tip = self._invitation
        self._frame.show(Marked(data, _touch(self.step, self.moment), radius=6))

    def fail(self, problem: str) -> None:
        self.tip = problem
        broken = Icon("image_broken_variant")
        self._frame.show(Row(broken, justify="center", fill="sunken", radius=6))


class Shots:
    """Fetches one at a time: the gateway drops a connection that leaves too much unread."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._blank: list[Thumbnail] = []
        self._failed: list[Thumbnail] = []
        self._busy = False

    def start(self) -> Callable[[], None]:
        stops = ExitStack()
        after_layout.append(self._fill_next)
        stops.callback(after_layout.remove, self._fill_next)
        stops.callback(self._desk.listen("history.changed", lambda _: self._retry()))
        return stops.close

    def of(self, step: Values) -> list[Thumbnail]:
        def enlarge() -> None:
            _enlarge(self._desk, step)

        made = [Thumbnail(step, moment, enlarge) for moment in _moments(step)]
        self._blank += made
        return made

    def _fill_next(self) -> None:
        if not self._busy:
            self._blank = [each for each in self._blank if each.mounted]
            if wanted := next(filter(_is_in_sight, self._blank), None):
                self._blank.remove(wanted)
                self._busy = True
                failed = partial(self._fail, wanted)
                run(lambda: self._fill(wanted), failed=failed, finished=self._filled)

    def _fail(self, thumbnail: Thumbnail, problem: str) -> None:
        thumbnail.fail(problem)
        self._failed.append(thumbnail)

    def _retry(self) -> None:
        """The history may be back."""
        self._blank, self._failed = self._blank + self._failed, []
        self._fill_next()

    def _filled(self) -> None:
        self._busy = False
        self._fill_next()

    async def _fill(self, thumbnail: Thumbnail) -> None:
        data = await _fetch(self._desk, thumbnail.step, thumbnail.moment)
        thumbnail.develop(await loop.off_thread(_shrink, data, px(_HEIGHT)))


def room_in_a_dialog() -> float:
    """How many points high a picture in a dialog may be."""
    return float(EventLoop.window.height / theme.scale - _DIALOG_TRIM)


def _enlarge(desk: Desk, step: Values) -> None:
    tall, moments = room_in_a_dialog(), _moments(step)

    def large(moment: str) -> Column:
        picture = Loaded(
            lambda: _fetch(desk, step, moment),
            lambda data: Marked(data, _touch(step, moment), height=tall, radius=12),
            height=tall,
        )
        return Column(picture, Label(_MOMENTS[moment], "strong", "muted", align="center"), grow=1)

    screen = step["touch"] and step["touch"]["screen"]
    shape = screen["width"] / screen["height"] if screen else _WIDTH / _HEIGHT
    Dialog(
        f"Step {step['number']}: {step_words(step).title}",
        Row(map(large, moments), gap=16, align="start"),
        confirm="Close",
        width=max(400, len(moments) * (tall * shape + 16) + 24),
    ).open()


def _moments(step: Values) -> list[str]:
    return [moment for moment in _MOMENTS if moment in step["screenshots"]]


def _touch(step: Values, moment: str) -> Values | None:
    return step["touch"] if moment == "before" else None


def _is_in_sight(view: View) -> bool:
    _, bottom = view.to_window(*view.pos)
    return bool(-view.height - px(_AHEAD) < bottom < EventLoop.window.height + px(_AHEAD))


async def _fetch(desk: Desk, step: Values, moment: str) -> bytes:
    return b64decode(
        (await desk.call("history.screenshot", step=step["id"], moment=moment))["data"]
    )


def _shrink(webp: bytes, height: int) -> bytes:
    """A page of whole screenshots would take hundreds of megabytes. Empty if it is damaged."""
    small = BytesIO()
    try:
        image = Image.open(BytesIO(webp), formats=("WEBP",))
        image.thumbnail((2 * height, 2 * height))
    except (OSError, ValueError, Image.DecompressionBombError):
        return b""
    image.save(small, "PNG", compress_level=1)
    return small.getvalue()
