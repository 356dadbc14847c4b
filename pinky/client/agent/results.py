"""What a call gives back, and an exception for each thing that a script would do about it."""

import re
from collections.abc import Callable, Mapping

from attrs import field, frozen

from pinky.model.errors import PinkyError, Status


@frozen
class Result:
    text: str  # As any agent reads it.
    screenshot: bytes | None = field(default=None, repr=False)  # A JPEG.

    @property
    def status(self) -> str:
        """Text and not an enum, since a newer gateway may know more of them."""
        return self.text.partition(" ")[0]


class Unreachable(PinkyError):
    """The gateway gave no answer, and the phone was not touched."""


class NotSettled(PinkyError):
    """Any other result than `settled`. Raised as it is when the call itself is at fault."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)  # So that it can be pickled.
        self.result = result

    def __str__(self) -> str:
        return self.result.text


class Uncertain(NotSettled):
    """It may have happened. Look at the screen, and never repeat it blindly."""


class Blocked(NotSettled):
    """A rule or the agent's scope forbids it."""


class Denied(NotSettled):
    """The person said no, or did not answer."""


class Stale(NotSettled):
    """The screen changed first, so the step was not taken. Decide again."""


class NeedsPerson(NotSettled):
    """The phone is taken over, paused, locked or not set up. `handoff` waits for it."""


class TaskEnded(NotSettled):
    """The person stopped the task, or it is over for another reason."""


class Unavailable(NotSettled):
    """The phone is offline, unreadable or held by another task. It may be back later."""


class NotFound(NotSettled):
    """The element, app, text or file is not there."""


class Ambiguous(NotSettled):
    """Several elements have the label. Nothing was sent."""


class Pending(NotSettled):
    """The call is not over. `resume()` waits on, and gives what the call would have."""

    def __init__(self, result: Result, resume: Callable[[], Result]) -> None:
        super().__init__(result)
        self.resume = resume


FAILURES: Mapping[str, type[NotSettled]] = {
    Status.UNCERTAIN: Uncertain,
    Status.BLOCKED_BY_POLICY: Blocked,
    Status.SCOPE_DENIED: Blocked,
    Status.APPROVAL_DENIED: Denied,
    Status.APPROVAL_PENDING: Pending,
    Status.STALE: Stale,
    Status.USER_TOOK_OVER: NeedsPerson,
    Status.PAUSED: NeedsPerson,
    Status.DEVICE_LOCKED: NeedsPerson,
    Status.DEVICE_NEEDS_SETUP: NeedsPerson,
    Status.STOPPED: TaskEnded,
    Status.NOT_CONNECTED: TaskEnded,
    Status.DEVICE_OFFLINE: Unavailable,
    Status.DEVICE_PAUSED: Unavailable,
    Status.DEVICE_BUSY: Unavailable,
    Status.LEASE_HELD: Unavailable,
    Status.SCREEN_UNREADABLE: Unavailable,
    Status.NOT_FOUND: NotFound,
}


def failure(result: Result) -> NotSettled:
    return FAILURES.get(result.status, NotSettled)(result)


def approval_id(result: Result) -> str | None:
    """What resumes a pending call. An id that belongs to an earlier call does not."""
    match = re.match(
        r"approval_pending approval_id: (\w+).*(?:\n(?!This call did nothing)|\Z)", result.text
    )
    return match[1] if match else None


def task_handle(connected: Result) -> str | None:
    match = re.search(r"^handle: (\w+)", connected.text, re.MULTILINE)
    return match[1] if match else None
