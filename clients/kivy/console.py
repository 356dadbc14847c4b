"""What every screen is handed: the link to the gateway, the preferences and where the person is."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal

from attrs import field, frozen

from pinky.client.person.desk import Desk, State
from pinky.model.figures import tasks_stopped
from pinky_console.kit import loop, toast
from pinky_console.preferences import Preferences

Screen = Literal["home", "add_phone", "connect_agent", "activity", "flows", "settings"]


@frozen
class Place:
    screen: Screen
    details: Mapping[str, Any] = field(factory=dict)


class Console:
    def __init__(self, desk: Desk, quit: Callable[[], object]) -> None:
        self.desk = desk
        self.quit = quit
        self.on_close_request: Callable[[], object] = quit
        self.preferences = Preferences(desk.home.path / "console.json", self.changed)
        self.place = Place("home")
        self._chosen: str | None = None
        self._watchers: list[Callable[[State], object]] = []

    @property
    def selected(self) -> str | None:
        """The id of the phone in the middle, or None for all of them."""
        state = self.desk.state
        if len(state.phones) == 1:
            return str(state.phones[0]["id"])
        return self._chosen if state.phone(self._chosen) else None

    def select(self, device: str | None) -> None:
        self._chosen = device
        self.go("home")

    def go(self, screen: Screen, **details: object) -> None:
        """The details are passed to the screen's entry."""
        self.place = Place(screen, details)
        self.changed()

    def watch(self, callback: Callable[[State], object]) -> Callable[[], None]:
        """As the desk's, but also after the place, the selection or a preference changes."""
        self._watchers.append(callback)
        unwatch = self.desk.watch(callback)

        def stop() -> None:
            unwatch()
            with suppress(ValueError):
                self._watchers.remove(callback)

        return stop

    def changed(self) -> None:
        for watcher in list(self._watchers):
            if watcher in self._watchers:
                loop.guarded(lambda: watcher(self.desk.state))  # noqa: B023

    async def stop(self, device: str) -> None:
        _tell_stopped(await self.desk.call("tasks.stop", device=device))

    async def stop_all(self) -> None:
        _tell_stopped(await self.desk.call("tasks.stop_all"))


def _tell_stopped(result: Mapping[str, int]) -> None:
    toast(tasks_stopped(result["stopped"]))
