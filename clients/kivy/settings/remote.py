"""Reads and changes what the gateway holds, and keeps what is shown of it current."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from pinky.client.person.desk import State, Values
from pinky_console.console import Console
from pinky_console.kit import Child, Column, Live, Row, Spinner, View, banner, loop, run

T = TypeVar("T")
V = TypeVar("V", bound=View)

# No event tells of a change to agents, people, clients or credentials.
_POLL_SECONDS = 3
_SELDOM_POLL_SECONDS = 30


class Remote:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.desk = console.desk
        self.feeds: list[Feed] = []

    @property
    def me(self) -> Values:
        return self.desk.state.me or {}

    def may(self, right: str) -> bool:
        return self.desk.state.may(right)

    async def change(self, method: str, /, **params: object) -> Any:
        """Even a refusal may mean that what is shown is out of date."""
        try:
            return await self.desk.call(method, **params)
        finally:
            self.reload()

    def reload(self) -> None:
        for feed in list(self.feeds):
            feed.reload()


class Feed(Column):
    """Follows a method's result. `build` runs once; its parts each follow their own share.

    A `seldom` one is costly to call, or changes only when the gateway restarts.
    """

    def __init__(
        self, remote: Remote, method: str, build: Callable[["Feed"], Child], *, seldom: bool = False
    ) -> None:
        self._content = Column(Row(Spinner(size=22), justify="center", padding=16), gap=24)
        super().__init__(self._content)
        self.remote = remote
        self.value: Any = None
        self._method, self._build, self._seldom = method, build, seldom
        self._watchers: list[Callable[[State], object]] = []
        self._asking = self._outdated = self._failing = False
        self.while_mounted(self._follow)

    def watch(self, callback: Callable[[State], object]) -> Callable[[], None]:
        self._watchers.append(callback)
        callback(self.remote.desk.state)
        return lambda: self._watchers.remove(callback)

    def part(self, select: Callable[[Any], T], build: Callable[[T], Child]) -> View:
        return Live(self, lambda _: select(self.value), build)

    def bind_to(self, view: V, update: Callable[[Any], object]) -> V:
        """Call `update` with each value, for as long as `view` shows."""
        return view.while_mounted(lambda: self.watch(lambda _: update(self.value)))

    def reload(self) -> None:
        """One call at a time, however quickly the news comes."""
        self._outdated = self._asking
        if self.mounted and not self._asking:
            self._asking = True
            run(self._fetch, failed=self._failed, finished=self._answered)

    def _follow(self) -> Callable[[], None]:
        stops = ExitStack()
        self.remote.feeds.append(self)
        stops.callback(self.remote.feeds.remove, self)
        seconds = _SELDOM_POLL_SECONDS if self._seldom else _POLL_SECONDS
        stops.callback(loop.every(seconds, lambda: self.reload() if loop.visible else None))
        news = "history.wiped" if self._seldom else "status.changed"
        stops.callback(self.remote.desk.listen(news, lambda _: self.reload()))
        if self._seldom:
            stops.callback(loop.every(_POLL_SECONDS, self._retry))
        self.reload()
        return stops.close

    def _retry(self) -> None:
        if self._failing and loop.visible:
            self.reload()

    async def _fetch(self) -> None:
        latest = await self.remote.desk.call(self._method)
        self._failing = False
        if not self.mounted:
            return
        before, self.value = self.value, latest
        if before is None:
            self._content.show(self._build(self))
        elif before != latest:
            for watcher in list(self._watchers):
                if watcher in self._watchers:
                    watcher(self.remote.desk.state)
        self.show(self._content)

    def _failed(self, problem: str) -> None:
        self._failing = True
        trouble = banner(f"{problem} The console keeps trying.", "danger")
        self.show(trouble, self.value is not None and self._content)

    def _answered(self) -> None:
        self._asking = False
        if self._outdated:
            self.reload()
