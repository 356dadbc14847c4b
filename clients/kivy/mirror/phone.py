"""The selected phone: who has it, its picture, and the ways to use it."""

from functools import partial

from pinky.client.person.desk import State
from pinky.model.phones import Feature
from pinky_console.console import Console
from pinky_console.home.handling import hand_back, take_over
from pinky_console.home.wording import phone_state
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Icon,
    Label,
    Live,
    Row,
    Tone,
    View,
    chip,
    dot,
    foreign,
    one_line,
)
from pinky_console.mirror import words
from pinky_console.mirror.display import Display
from pinky_console.mirror.remote import Remote
from pinky_console.mirror.sight import follow_window
from pinky_console.mirror.surface import Surface
from pinky_console.mirror.toolbar import Toolbar
from pinky_console.mirror.transfers import Progress, accept_drops
from pinky_console.mirror.words import Words

Title = tuple[str, str, Tone]


class Mirror(Column):
    def __init__(self, console: Console, device: str) -> None:
        super().__init__(gap=6, padding=(16, 14, 16, 6), grow=1)
        self._console, self._device = console, device
        self._holder: Words | None = None
        self._had_it = False
        self._task: str | None = None
        self.display = display = Display(console, device)
        remote = Remote(console.desk, device, lambda: display.live_frame is not None)
        self.surface = Surface(remote, self._update)
        self._banner = Column(align="center", padding=(0, 0, 0, 4), shown=False)
        self._source = Label("", "caption", "muted", lines=1)
        self._live = Row(dot("good"), self._source, gap=6, shown=False)
        self._live.shrinks_across = False
        self._hint = Label("", "small", "muted", lines=2, align="center", code=True)
        self._toolbar = Toolbar(console, device, display, remote)
        self._progress = Progress(console, device, self._update)
        display.cover(self.surface)
        display.on_change = self._update
        self.show(
            Row(_title(console, device), self._live, gap=12, height=36, padding=(6, 0)),
            self._banner,
            display,
            # Of fixed heights, so that nothing that they come to say moves the picture.
            Row(self._toolbar, justify="center", height=42),
            Column(self._hint, self._progress, align="center", justify="center", height=38),
        )
        accept_drops(console, self, lambda: device)
        self.while_mounted(
            lambda: follow_window(
                mouse_pos=self._pointer_moved, on_cursor_leave=lambda: self._pointer_moved(None)
            )
        )

    def _pointer_moved(self, pos: tuple[float, float] | None) -> None:
        self.display.set_pointed_at(bool(pos and self.surface.collide_point(*pos)))

    def _update(self) -> None:
        state, display, surface = self._console.desk.state, self.display, self.surface
        frame, showing = display.live_frame, display.reception.showing
        holder = words.holder(state, self._device)
        surface.fit(frame.size if frame else None)
        surface.shown = display.planes.frame is not None
        had_it, self._had_it = self._had_it, bool(holder and holder.tone == "warn")
        task = (state.phone(self._device) or {}).get("task")
        last_task, self._task = self._task, task and task["id"]
        is_new = self._task not in (None, last_task)
        if (had_it or is_new) and not self._had_it:  # Or the next key would take the phone over.
            surface.blur()
        if holder != self._holder and not surface.in_gesture:
            self._holder = holder
            self._banner.show(holder and self._banner_of(holder, state))
            self._banner.shown = holder is not None
            if holder is None:  # The picture grows to where Hand back was.
                surface.hold()
        ring = "accent" if surface.has_focus else "amber" if self._had_it else None
        display.ring = ring if frame else None
        self._live.shown, self._source.text = bool(showing), f"Live {showing or ''}"
        self._toolbar.update()
        self._hint.text = self._advice(state)
        self._hint.shown = not self._progress.shown

    def _advice(self, state: State) -> str:
        phone, reception = state.phone(self._device), self.display.reception
        if self.surface.composing:
            return f"Typing: {foreign(self.surface.composing)}"
        if not (phone and reception.showing):
            return ""
        if self.surface.has_focus and state.may("answer"):
            return "Your keys go to the phone. Tab leaves it."
        if reception.no_video:
            return one_line(reception.no_video)
        if not state.may("answer"):
            return words.ONLY_WATCHING
        if phone["task"] and not phone["taken_over_by"]:
            return "Touch the screen to take over."
        if Feature.FILES in phone["lacks"]:
            return "Drop an IPA here to install it."
        return "Drop a file or an APK here to send it."

    def _banner_of(self, holder: Words, state: State) -> Row:
        tone, give = holder.tone, partial(hand_back, self._console, self._device)
        keep = partial(take_over, self._console, self._device)
        yielded = (state.phone(self._device) or {}).get("yielded")
        return Row(
            Icon(holder.icon, tone, 20),
            Column(
                Label(holder.title, "strong", tone, lines=1),
                Label(holder.detail, "small", tone, lines=1),
                gap=0,
                grow=1,
            ),
            state.may("answer") and yielded and Button("Keep it", keep, small=True, steady=True),
            state.may("answer") and Button("Hand back", give, "primary", small=True, steady=True),
            gap=10,
            fill=f"{tone}_tint",
            radius=10,
            padding=(12, 8),
            max_width=560,
        )


def _title(console: Console, device: str) -> View:
    def select(state: State) -> Title | None:
        if (phone := state.phone(device)) is None:
            return None
        status, tone = phone_state(state, phone)
        if phone["taken_over_by"]:  # The banner says so.
            status = "In the background" if phone["in_background"] else ""
        elif phone["in_background"]:
            status += ", in the background"
        return phone["name"], status, tone

    def build(title: Title | None) -> Child:
        if title is None:
            return None
        name, status, tone = title
        label = Label(foreign(name), "heading", lines=1)
        return Row(label, status and chip(status, tone), gap=10, height=36)

    return Live(console, select, build, grow=1)
