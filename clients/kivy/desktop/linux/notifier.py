"""Notifications, by the freedesktop.org specification."""

from html import escape
from importlib.resources import files

from jeepney import DBusAddress, message_bus, new_method_call

from pinky_console.desktop.linux.bus import Bus
from pinky_console.desktop.native import Report
from pinky_console.kit import Action, run

_NAME = "org.freedesktop.Notifications"
_SERVICE = DBusAddress("/org/freedesktop/Notifications", _NAME, _NAME)
_NO_SERVICE = "No notification service is running."


class BusNotifier:
    def __init__(self, report: Report, on_click: Action) -> None:
        self._report, self._on_click = report, on_click
        self._bus = Bus(report)
        self._id = 0
        self._next: list[tuple[str, str] | None] = []  # Only the latest wish counts.
        self._busy, self._is_there = True, False
        run(self._start, failed=report)

    def show(self, title: str, body: str) -> None:
        self._next = [(title, body)]
        self._work()

    def clear(self) -> None:
        self._next = [None]
        self._work()

    def close(self) -> None:
        self._withdraw()
        self._bus.close()

    async def _start(self) -> None:
        def changed(runs: bool) -> None:
            if not runs:
                self._id = 0
            self._is_there = runs or _NAME in on_demand
            self._report("" if self._is_there else _NO_SERVICE)

        await self._bus.open()
        [on_demand] = await self._bus.ask(message_bus.ListActivatableNames())
        await self._bus.listen(_SERVICE, "ActionInvoked", self._clicked)
        await self._bus.follow(_NAME, changed)
        self._done()

    def _work(self) -> None:
        """One at a time, since each needs the id that the last was given."""
        if self._next and not self._busy:
            self._busy = True
            run(lambda: self._send(self._next.pop()), failed=self._report, finished=self._done)

    def _done(self) -> None:
        self._busy = False
        self._work()

    async def _send(self, words: tuple[str, str] | None) -> None:
        if words is None or not self._is_there:
            self._withdraw()
            return
        title, body = words
        [abilities] = await self._bus.call(_SERVICE, "GetCapabilities")
        if "body-markup" in abilities:
            body = escape(body, quote=False)
        icon = str(files("pinky_web") / "icons/icon-192.png")
        self._withdraw()  # Some services replace a notification without showing it again.
        values: tuple[object, ...] = ("Pinky", 0, icon, title, body, ["default", "Show"], {}, -1)
        [self._id] = await self._bus.call(_SERVICE, "Notify", "susssasa{sv}i", *values)
        self._report("")

    def _withdraw(self) -> None:
        if self._id:
            self._bus.send(new_method_call(_SERVICE, "CloseNotification", "u", (self._id,)))
            self._id = 0

    def _clicked(self, id: int, action: str) -> None:
        if id == self._id:
            run(self._on_click)
