"""What `uiautomator dump` prints. It exits with 0 on most failures."""

import re

from pinky.drivers.android.attaching.advice import NO_WINDOW
from pinky.model.errors import PinkyError

# Dumping to the terminal leaves no file, so an old one can never be read by mistake.
COMMAND = "uiautomator dump /dev/tty"

_KILLED = 128 + 9


class DumpFailed(PinkyError):
    pass


class AutomationHeld(Exception):
    """Android allows one automation client at a time, and kills a second one."""


def extract_xml(output: bytes, status: int) -> bytes:
    """Cut the XML out from between vendors' warnings and the closing remark."""
    if start := re.search(rb"<\?xml |<hierarchy\b", output):
        # What follows may be screen text, so it is never searched for error messages.
        end = re.search(rb"</hierarchy>|<hierarchy\b[^<>]*/>", output)
        if end is None:
            raise DumpFailed("The phone's description of the screen was cut short. Try again.")
        return output[start.start() : end.end()]
    if status == _KILLED or b"already registered" in output or output.strip() == b"Killed":
        raise AutomationHeld
    if b"could not get idle state" in output:
        raise DumpFailed(
            "The screen never stood still, so Android would not describe it. Pause any video, "
            "timer or animation, or use a screenshot."
        )
    if b"null root node" in output:
        raise DumpFailed(NO_WINDOW)
    raise DumpFailed(
        f"uiautomator described nothing (exit status {status}). Try again, and restart the "
        "phone if it keeps happening."
    )
