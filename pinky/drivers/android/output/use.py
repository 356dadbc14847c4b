"""Whether a phone that nobody touches is in use: on a call, or with its screen held on."""

import re

COMMAND = (
    "dumpsys telephony.registry | grep mCallState=; "
    "dumpsys audio | grep -E '^ *- (Actual mode|mode .internal.) = '; "
    "dumpsys power | grep mWakeLockSummary="
)

# Telephony lists each SIM. An app's own calls show only in the audio mode.
_CALL = re.compile(r"mCallState=[12]|= (?:MODE_)?(?:RINGTONE|IN_CALL|IN_COMMUNICATION)\b")
_WAKE_LOCKS = re.compile(r"mWakeLockSummary=0x([0-9a-f]+)")
# From PowerManagerService.java: bright, dim, and off only while it is held to an ear.
_SCREEN_LOCKS = 1 << 1 | 1 << 2 | 1 << 4


def parse_in_use(output: str) -> bool:
    held = (int(summary, 16) & _SCREEN_LOCKS for summary in _WAKE_LOCKS.findall(output))
    return bool(_CALL.search(output)) or any(held)
