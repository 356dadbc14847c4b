"""A task's recording, with its controls. Nothing is fetched until it is opened."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from pinky.client.media.frames import Frame
from pinky.client.media.playback import Playback
from pinky.client.person.desk import Desk, Values
from pinky.model.figures import counted
from pinky_console.activity.scrubber import Scrubber
from pinky_console.activity.times import duration, timecode
from pinky_console.kit import (
    Button,
    Column,
    Dialog,
    IconButton,
    Label,
    Row,
    Spinner,
    Stack,
    View,
    banner,
    list_row,
    loop,
    paint,
    px,
    rows,
    spacer,
)
from pinky_console.kit.control import attention
from pinky_console.kit.layout import put
from pinky_console.kit.paint import Rect
from pinky_console.mirror.planes import Planes
from pinky_console.mirror.sight import follow_sight

_RADIUS = 10
_STRIDE_SECONDS = 5
_GAP_SHOWS_SECONDS = 2.5
_MOST_GAPS_LISTED = 50


class Screen(View):
    """The frame, as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.planes = Planes()
        self.add_widget(self.planes)

    def draw(self, frame: Frame | None) -> None:
        before = self.planes.frame
        if frame is not before:
            self.planes.show(frame)
            if not (before and frame and before.size == frame.size):
                self.invalidate()
            loop.hurry()

    def arrange(self, inner: Rect) -> None:
        if frame := self.planes.frame:
            self.planes.round_corners(px(_RADIUS))
            put(self.planes, paint.fitted(inner, frame.size.width, frame.size.height))

    def paint(self) -> None:
        if self.planes.frame:
            picture = (*self.planes.pos, *self.planes.size)
            paint.box("line", paint.grown(picture, px(1)), _RADIUS + 1)
        else:
            paint.box("sunken", self.rect, _RADIUS)


