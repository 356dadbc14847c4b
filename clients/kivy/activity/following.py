"""Keeps what was fetched from the gateway up to date while it shows."""

from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar, Unpack

from pinky.client.person.desk import Desk, State, Values
from pinky_console.kit import Box, Child, Loaded, loop

T = TypeVar("T")

_LEAST_REST_SECONDS = 0.3
_REST_FACTOR = 2  # A slow network is asked less often.
_FOLLOW_UP_SECONDS = 1.5  # A record may be stored just after the news of it.
_QUIET_SECONDS = 10  # No event tells of a file that was sent, or of midnight.


class Following(Loaded[T]):
    """Fetches again, one at a time, after a wipe, a new status or a step that `concerns` it."""

    def __init__(
        self,
        desk: Desk,
        fetch: Callable[[], Awaitable[T]],
        build: Callable[[T], Child],
        *,
        concerns: Callable[[Values], object] = lambda news: False,
        gap: float = 8,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(lambda: self._paced(fetch), build, gap=gap, **box)
        self._concerns = concerns
        self._status = desk.state.status
        self._fetching = 0
        self._owed: list[float] = []  # The pauses before the next fetches.
        self._resting = False
        self._cancel: Callable[[], None] = lambda: None
        self.while_mounted(lambda: desk.watch(self._watch))
        self.while_mounted(lambda: desk.listen("step.changed", self._step_changed))
        self.while_mounted(lambda: desk.listen("history.wiped", lambda _: self._hear()))
        self.while_mounted(lambda: desk.listen("history.changed", lambda _: self._hear()))
        self.while_mounted(lambda: lambda: self._cancel())

    def _watch(self, state: State) -> None:
        if state.status != self._status:
            self._status = state.status
            self._hear()

    def _step_changed(self, news: Values) -> None:
        if self._concerns(news):
            self._hear()

    def _hear(self) -> None:
        if self._fetching or self._resting:
            self._owed = [_LEAST_REST_SECONDS] * bool(self._fetching) + [_FOLLOW_UP_SECONDS]
        else:
            self._owed = [_LEAST_REST_SECONDS, _FOLLOW_UP_SECONDS]
            self._plan(0)

    async def _paced(self, fetch: Callable[[], Awaitable[T]]) -> T:
        self._cancel()
        self._fetching += 1
        began = monotonic()
        try:
            return await fetch()
        finally:
            self._fetching -= 1
            self._plan(_REST_FACTOR * (monotonic() - began))

    def _plan(self, rest: float) -> None:
        self._cancel()
        pause = self._owed.pop(0) if self._owed else _QUIET_SECONDS
        self._resting = pause == _LEAST_REST_SECONDS
        if self.mounted:
            self._cancel = loop.later(max(pause, rest), self.reload)
