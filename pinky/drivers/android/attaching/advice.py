"""What to tell a person about a phone that Pinky cannot use."""

from pinky.model.phones import PhoneState

OFFLINE = (
    "adb has lost touch with the phone. Plug its cable in again; over Wi-Fi, wake it "
    "and check that Wireless debugging is on."
)
SILENT = (
    "The phone is connected but does not answer. Wait if it is starting up; otherwise plug "
    "it in again, and check that it runs Android 8 or later."
)
TOO_OLD = "The phone's Android is too old. Update it to Android 8 or later."
AUTOMATION_HELD = (
    "Another tool holds the phone's UI automation, such as Appium, Maestro, uiautomator2 or a "
    "running test. Stop that tool, or restart the phone."
)
NO_WINDOW = (
    "Android had no window to describe: the screen is off or between two apps. "
    "Wake the phone, or try again."
)
NO_APPS = "The phone listed no apps. Wait if it is starting up, then unlock it."
LOOK_FIRST = "Look at the screen before trying again."
INPUT_DENIED = (
    "The phone does not let adb touch or type. On Xiaomi, Redmi and POCO phones, turn on "
    "“USB debugging (Security settings)” in Developer options, then restart the phone."
)
_UNAUTHORIZED = (
    "The phone has not allowed this computer. Unlock it, and in the “Allow USB debugging?” "
    "prompt tick “Always allow from this computer” and tap Allow. If there is no prompt, "
    "plug it in again."
)
_NO_PERMISSIONS = (
    "This user may not open the phone's USB port. Install Android's udev rules (on Debian, "
    "android-sdk-platform-tools-common), add the user to the plugdev group, run "
    "`adb kill-server`, and plug the phone in again."
)
_DETACHED = "adb was told to let go of the phone. Run `adb attach`."


def for_state(adb_state: str) -> tuple[PhoneState, str]:
    """The state and the advice for any of adb's states but "device"."""
    if adb_state == "unauthorized":
        return PhoneState.NEEDS_SETUP, _UNAUTHORIZED
    if adb_state.startswith("no permissions"):
        return PhoneState.NEEDS_SETUP, _NO_PERMISSIONS
    if adb_state == "detached":
        return PhoneState.NEEDS_SETUP, _DETACHED
    if adb_state in {"bootloader", "recovery", "rescue", "sideload"}:
        return PhoneState.NEEDS_SETUP, f"The phone is in {adb_state} mode. Restart it into Android."
    return PhoneState.OFFLINE, OFFLINE