class Player(Column):
    """`at_step` hears the number of the step that shows, or None."""

    def __init__(self, desk: Desk, task: str, at_step: Callable[[int | None], object]) -> None:
        self.playback = Playback(desk.reactor, desk, task, desk.home.path, self._reflect)
        self.step: int | None = None
        self._at_step = at_step
        self._recording: Values = {}
        self._seconds: Sequence[float] = ()  # At which the steps begin.
        self._chosen = 0  # Steps that fell into one gap share a second.
        self._screen, self._scrubber = Screen(), Scrubber(self.playback.seek, self.toggle)
        self._over = Column(align="center", justify="center", padding=8)
        self._toggle = IconButton("play", "Play", self.toggle, "primary")
        self._time = Label("", "small", "muted", lines=1, grow=1, padding=(6, 0, 0, 0))
        self._where = Label("", "strong", lines=1)
        self._note = Label("", "small", "warn", lines=3, height=56)
        self._gap_row = Row()
        buttons = Row(
            IconButton("skip_previous", "Previous step", partial(self._skip, -1)),
            self._toggle,
            IconButton("skip_next", "Next step", partial(self._skip, 1)),
            self._time,
            gap=2,
        )
        close = IconButton("close", "Close the recording", self.close)
        super().__init__(
            Row(self._where, spacer(), self._gap_row, close, gap=2),
            Stack(self._screen, self._over, grow=1),
            self._scrubber,
            buttons,
            self._note,
            gap=4,
            shown=False,
        )
        self.while_mounted(lambda: self.playback.close)
        self.while_mounted(lambda: follow_sight(self._sight_changed))

    def update(self, recording: Values | None) -> None:
        """As `history.recording` gives it."""
        if not recording or recording["missing"]:
            self.close()
        elif recording != self._recording:
            self._recording, gaps = recording, recording["gaps"]
            self._seconds = self._scrubber.steps = [it["second"] for it in recording["markers"]]
            self._scrubber.gaps = [each["second"] for each in gaps]
            self._scrubber.duration = self.playback.duration = recording["duration"]
            words = counted(len(gaps), "gap")
            self._gap_row.show(gaps and Button(words, self._list_gaps, "link", small=True))
            self._reflect()

    def play(self) -> None:
        self._open()
        self.playback.play()

    def toggle(self) -> None:
        (self.playback.pause if self.playback.playing else self.play)()

    def go_to(self, number: int) -> None:
        """The start of that step."""
        place = bisect_left(self._recording["markers"], number, key=lambda each: each["number"])
        self._open()
        self._go(place)

    def close(self) -> None:
        self.shown = False
        self.playback.close()
        self._reflect()

    def key(self, name: str, modifiers: set[str]) -> bool:
        playback = self.playback
        deeds: dict[str, Callable[[], object]] = {
            "left": lambda: playback.seek(playback.position - _STRIDE_SECONDS),
            "right": lambda: playback.seek(playback.position + _STRIDE_SECONDS),
            "up": lambda: self._skip(-1),
            "down": lambda: self._skip(1),
            "home": lambda: playback.seek(0),
            "end": lambda: playback.seek(playback.duration),
            "escape": self.close,
        }
        if name in deeds:
            deeds[name]()
        return name in deeds

    def _sight_changed(self, seen: bool) -> None:
        if not seen:
            self.playback.pause()

    def _open(self) -> None:
        self.shown = True
        attention.give(self._scrubber, by_keyboard=attention.by_keyboard)

    def _place(self) -> int:
        """Of the step that shows among the markers, or -1 before the first."""
        position, chosen = self.playback.position, self._chosen
        if chosen < len(self._seconds) and self._seconds[chosen] == position:
            return chosen
        return bisect_right(self._seconds, position) - 1

    def _skip(self, by: int) -> None:
        if (place := self._place() + by) < len(self._seconds):
            self._go(place)

    def _go(self, place: int) -> None:
        self._chosen = max(0, min(place, len(self._seconds) - 1))
        self.playback.seek(self._seconds[self._chosen] if self._seconds and place >= 0 else 0)

    def _reflect(self) -> None:
        playback, place = self.playback, self._place()
        self._screen.draw(playback.frame)
        self._scrubber.move(playback.position, playback.loaded)
        self._toggle.become(*(("pause", "Pause") if playback.playing else ("play", "Play")))
        self._time.text = f"{timecode(playback.position)} of {timecode(playback.duration)}"
        self._over.sync([(playback.problem, playback.waiting)], tuple, lambda it: self._cover(*it))
        self._note.text = self._gap_here()
        step = self._recording["markers"][place]["number"] if self.shown and place >= 0 else None
        self._where.text = f"Step {step:,}" if step else "Recording"
        if step != self.step:
            self.step = step
            self._at_step(step)

    def _cover(self, problem: str, waiting: bool) -> View:
        if problem:
            return Column(banner(problem, "danger"), Button("Try again", self.play), align="center")
        return Spinner(size=22, shown=waiting, width=40, height=40, radius=20, fill="surface")

    def _gap_here(self) -> str:
        gaps, position = self._recording.get("gaps", ()), self.playback.position
        passed = bisect_right(self._scrubber.gaps, position)
        if not passed or position - gaps[passed - 1]["second"] > _GAP_SHOWS_SECONDS:
            return ""
        return f"{_left_out(gaps[passed - 1])} here. {gaps[passed - 1]['words']}"

    def _list_gaps(self) -> None:
        def row(gap: Values) -> View:
            def go() -> None:
                dialog.close()
                self.playback.seek(gap["second"])

            title = f"{_left_out(gap)} at {timecode(gap['second'])}"
            return list_row(title, gap["words"], on_press=go)

        gaps = self._recording["gaps"]
        more = len(gaps) - _MOST_GAPS_LISTED
        dialog = Dialog(
            "What was not recorded",
            Label("Nothing in a video can be covered, so whole stretches are cut.", color="muted"),
            rows(map(row, gaps[:_MOST_GAPS_LISTED])),
            more > 0 and Label(f"And {more:,} more, marked under the video.", "small", "muted"),
            confirm="Close",
        )
        dialog.open()


def _left_out(gap: Values) -> str:
    ended = gap["ended_at"]
    return f"{duration(ended - gap['started_at'])} left out" if ended else "Not being recorded"
