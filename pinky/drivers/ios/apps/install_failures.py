"""Why iOS's installer refused, and what to do about it."""

from pinky.model.errors import Refusal, Status
from pinky.screen import quote

_SETUP, _NEVER, _FILE = Status.DEVICE_NEEDS_SETUP, Status.UNSUPPORTED, Status.INVALID_ARGUMENTS
_SCREEN_TIME = "Screen Time or the phone's administrator forbids it. Ask the person."
_FIXES = {
    "ApplicationVerificationFailed": (
        _FILE,
        "Sign it with a profile that lists this iPhone and has not expired, and change nothing "
        "afterwards. A free Apple account can have three apps on a phone.",
    ),
    "MismatchedApplicationIdentifierEntitlement": (
        _FILE,
        "Sign it with the installed app's team, or uninstall that first, which deletes its data.",
    ),
    "DeviceOSVersionTooLow": (_NEVER, "It needs a newer iOS. Lower its deployment target."),
    "DeviceFamilyNotSupported": (_NEVER, "It is not built for iPhones."),
    "IncorrectArchitecture": (_NEVER, "It has no code for this phone. Build it for a device."),
    "InstallProhibited": (_SETUP, _SCREEN_TIME),
    "UninstallProhibited": (_SETUP, _SCREEN_TIME),
}
_UNKNOWN = Status.UNCERTAIN, "See what phone_apps lists before trying again."


def refusal_for(error: str) -> Refusal:
    status, fix = _FIXES.get(error, _UNKNOWN)
    return Refusal(status, f"iOS refused with {quote(error[:80])}. {fix}")
