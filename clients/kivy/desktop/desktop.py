"""Decides what shows outside the window, and tells the gateway whether anybody can see cards."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Literal, TypeVar

from pinky.model.errors import PinkyError
from pinky.model.figures import tasks_stopped
from pinky_console.console import Console
from pinky_console.desktop.menu import Menu, menu_of
from pinky_console.desktop.native import Native, Notifier, Part, Report, Tray
from pinky_console.desktop.needs import Need, needs_of, summary
from pinky_console.desktop.panel import Panel
from pinky_console.instance import on_knock
from pinky_console.kit import loop, toast
from pinky_console.kit.loop import SHOWS

Feature = Literal["panel", "notifications", "tray", "shortcut"]
P = TypeVar("P", bound=Part)

_RECHECK_SECONDS = 3  # Nothing announces that the person has walked away.


class Desktop:
    def __init__(self, console: Console, window: Any, native: Native) -> None:
        # For each feature that has been tried: why it does not work, or "".
        self.problems: dict[Feature, str] = {}
        self._console, self._window, self._native = console, window, native
        self._panel: Panel | None = None
        self._notifier: Notifier | None = None
        self._tray: Tray | None = None
        self._shortcut: Part | None = None
        self._menu: Menu | None = None
        self._visible, self._in_tray = True, False
        self._present: bool | None = None
        self._announced: set[str] = set()
        self._notified: Need | None = None  # What the notification is about, if one shows.
        self._reviewing = self._again = self._closed = False

    def start(self) -> Callable[[], None]:
        events = {
            "focus": self.review,
            **{event: partial(self._set_visible, shows) for event, shows in SHOWS.items()},
        }
        stack = ExitStack()
        stack.callback(self._close)
        self._window.bind(**events)
        stack.callback(self._window.unbind, **events)
        self._console.on_close_request = self._close_window
        stack.callback(self._console.watch(self.review))
        stack.callback(loop.every(_RECHECK_SECONDS, self.review))
        stack.callback(on_knock(self._console.desk.home, self.open_window))
        return stack.close

    def is_on(self, feature: Feature) -> bool:
        return not self._closed and self._console.preferences.get(feature, True)

    def works(self, feature: Feature) -> bool:
        return self.is_on(feature) and self.problems.get(feature) == ""

    def open_window(self, device: str | None = None) -> None:
        self._in_tray = False
        self._window.show()
        self._native.bring_forward()
        if device:
            self._console.select(device)

    def open_need(self, need: Need | None) -> None:
        """In the panel if it can show there, or else in the window."""
        needs = needs_of(self._console.desk.state)
        need = need if need in needs else next(iter(needs), None)
        if need and self._panel and self._can_float() and not self._is_in_front():
            self._panel.prefer(need.id)
        else:
            self.open_window(need.device if need else None)

    async def stop_all(self) -> None:
        """Whoever asks from outside the window must learn there whether it worked."""
        try:
            stopped = (await self._console.desk.call("tasks.stop_all"))["stopped"]
        except PinkyError as error:
            self.open_window()
            toast(f"Stop all may not have worked. {error}")
            return
        said = tasks_stopped(stopped)
        toast(said)
        if self._notifier and not self._is_in_front():
            self._notified = None
            self._notifier.show("Stop all", said)

    def lock(self) -> None:
        self._console.desk.lock()

    def quit(self) -> None:
        self._console.quit()

    def review(self, *_: object) -> None:
        """A part may report back while it is being told something, so this never nests."""
        self._again = True
        if not self._reviewing:
            self._reviewing = True
            try:
                while self._again:
                    self._again = False
                    self._review()
            finally:
                self._reviewing = False

    def _review(self) -> None:
        self._switch_parts()
        if self._closed:
            return
        state = self._console.desk.state
        needs, in_front = needs_of(state), self._is_in_front()
        if self._panel:
            self._panel.follow(state, needs, unwanted=in_front or not self.works("panel"))
        if self._tray and (menu := menu_of(state, self)) != self._menu:
            self._menu = menu
            self._tray.show(menu)
        if self._in_tray and not self.works("tray"):  # Nothing else would lead back to it.
            self.open_window()
        self._notify(needs, in_front)
        present = (in_front or self._can_float()) and not self._native.is_away()
        if present != self._present:
            self._present = present
            self._console.desk.attend(present)

    def _notify(self, needs: list[Need], in_front: bool) -> None:
        arrived = [need for need in needs if need.id not in self._announced]
        self._announced = {need.id for need in needs}
        if not self._notifier:
            return
        if arrived and not in_front:
            self._notified = arrived[-1]
            self._notifier.show("Pinky needs you", summary(arrived[-1], len(needs) - 1))
        elif self._notified and (in_front or not needs):
            self._notified = None
            self._notifier.clear()

    def _open_notified(self) -> None:
        self.open_need(self._notified)

    def _switch_parts(self) -> None:
        native = self._native
        self._panel = self._switch("panel", self._panel, self._start_panel)
        self._notifier = self._switch(
            "notifications", self._notifier, lambda to: native.notifier(to, self._open_notified)
        )
        self._tray = self._switch("tray", self._tray, lambda to: native.tray(to, self.open_window))
        self._shortcut = self._switch(
            "shortcut", self._shortcut, lambda to: native.shortcut(to, self.stop_all)
        )
        if self._tray is None:
            self._menu = None

    def _switch(self, feature: Feature, part: P | None, start: Callable[[Report], P]) -> P | None:
        if not self.is_on(feature):
            self.problems.pop(feature, None)
            if part:
                part.close()
            return None
        if part or feature in self.problems:
            return part
        try:
            return start(partial(self._report, feature))
        except PinkyError as error:
            self._report(feature, str(error))
        except Exception as error:  # One part that breaks must not take Stop all with it.
            self._report(feature, f"It could not start: {error}")
            loop.handle_exception(error)
        return None

    def _start_panel(self, report: Report) -> Panel:
        if why := self._native.why_no_panel():
            raise PinkyError(why)
        return Panel(self._console, report, self.open_window)

    def _report(self, feature: Feature, problem: str) -> None:
        if self.is_on(feature) and problem != self.problems.get(feature):
            self.problems[feature] = problem
            self._console.changed()

    def _can_float(self) -> bool:
        return self.works("panel") and self._console.desk.state.is_open

    def _is_in_front(self) -> bool:
        return bool(self._visible and not self._in_tray and self._window.focus)

    def _set_visible(self, visible: bool, *_: object) -> None:
        self._visible = visible
        self.review()

    def _close_window(self) -> None:
        if self.works("tray"):
            self._in_tray = True
            self._window.hide()
            self.review()
        else:
            self.quit()

    def _close(self) -> None:
        self._closed = True
        self._console.on_close_request = self._console.quit
        self._switch_parts()
        self._native.close()
