"""What the window manager and the lock settings say of the lock screen."""

import re

from attrs import frozen

from pinky.drivers.android.output import windows
from pinky.model.tree import Tree
from pinky.screen.android import SYSTEM_UI

COMMAND = windows.COMMAND
KIND_COMMAND = "dumpsys lock_settings"

# By version and vendor. System UI's other windows, such as the power menu, also take keys.
_HOSTS = "NotificationShade|StatusBar|Keyguard|Bouncer"
_ENTRIES = (f"{SYSTEM_UI}:id/pinEntry", f"{SYSTEM_UI}:id/passwordEntry")
_POLICY = re.compile(r"KeyguardServiceDelegate$(.*?)(?=^WINDOW MANAGER |\Z)", re.M | re.S)
_MAIN_DISPLAY = re.compile(
    r"^ *Display: mDisplayId=0\b(.*?)(?=^ *Display: mDisplayId=|^WINDOW MANAGER |\Z)", re.M | re.S
)
_FOCUS = re.compile(r"^ *mCurrentFocus=(.*)", re.MULTILINE)
_HOST = re.compile(rf"Window\{{(\w+) u\d+ (?:{_HOSTS})\}}")
_USER = re.compile(r"^ *mCurrentUserId=(\d{1,10})\b", re.MULTILINE)


@frozen(kw_only=True)
class Keyguard:
    showing: bool
    asleep: bool
    occluded: bool  # An app shows over it, as a call or an alarm does.
    wants_sim_pin: bool
    user: int
    focus: str | None  # The id of its window, if that has the main display's focus.
    per_display: bool  # Each display has a focus of its own, as since Android 10.

    @property
    def takes_keys(self) -> bool:
        hindered = self.asleep or self.occluded or self.wants_sim_pin
        return self.showing and self.focus is not None and not hindered

    @property
    def unchanged_command(self) -> str:
        """Succeeds while it still shows and has the focus. It is far quicker than `COMMAND`."""
        return (
            "dumpsys window policy | grep -qE '^ *(mIsShowing|showing)=true' && "
            f"dumpsys window {'displays' if self.per_display else 'windows'} | "
            f"grep -qE '^ *mCurrentFocus=Window[{{]{self.focus} '"
        )


def parse_keyguard(output: str) -> Keyguard | None:
    """None unless the output describes both the display and the lock screen."""
    state, policy = windows.parse_windows(output), _POLICY.search(output)
    if state is None or policy is None:
        return None
    display = _MAIN_DISPLAY.search(output)
    own_focus = _FOCUS.search(display[1]) if display else None
    focus = own_focus or _FOCUS.search(output)
    host = _HOST.fullmatch(focus[1].strip()) if focus else None
    user = _USER.search(policy[1])
    return Keyguard(
        showing=state.keyguard,
        asleep=state.asleep,
        occluded=bool(re.search(r"^ *occluded=true", policy[1], re.MULTILINE)),
        wants_sim_pin="mSimSecure=true" in policy[1],
        user=int(user[1]) if user else 0,
        focus=host[1] if host and state.focused_package == SYSTEM_UI else None,
        per_display=own_focus is not None,
    )


def parse_kind(output: str, user: int) -> str:
    """Such as "pin", "password" or "pattern". Empty where Android does not say."""
    section = re.search(rf"^ *User {user}$(.*?)(?=^ *User \d|\Z)", output, re.M | re.S)
    kind = re.search(r"^ *CredentialType: (\w+)", section[1], re.MULTILINE) if section else None
    return kind[1].lower() if kind else ""


def is_pausing(pad: Tree | None) -> bool:
    """After too many wrong tries, `handleAttemptLockout` disables the field."""
    return any(it.identifier in _ENTRIES and not it.enabled for it in (pad.nodes if pad else ()))
