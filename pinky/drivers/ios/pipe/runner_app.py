"""What both ends of the pipe know of the app that hosts WebDriverAgent."""

import re

from pinky.drivers.ios.attaching import advice
from pinky.model.errors import Refusal, Status

_CAUSES = (
    (r"\blocked\b|not, or could not be, unlocked", Status.DEVICE_LOCKED, advice.LOCKED),
    (r"code signature|explicitly trusted", Status.DEVICE_NEEDS_SETUP, advice.UNTRUSTED_RUNNER),
    (r"unknown to FrontBoard", Status.DEVICE_NEEDS_SETUP, advice.NO_RUNNER),
    (r"UI testing|automation mode", Status.DEVICE_NEEDS_SETUP, advice.UI_AUTOMATION),
)


def is_runner(bundle_id: str, executable: str = "") -> bool:
    """Signing it often changes its bundle id, but never its executable's name."""
    return executable == "WebDriverAgentRunner-Runner" or (
        bundle_id.endswith(".xctrunner") and "webdriveragent" in bundle_id.lower()
    )


def explain_failure(complaint: str) -> Refusal:
    """Why it ended, from what iOS said."""
    for pattern, status, why in _CAUSES:
        if re.search(pattern, complaint, re.IGNORECASE):
            return Refusal(status, why)
    return Refusal(Status.DEVICE_OFFLINE, advice.RUNNER_ENDED)
