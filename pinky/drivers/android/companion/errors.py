"""How the companion fails. No message holds text from the screen, or text that was typed."""

from pinky.drivers.android.attaching.advice import AUTOMATION_HELD
from pinky.model.errors import PinkyError


class Busy(PinkyError):
    def __init__(self) -> None:
        super().__init__(AUTOMATION_HELD)


class Unavailable(PinkyError):
    """It would not start, or could not be installed or removed."""


class Declined(PinkyError):
    """It answered with an error. Every code but `failed` promises that nothing was changed."""

    def __init__(self, code: str) -> None:
        super().__init__(f"The companion declined the request ({code}).")
        self.code = code


class Lost(PinkyError):
    """It is no longer running. Unless the request was `sent`, the phone never saw it."""

    def __init__(self, sent: bool, message: str) -> None:
        super().__init__(message)
        self.sent = sent
