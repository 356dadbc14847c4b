"""The things on a phone that have one value, which the shell can read and write."""

import re
import shlex
from typing import Protocol

from attrs import frozen

from pinky.drivers.android.adb.shell import Shell
from pinky.model.errors import PinkyError

UNSET = "null"


class SettingRefused(PinkyError):
    pass


class Knob(Protocol):
    async def get(self, shell: Shell) -> str: ...

    async def put(self, shell: Shell, value: str) -> None: ...


@frozen
class Setting:
    name: str  # With its namespace, such as "global zen_mode".

    async def get(self, shell: Shell) -> str:
        output = await shell.query(f"settings get {self.name}")
        lines = output.text.splitlines()
        # It can fail with 0, and an error taken for an empty list would turn TalkBack off.
        if output.status != 0 or len(lines) != 1 or lines[0].startswith("Error "):
            raise SettingRefused(f"The phone does not give its setting {self.name}. Restart it.")
        return lines[0]

    async def put(self, shell: Shell, value: str) -> None:
        if value == UNSET:
            await change(shell, f"settings delete {self.name}")
        else:
            await change(shell, f"settings put {self.name} {shlex.quote(value)}")


class NightMode:
    """UiModeManagerService.java. Besides yes and no, it has several names for a schedule."""

    async def get(self, shell: Shell) -> str:
        output = await shell.query("cmd uimode night")
        found = re.match(r"Night mode: (\w+)", output.text)
        if not found or found[1] == "unknown":  # That could not be put back.
            raise SettingRefused("This phone does not let adb set its appearance.")
        return found[1]

    async def put(self, shell: Shell, value: str) -> None:
        await change(shell, f"cmd uimode night {shlex.quote(value)}")


@frozen
class AppLocales:
    """LocaleManagerShellCommand.java. Tags with commas between them, or none for the phone's."""

    package: str

    async def get(self, shell: Shell) -> str:
        output = await shell.query(f"cmd locale get-app-locales {shlex.quote(self.package)}")
        if output.text.startswith("Unknown package"):  # Its locales went with it.
            return ""
        if not (found := re.match(r"Locales for \S+ for user \d+ are \[(.*)\]", output.text)):
            raise SettingRefused(
                "This phone cannot set one app's language. That takes Android 13 or later."
            )
        return found[1]

    async def put(self, shell: Shell, value: str) -> None:
        locales = f" --locales {shlex.quote(value)}" if value else ""
        await change(shell, f"cmd locale set-app-locales {shlex.quote(self.package)}{locales}")


def knob_named(name: str) -> Knob:
    """By `night`, by `locales PACKAGE`, or by the name of a setting."""
    if name == "night":
        return NightMode()
    kind, _, package = name.partition(" ")
    return AppLocales(package) if kind == "locales" else Setting(name)


async def change(shell: Shell, line: str) -> None:
    output = await shell.run_once(line)
    if output.status != 0 or "Exception" in output.all_text:
        raise SettingRefused(
            "The phone does not let adb change settings. On Xiaomi, Redmi and POCO phones, "
            "turn on “USB debugging (Security settings)”. On OPPO, realme and OnePlus phones, "
            "turn on “Disable permission monitoring”. Both are in Developer options."
        )
