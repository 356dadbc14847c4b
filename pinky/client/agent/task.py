"""One task of a script: its calls, the screen that they leave, and how it ends."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pinky.client.agent.calls import AgentConnection, Arguments
from pinky.client.agent.results import (
    Ambiguous,
    Denied,
    NotFound,
    NotSettled,
    Pending,
    Result,
    TaskEnded,
    approval_id,
    failure,
    task_handle,
)
from pinky.client.agent.screen import Element, Screen, follow
from pinky.model.errors import PinkyError, Status

# With these the task has begun all the same, so that it can wait for the person.
_BEGUN = (Status.SETTLED, Status.DEVICE_LOCKED, Status.USER_TOOK_OVER)
_HAS_THE_PHONE = "\nthis task has the phone "
_RELEASED = Result(f"{Status.NOT_CONNECTED} This task was released. Connect again for another.")

_log = logging.getLogger(__name__)


class Task:
    def __init__(self, connection: AgentConnection, names: Arguments, *, wait: bool) -> None:
        self.connection = connection
        self._names = names
        self._wait = wait
        self._screen: Screen | None = None
        self._released = False

    @classmethod
    @contextmanager
    def begin(
        cls, connection: AgentConnection, arguments: Arguments, *, wait: bool = True
    ) -> Iterator["Task"]:
        result = connection.call("phone_connect", arguments)
        names = {"device": arguments.get("device"), "handle": task_handle(result)}
        task = cls(connection, names, wait=wait)
        if result.status not in _BEGUN:
            # A place in a queue, or a phone whose app did not open, would hold up the next.
            if names["handle"] or _HAS_THE_PHONE in result.text:
                task._end("cancelled", None)
            raise failure(result)
        try:
            task._screen = follow(None, result.text)
            yield task
            task._end("done", None)  # If Ctrl+C cuts this short, it is sent again below.
        except BaseException as error:
            task._end(*_ending(error))
            raise

    @property
    def names(self) -> Arguments:
        """What tells the gateway which task is meant."""
        if self._released:  # The same names could by now mean the agent's next task.
            raise TaskEnded(_RELEASED)
        return self._names

    @property
    def screen(self) -> Screen:
        if self._screen is None:
            self.call("phone_observe", {})
        if self._screen is None:
            raise PinkyError("The gateway's screen format is unknown here. Update this Pinky.")
        return self._screen

    def find(self, label: str, role: str | None = None) -> Element:
        """A screen changes by itself too, so a label that is missing earns one fresh look."""
        if self._screen:
            try:
                return self._screen.find(label, role=role)
            except NotFound:
                self._screen = None
        return self.screen.find(label, role=role)

    def find_picker(self, label: str) -> Element:
        """A picker often has the same label as the caption above it."""
        try:
            return self.find(label, None)
        except Ambiguous:
            if len(found := self.screen.find_all(label)) == 2 and found[0].role == "text":
                return found[1]
            raise

    def call(self, tool: str, arguments: Arguments) -> Result:
        # Any way out but a result may have missed a change, and a diff would then mislead.
        before, self._screen = self._screen, None
        result = self.connection.call(tool, {**arguments, **self.names}, wait=self._wait)
        if result.status == Status.APPROVAL_PENDING:
            again = {**arguments, "approval_id": approval_id(result)}
            raise Pending(result, partial(self._resume, tool, again))
        self._screen = follow(before, result.text)
        if result.status != Status.SETTLED:
            raise failure(result)
        return result

    def release(
        self, outcome: str | None, summary: str | None, report: str | None = None
    ) -> Result:
        given = {"outcome": outcome, "summary": summary, "report": report}
        result = self.call("phone_release", given)
        self._released = True
        return result

    def _resume(self, tool: str, arguments: Arguments) -> Result:
        try:
            return self.call(tool, arguments)
        finally:
            self._screen = None  # The result may be a stored one, of an older screen.

    def _end(self, outcome: str, summary: str | None) -> None:
        """Raising would hide the script's own error, or make finished work look failed."""
        try:
            self.release(outcome, summary)
        except TaskEnded:
            pass
        except PinkyError as error:
            _log.warning("The phone was not released, and is held until its task idles: %s", error)
        self._released = True


def _ending(error: BaseException) -> tuple[str, str | None]:
    """An error's message may hold anything, so the history gets only its kind."""
    if isinstance(error, SystemExit) and not error.code:
        return "done", None
    cancelled = isinstance(error, KeyboardInterrupt | GeneratorExit | Denied)
    kind = error.result.status if isinstance(error, NotSettled) else type(error).__name__
    return "cancelled" if cancelled else "failed", f"The script ended with {kind}."
