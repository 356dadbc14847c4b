"""Why the package manager refused (PackageManager.java), and what to do about it."""

import re

from pinky.model.errors import Refusal, Status
from pinky.screen import quote

FAILURE_CODE = re.compile(r"\b(?:INSTALL|DELETE)_(?:PARSE_)?FAILED_([A-Z0-9_]{1,60})")
_SETUP, _NEVER, _FILE = Status.DEVICE_NEEDS_SETUP, Status.UNSUPPORTED, Status.INVALID_ARGUMENTS
_CONFIRM = "Ask the person to unlock the phone, and to confirm any prompt that it shows."
_VERIFY = "The phone's app check refused it or did not finish. Ask the person to look at the phone."
_LOSES_DATA = "or uninstall the app first, which deletes its data."
_SIGN = "Sign every file with one key, with apksigner, and change nothing afterwards."
_CLASH = "Another installed app declares the same name. Rename it in this one's manifest."
_BUILD = "Build the app again, and upload all of its files."
_FIXES = {
    "USER_RESTRICTED": (
        _SETUP,
        "On Xiaomi, Redmi and POCO phones, the person turns on “Install via USB” in Developer "
        f"options. A work phone may forbid it. {_CONFIRM}",
    ),
    "ABORTED": (_SETUP, _CONFIRM),
    "VERIFICATION_FAILURE": (_SETUP, _VERIFY),
    "VERIFICATION_TIMEOUT": (_SETUP, _VERIFY),
    "INSUFFICIENT_STORAGE": (_SETUP, "Ask the person to free some of the phone's storage."),
    "DEVICE_POLICY_MANAGER": (_SETUP, "It is a device admin app. The person turns that off first."),
    "OWNER_BLOCKED": (_NEVER, "The phone's administrator does not allow it."),
    "OLDER_SDK": (_NEVER, "It needs a newer Android. Build it with a lower minSdk."),
    "DEPRECATED_SDK_VERSION": (_NEVER, "It is too old for this Android. Raise its targetSdk."),
    "NO_MATCHING_ABIS": (_NEVER, "It has no code for this phone's processor. Build it for that."),
    "MISSING_SHARED_LIBRARY": (_NEVER, "It needs a library that this phone lacks."),
    "MISSING_FEATURE": (_NEVER, "It needs a feature that this phone lacks."),
    "UPDATE_INCOMPATIBLE": (_FILE, f"Sign it with the installed app's key, {_LOSES_DATA}"),
    "VERSION_DOWNGRADE": (_FILE, f"Give it a higher versionCode, {_LOSES_DATA}"),
    "MISSING_SPLIT": (_FILE, "Give the base APK and every split that it needs in paths."),
    "NO_CERTIFICATES": (_FILE, _SIGN),
    "INCONSISTENT_CERTIFICATES": (_FILE, _SIGN),
    "CONFLICTING_PROVIDER": (_FILE, _CLASH),
    "DUPLICATE_PERMISSION": (_FILE, _CLASH),
}


def refusal_in(output: str) -> Refusal | None:
    """None if it says Success."""
    if found := FAILURE_CODE.search(output):
        usual = (_SETUP, _CONFIRM) if found[0].startswith("DELETE") else (_FILE, _BUILD)
        status, fix = _FIXES.get(found[1], usual)
        said = output[found.end() :].partition("\n")[0].strip(":] \r")[:200]
        detail = f" {quote(said)}" if said else ""
        return Refusal(status, f"Android refused with {found[0]}{detail}. {fix}")
    if re.search(r"^Success\b", output, re.MULTILINE):
        return None
    for sign, code in (
        ("not enough space", "INSUFFICIENT_STORAGE"),
        ("SecurityException", "USER_RESTRICTED"),
    ):
        if sign in output:
            return Refusal(_SETUP, f"Android refused. {_FIXES[code][1]}")
    return Refusal(
        Status.UNCERTAIN,
        f"Android answered only {quote(output.strip()[:200])}. See what phone_apps lists.",
    )
