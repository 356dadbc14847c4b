"""Shows the verdict on a tap at any element or point of a phone's screen, and sends nothing."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kivy.base import EventLoop

from pinky.client.person.desk import Desk, Values
from pinky.model.rpc import RpcError
from pinky_console.activity.marked import Marked
from pinky_console.activity.shots import room_in_a_dialog
from pinky_console.console import Console
from pinky_console.developer.listing import unfolding
from pinky_console.developer.sight import screen_text
from pinky_console.developer.verdict import verdict_card
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Control,
    Dialog,
    Label,
    Row,
    Scroll,
    Segmented,
    Spinner,
    Stack,
    TextField,
    View,
    banner,
    foreign,
    run,
)

_HINT = "Click the picture or choose an element to see what a tap there would meet."
_STATES = ("focused", "selected", "checked", "scrollable", "password", "covered")


def open_inspector(console: Console, device: str) -> None:
    phone = console.desk.state.phone(device)
    inspector = Inspector(console.desk, device)
    Dialog(
        f"Inspect {foreign(phone['name'] if phone else device)}",
        inspector,
        confirm="Close",
        beside=[
            Button("Read again", inspector.start_over, icon="refresh"),
            Label("The phone is not touched.", "small", "muted", lines=1),
        ],
        width=860,
    ).open()


class Pickable(Marked):
    """Tells where it is clicked, in the pixels of `screen`."""

    def __init__(self, data: bytes, screen: Values, pick: Callable[[Values], object]) -> None:
        super().__init__(data, radius=12)
        self._screen, self._pick = screen, pick

    def on_touch_down(self, touch: Any) -> bool:
        x, y, width, height = self.frame
        across, down = touch.x - x, y + height - touch.y
        if touch.button != "left" or not (0 <= across < width and 0 <= down < height):
            return False
        wide, tall = self._screen["width"], self._screen["height"]
        self._pick({"x": int(across * wide / width), "y": int(down * tall / height)})
        return True


class Inspector(Row):
    def __init__(self, desk: Desk, device: str) -> None:
        self._desk, self._device = desk, device
        self._seen: Values = {}
        self._touch: Values | None = None
        self._turn = 0  # An answer to an earlier question is dropped.
        self._chosen: View | None = None
        self._picture: Pickable | None = None
        self._frame = Stack(View(fill="sunken", radius=12))
        self._verdict = Column(border="line", radius=12, padding=12, height=112)
        self._tabs = Segmented(
            {"elements": "Elements", "text": "What the agent sees"},
            "elements",
            lambda _: self._list(),
        )
        self._search = TextField(placeholder="Find", on_change=lambda _: self._list(), grow=1)
        self._listing = Scroll(grow=1, padding=(0, 0, 12, 0))
        side = Column(self._verdict, Row(self._tabs, self._search), self._listing, gap=10, grow=1)
        super().__init__(self._frame, side, gap=16, align="stretch")
        self.while_mounted(self._follow_window)
        self.while_mounted(self.start_over)

    def start_over(self) -> None:
        self._ask(None)

    def _follow_window(self) -> Callable[[], object]:
        self._fit()
        EventLoop.window.bind(size=self._fit)
        return lambda: EventLoop.window.unbind(size=self._fit)

    def _fit(self, *_: object) -> None:
        screen = self._seen.get("screen", {"width": 9, "height": 20})
        self.fixed_height = tall = min(room_in_a_dialog() + 30, 640)
        self._frame.fixed_width = min(tall * screen["width"] / screen["height"], 420)

    def _ask(self, at: Values | None, row: View | None = None) -> None:
        for each in filter(None, (self._chosen, row)):
            each.fill = "accent_tint" if each is row else None
        self._chosen = row
        self._turn += 1
        turn, screen = self._turn, self._seen.get("screen")
        self._mark(at and {"screen": screen, "paths": [[at]], "target": None})
        self._say(Row(Spinner(size=22), justify="center", grow=1))

        async def ask() -> None:
            if at and screen:
                try:
                    verdict = await self._call("inspect.point", **at, **screen)
                except RpcError:  # The screen may have turned.
                    await self._read(turn, afresh=False)
                    raise
                if turn != self._turn:
                    return
                self._mark({"screen": screen, "paths": [[at]], "target": verdict["bounds"]})
                self._say(Scroll(verdict_card(verdict)))
            # A verdict is on the screen as it is now, so the picture has to keep up.
            await self._read(turn, afresh=not at)
            if not at and turn == self._turn:
                self._say(Row(Label(_HINT, color="muted", align="center", grow=1), grow=1))

        def failed(problem: str) -> None:
            if turn == self._turn:
                self._say(Scroll(banner(problem, "danger")))

        run(ask, failed=failed)

    async def _read(self, turn: int, *, afresh: bool) -> None:
        seen, data = await self._call("inspect.screen"), b""
        if not afresh and all(seen[name] == self._seen[name] for name in ("text", "screen")):
            return
        with suppress(RpcError):  # An app may forbid screenshots.
            data = b64decode((await self._call("phones.screenshot", width=720))["data"])
        if turn == self._turn:
            self._seen, screen = seen, seen["screen"]
            self._picture = Pickable(data, screen, self._ask)
            self._fit()
            self._frame.show(self._picture)
            self._mark(self._touch)
            self._list()

    def _list(self) -> None:
        seen, wanted = self._seen, self._search.value.strip().casefold()
        self._search.shown = self._tabs.value == "elements"
        if not seen:
            return
        if not self._search.shown:
            self._listing.show(screen_text(seen))
        elif seen["withheld"]:
            self._listing.show(banner(foreign(seen["withheld"]), title="The agent sees nothing"))
        else:
            entries = [*seen["elements"], *map(_as_element, seen["ocr"])]
            found = [it for it in entries if wanted in " ".join(_words(it)).casefold()]
            none = Label("No element matches." if wanted else "No elements.", color="muted")
            self._listing.show(unfolding(found, self._row) if found else none)
        self._listing.scroll_to(0)

    def _row(self, element: Values) -> View:
        ref, label, facts = _words(element)
        row: Control = Control(
            Label(ref, "code", "muted", lines=1, width=38),
            Label(
                foreign(label) if label else "No label",
                color="ink" if label else "muted",
                lines=1,
                grow=1,
            ),
            Label(facts, "caption", "muted", lines=1, max_width=170),
            on_press=lambda: self._ask(element["point"], row),
            padding=(8, 6),
            radius=8,
        )
        return row

    def _mark(self, touch: Values | None) -> None:
        self._touch = touch
        if self._picture:
            self._picture.touch = touch

    def _say(self, content: Child) -> None:
        self._verdict.show(content)

    async def _call(self, method: str, **params: object) -> Any:
        return await self._desk.call(method, device=self._device, **params)


def _as_element(line: Values) -> Values:
    """Text that was read from the pixels."""
    box = line["bounds"]
    middle = {"x": (box["left"] + box["right"]) // 2, "y": (box["top"] + box["bottom"]) // 2}
    return {"ref": None, "role": "ocr", "label": line["text"], "value": "", "point": middle}


def _words(element: Values) -> tuple[str, str, str]:
    states = [name for name in _STATES if element.get(name)]
    states += ["disabled"] * (element.get("enabled") is False)
    label = " = ".join(filter(None, (element["label"], element["value"])))
    ref = "" if element["ref"] is None else f"[{element['ref']}]"
    return ref, label, " · ".join([element["role"], *states])
