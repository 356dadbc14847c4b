"""Notices a person's hand on the glass. Injected input never passes the devices read here."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.output import getevent
from pinky.drivers.backoff import Backoff
from pinky.drivers.tasks import start
from pinky.gateway.signals import cancel

_BETWEEN_CALLS = 0.25
_TRIAL = 0.5  # A reader that lives this long has opened its device.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.5, 30.0
_INSTEAD = "Take over from a client before you use the phone."
_DENIED = f"The phone does not let adb read its touchscreen. {_INSTEAD}"
_NONE = f"The phone lists no touchscreen. {_INSTEAD}"
_ENDED = f"The phone ended the program that reads its touchscreen. {_INSTEAD}"
_UNREACHABLE = (
    "The phone's touchscreen cannot be read without a connection. Check its cable or Wi-Fi."
)


class Touches:
    def __init__(
        self, clock: Any, shell: Shell, on_touch: Callable[[], None], on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called when `problem` has changed."""
        self.problem = ""  # Why touches go unnoticed, as last seen.
        self._clock = clock
        self._shell = shell
        self._on_touch = on_touch
        self._on_change = on_change
        self._work: Deferred[None] | None = None
        self._told_at = -math.inf
        self._followed: list[getevent.Contacts] = []

    @property
    def finger_down(self) -> bool:
        return any(each.down for each in self._followed)

    def start(self) -> None:
        if self._work is None:
            self._work = start(self._keep_following())

    def stop(self) -> None:
        if work := self._work:
            self._work = None
            work.cancel()

    async def probe(self) -> str:
        """The problem as it is now, or nothing."""
        return await self._follow(lambda: None, None)

    async def _keep_following(self) -> None:
        backoff = Backoff(_SHORTEST_PAUSE, _LONGEST_PAUSE)
        while True:
            began = self._clock.seconds()
            problem = await self._follow(self._touched, partial(self._report, ""))
            backoff.worked_for(self._clock.seconds() - began)
            # Not from within this coroutine, which a listener could then not stop.
            telling = self._clock.callLater(0, self._report, problem)
            try:
                await deferLater(self._clock, backoff.next_pause())
            finally:
                cancel(telling)

    async def _follow(
        self, on_touch: Callable[[], None], on_working: Callable[[], None] | None
    ) -> str:
        """Returns why it ended. Without `on_working`, it ends as soon as it works."""
        ended: Deferred[str] = Deferred()

        def end(why: str) -> None:
            if not ended.called:
                ended.callback(why)

        def read(contacts: getevent.Contacts, line: str) -> None:
            if contacts.feed(line) and not ended.called:
                on_touch()
            elif line.startswith("could not open"):
                end(_DENIED)

        with ExitStack() as cleanup:
            cleanup.callback(end, "")
            try:
                listing = (await self._shell.query(getevent.LIST_COMMAND)).all_text
                if not (screens := getevent.parse_touchscreens(listing)):
                    return _DENIED if "Permission denied" in listing else _NONE
                for screen in screens:
                    self._followed.append(contacts := getevent.Contacts(screen))
                    cleanup.callback(self._followed.remove, contacts)
                    program = await self._shell.spawn(
                        screen.command,
                        partial(read, contacts),
                        lambda status: end(_UNREACHABLE if status is None else _ENDED),
                        terminal=True,
                    )
                    cleanup.callback(program.hang_up)
            except CommandFailed:
                return _UNREACHABLE
            trial = self._clock.callLater(_TRIAL, on_working or partial(end, ""))
            cleanup.callback(cancel, trial)
            return await ended

    def _touched(self) -> None:
        now = self._clock.seconds()
        if not 0 <= now - self._told_at < _BETWEEN_CALLS:  # The clock can be set back.
            self._told_at = now
            self._on_touch()

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self._on_change()
