"""Waiting for a person to put a phone down."""

from collections.abc import Awaitable, Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from pinky.gateway.signals import report
from pinky.model.errors import Refusal
from pinky.model.phones import Presence

LOOK_SECONDS = 2.0
READING_FACTOR = 3  # In an app of their own, a person who touches nothing may well be reading.


class Lull:
    """The quiet time counts from the first look that finds the phone idle after its last use."""

    def __init__(
        self,
        clock: IReactorTime,
        seconds: float,
        task_app: str | None,
        look: Callable[[], Awaitable[Presence]],
        put_down: Callable[[str], None],
    ) -> None:
        """`put_down` is given the app of their own that they left open, if any."""
        self._clock = clock
        self._seconds = seconds
        self._task_app = task_app
        self._look = look
        self._put_down = put_down
        self._since: float | None = None
        self._loop = LoopingCall(lambda: Deferred.fromCoroutine(self._check()))
        self._loop.clock = clock
        self._loop.start(min(LOOK_SECONDS, seconds / 3), now=False).addErrback(report)

    def stir(self) -> None:
        self._since = None

    def stop(self) -> None:
        if self._loop.running:
            self._loop.stop()

    async def _check(self) -> None:
        try:
            found = await self._look()
        except Refusal:  # A phone that does not answer has not been put down.
            self.stir()
            return
        now, app = self._clock.seconds(), found.app
        their_own = app is None or not (app.home or app.id == self._task_app)
        needed = self._seconds * (READING_FACTOR if their_own else 1)
        if found.in_use or found.locked:
            self.stir()
        elif self._since is None or now < self._since:  # The clock can be set back.
            self._since = now
        elif now - self._since >= needed and self._loop.running:
            self.stop()
            self._put_down(app.id if app and their_own else "")
