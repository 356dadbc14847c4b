"""Puts the companion's package on a phone, and takes it off."""

import hashlib
import re
import secrets
import shlex
from functools import cache
from importlib.resources import files

from pinky.drivers.android.adb.client import Cause, CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.companion.errors import Unavailable
from pinky.drivers.android.output.install_failures import FAILURE_CODE
from pinky.drivers.android.settings.restoring import Restorer

PACKAGE = "app.pinky.companion"

# What is installed has another signer, or is newer.
_IN_THE_WAY = {"UPDATE_INCOMPATIBLE", "INCONSISTENT_CERTIFICATES", "VERSION_DOWNGRADE"}
_CONFIRM = "Unlock the phone, try again, and confirm any prompt that it shows."
_FIXES = {
    "USER_RESTRICTED": (
        "On Xiaomi, Redmi and POCO phones, turn on “Install via USB” in Developer options. "
        f"On a work phone, ask its administrator. {_CONFIRM}"
    ),
    "VERIFICATION_FAILURE": "Turn off “Verify apps over USB” in Developer options.",
    "VERIFICATION_TIMEOUT": "Turn off “Verify apps over USB” in Developer options.",
    "INSUFFICIENT_STORAGE": "Free some of its storage.",
    "OLDER_SDK": "Update its Android.",
}


@cache
def bundled_package() -> bytes:
    try:
        return files(__package__).joinpath("companion.apk").read_bytes()
    except OSError:
        raise Unavailable("This copy of Pinky lacks companion.apk. Install Pinky again.") from None


def temporary_path() -> str:
    return f"/data/local/tmp/pinky-companion-{secrets.token_hex(8)}.apk"


async def install(shell: Shell, restorer: Restorer, package: bytes) -> None:
    """Returns only when exactly `package` is installed: any app can take its name."""
    if await _is_installed(shell, package):
        return
    path = temporary_path()
    await restorer.will_create(path)
    try:
        await shell.push(package, path)
        failure = await _change(shell, f"install -r {path}")
        if failure in _IN_THE_WAY:
            await uninstall(shell)
            failure = await _change(shell, f"install -r {path}")
    finally:
        await restorer.restore(path)
    if failure:
        raise Unavailable(
            f"The phone refused to install the companion ({failure}). "
            f"{_FIXES.get(failure, _CONFIRM)}"
        )
    if not await _is_installed(shell, package):
        raise Unavailable(
            f"The app that the phone has as {PACKAGE} is not the one that Pinky installed. "
            "Uninstall it on the phone, or run the companion from the shell."
        )


async def uninstall(shell: Shell) -> None:
    failure = await _change(shell, f"uninstall {PACKAGE}")
    if failure and await _installed_files(shell):
        raise Unavailable(
            f"The phone refused to remove {PACKAGE} ({failure}). Uninstall it in Settings."
        )


async def _change(shell: Shell, arguments: str) -> str:
    """Why the package manager refused, or nothing."""
    try:
        output = await shell.run_once(f"pm {arguments}")
    except CommandFailed as failure:
        if failure.cause is not Cause.OVERDUE:
            raise
        return "no answer"  # Several vendors ask the owner first.
    if re.search(r"^Success\b", output.all_text, re.MULTILINE):
        return ""
    if code := FAILURE_CODE.search(output.all_text):
        return code[1]
    return "USER_RESTRICTED" if "SecurityException" in output.all_text else "no reason given"


async def _is_installed(shell: Shell, package: bytes) -> bool:
    paths = await _installed_files(shell)
    if len(paths) != 1:  # A split could add code of its own.
        return False
    output = await shell.query(f"sha256sum {shlex.quote(paths[0])}")
    return output.text.split()[:1] == [hashlib.sha256(package).hexdigest()]


async def _installed_files(shell: Shell) -> list[str]:
    output = await shell.query(f"pm path {PACKAGE}")
    return re.findall(r"^package:(/.*\S)", output.text, re.MULTILINE)
