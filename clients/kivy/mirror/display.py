"""A phone's picture, the marks on it, and the words that take its place when it is not live."""

from collections.abc import Callable
from functools import partial

from pinky.client.media.frames import Frame
from pinky.client.media.live import FULL, TILE, LiveScreen, Reception
from pinky.client.person.desk import State, Values
from pinky_console.console import Console
from pinky_console.home.handling import connect
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Drawn,
    Icon,
    Label,
    Row,
    View,
    emblem,
    empty_state,
    loop,
    paint,
    panel,
    px,
)
from pinky_console.kit.layout import put
from pinky_console.kit.paint import Rect
from pinky_console.mirror import words
from pinky_console.mirror.overlay import Overlay
from pinky_console.mirror.planes import Planes
from pinky_console.mirror.sight import follow_sight
from pinky_console.mirror.words import Words

_RADIUS = 10


class Display(View):
    """It streams only while it can be seen, and keeps nothing of the screen otherwise."""

    ring = Drawn[str | None](None)  # The colour of a line around the picture.

    def __init__(self, console: Console, device: str, *, tile: bool = False) -> None:
        super().__init__(grow=1, padding=0 if tile else 6)
        self._console, self.device, self._tile = console, device, tile
        self.planes, self.overlay = Planes(), Overlay()
        self._reception = Reception()
        self.feed: LiveScreen | None = None
        self.on_change: Callable[[], object] = lambda: None
        self._window_is_up = self._pointed_at = False
        self._in_view = not tile
        self._said: tuple[Words | None, bool, bool] | None = None
        self._notice = Column(align="center", justify="center")
        self._pill = Column(_locked_pill(), align="center", justify="center", shown=False)
        self._on_picture = [self.planes, self.overlay, self._pill]
        for part in (*self._on_picture, self._notice):
            self.add_widget(part)
        self.while_mounted(lambda: follow_sight(self._sight_changed))
        self.while_mounted(lambda: console.watch(lambda _: self._review()))
        self.while_mounted(lambda: console.desk.listen("phone.touched", self._touched))

    @property
    def reception(self) -> Reception:
        """A still screen sends no frames, so only the gateway's answers show that it is live."""
        silent = self._console.desk.state.silent
        return Reception(problem=words.SILENT) if silent else self._reception

    @property
    def live_frame(self) -> Frame | None:
        return self.planes.frame if self.reception.showing else None

    @property
    def picture(self) -> Rect:
        if self.planes.frame is None:
            return (*self.inner[:2], 0, 0)
        size = self.planes.frame.size
        return paint.fitted(self.inner, size.width, size.height)

    def cover(self, view: View) -> None:
        """Keep a view exactly on the picture."""
        self._on_picture.append(view)
        self.add_widget(view)

    def set_pointed_at(self, pointed_at: bool) -> None:
        if pointed_at != self._pointed_at:
            self._pointed_at = pointed_at
            self._review()

    def set_in_view(self, in_view: bool) -> None:
        if in_view != self._in_view:
            self._in_view = in_view
            self._review()

    def arrange(self, inner: Rect) -> None:
        self.planes.round_corners(px(_RADIUS))
        for part in self._on_picture:
            put(part, self.picture)
        self._notice.place(inner)

    def paint(self) -> None:
        if self._tile and not self.planes.frame:
            paint.box("ground", self.rect, _RADIUS)
        if self.planes.frame:
            paint.box("line", paint.grown(self.picture, px(1)), _RADIUS + 1)
            if self.ring:
                paint.box(self.ring, paint.grown(self.picture, px(5)), _RADIUS + 5, stroke=2)

    def _sight_changed(self, up: bool) -> None:
        self._window_is_up = up
        self._review()

    def _review(self) -> None:
        state = self._console.desk.state
        absence = words.absence(state, self.device)
        self._stream(self._window_is_up and self._in_view and not absence)
        live, phone = self.live_frame is not None, state.phone(self.device)
        has_picture = self.planes.frame is not None
        self._say(absence or words.lapse(self.reception, has_picture=has_picture), state)
        self._pill.shown = bool(live and phone and phone["locked"] and not self._pointed_at)
        self.planes.tint(colour=float(live), light=1.0 if live and not self._pill.shown else 0.5)
        asking = [card.values for card in state.cards if card["device"] == self.device]
        self.overlay.cards = asking if live else []
        self.overlay.shows_refs = self._console.preferences.get("developer") and not self._tile
        if not live:
            self.overlay.forget_touches()
        self.on_change()

    def _stream(self, wanted: bool) -> None:
        if wanted and not self.feed:
            desk, quality = self._console.desk, TILE if self._tile else FULL
            self.feed = LiveScreen(
                desk.reactor, desk, self.device, self._draw, self._report, quality
            )
            self.feed.start()
        elif self.feed and not wanted:
            feed, self.feed, self._reception = self.feed, None, Reception()
            feed.stop()
            self.planes.show(None)
            self.invalidate()

    def _draw(self, frame: Frame) -> None:
        if frame is (before := self.planes.frame):
            return
        self.planes.show(frame)
        if before is None or before.size != frame.size:
            self.invalidate()
            self.overlay.forget_touches()
            self.on_change()
        loop.hurry()

    def _report(self, reception: Reception) -> None:
        self._reception = reception
        self._review()

    def _touched(self, touch: Values) -> None:
        if touch["device"] == self.device and self.live_frame:
            self.overlay.touched(touch)

    def _say(self, notice: Words | None, state: State) -> None:
        phone = state.phone(self.device)
        may_connect = bool(phone and phone["state"] == "disconnected" and state.may("manage"))
        said = notice, self.planes.frame is not None, may_connect
        if said != self._said:
            self._said = said
            self._notice.show(notice and self._notice_of(notice, *said[1:]))

    def _notice_of(self, notice: Words, over_picture: bool, may_connect: bool) -> Child:
        if self._tile:
            return Column(
                emblem(notice.icon, notice.tone),
                Label(notice.title, "caption", "muted", align="center", lines=2),
                align="center",
                padding=10,
                radius=12,
                fill="surface" if over_picture else None,
            )
        if over_picture:
            return panel(
                Row(emblem(notice.icon, notice.tone), justify="center"),
                Label(notice.title, "heading", align="center"),
                Label(notice.detail, "small", "muted", align="center", lines=6, code=True),
                gap=6,
                max_width=250,
            )
        reconnect = partial(connect, self._console, self.device)
        button = may_connect and Button("Connect", reconnect, "primary")
        return empty_state(notice.icon, notice.title, notice.detail, button, tone=notice.tone)


def _locked_pill() -> Row:
    parts = Icon("lock_outline", "ink", 16), Label("Locked", "strong", lines=1)
    return Row(parts, gap=6, fill="surface", radius=18, padding=(14, 8))
