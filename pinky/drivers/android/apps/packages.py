"""Installs, uninstalls and stops apps. A `Packages`."""

import re
import secrets
import shlex
from collections.abc import Sequence

from pinky.drivers.android.adb.client import CommandFailed, Output
from pinky.drivers.android.apk.builds import read_build
from pinky.drivers.android.apps.names import Labels
from pinky.drivers.android.apps.staging import staged
from pinky.drivers.android.attaching.advice import NO_APPS
from pinky.drivers.android.gear import Gear
from pinky.drivers.android.output.install_failures import refusal_in
from pinky.drivers.android.output.packages import parse_ids
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.settings.knobs import Setting, SettingRefused
from pinky.model.errors import Refusal, Status
from pinky.model.files import Build, Sealed
from pinky.model.phones import App
from pinky.screen import quote

_PINKY = re.compile(r"app\.pinky(\..*)?|pinky( companion)?", re.IGNORECASE)
# Android drops a force-stopped app from these settings, and never puts it back.
_LOST_BY_STOPPING = {
    "secure enabled_accessibility_services": "an accessibility service that is on",
    "secure default_input_method": "the keyboard in use",
}
_CHECKS_THE_ID = 28  # Android 8 knows no `--pkg`.
_TAKES_SPLITS = 30  # From Android 11, `pm install` takes several files.
_READING_SECONDS = 60
_INSTALLING_SECONDS = 180  # Android compiles the app, and some phones ask their owner first.


class AndroidPackages:
    cautions = ("This holds for every user of the phone, and for a work profile too.",)

    def __init__(self, gear: Gear, plain: PlainDriver) -> None:
        self._gear = gear
        self._plain = plain

    async def inspect(self, files: Sequence[Sealed]) -> Build:
        build = await self._gear.jobs.run(lambda _: read_build(files), _READING_SECONDS)
        if len(files) > 1 and self._gear.sdk < _TAKES_SPLITS:
            message = "Split APKs take Android 11 or later. Build one universal APK."
            raise Refusal(Status.UNSUPPORTED, message)
        return build

    async def find(self, app_id: str) -> App | None:
        return Labels().app(app_id) if app_id in await self._listed() else None

    async def is_system(self, app: App) -> bool:
        return app.id in await self._listed("-s", "-u")  # With those that its owner has hidden.

    def is_pinky(self, app: App) -> bool:
        return bool(_PINKY.fullmatch(app.id) or _PINKY.fullmatch(app.name))

    async def install(self, app: App, files: Sequence[Sealed]) -> None:
        """With `--pkg`, Android refuses a file in which it reads another id than Pinky did."""
        paths = {f"/data/local/tmp/pinky-app-{secrets.token_hex(8)}.apk": file for file in files}
        check = ["--pkg", app.id] if self._gear.sdk >= _CHECKS_THE_ID else []
        command = ["pm", "install", "-r", "-t", *check, *paths]
        with self._plain.reaching_the_phone():
            async with staged(self._gear, paths):
                output = await self._change(command, _INSTALLING_SECONDS)
        if refusal := refusal_in(output.all_text):
            raise refusal

    async def uninstall(self, app: App) -> None:
        output = await self._change(["pm", "uninstall", app.id])
        if refusal := refusal_in(output.all_text):
            raise refusal

    async def stop(self, app: App) -> None:
        for setting, role in _LOST_BY_STOPPING.items():
            if app.id in await self._named_in(setting):
                raise Refusal(
                    Status.UNSUPPORTED,
                    f"{quote(app.name)} provides {role}, which stopping it would turn off. "
                    "Ask the person to close it.",
                )
        output = await self._change(["am", "force-stop", app.id])
        if output.status != 0 or "Exception" in output.all_text:
            message = f"Android would not stop {quote(app.name)}. Ask the person to close it."
            raise Refusal(Status.UNSUPPORTED, message)

    async def _named_in(self, setting: str) -> set[str]:
        try:
            with self._plain.reaching_the_phone():
                components = await Setting(setting).get(self._gear.shell)
        except SettingRefused as refused:
            raise Refusal(Status.DEVICE_NEEDS_SETUP, str(refused)) from None
        return {each.partition("/")[0] for each in components.split(":")}

    async def _listed(self, *options: str) -> set[str]:
        command = shlex.join(["pm", "list", "packages", *options])
        ids = parse_ids(await self._plain.ask(command))
        if "android" not in ids:
            # Android 13 lists every user's apps, and fails at one that is closed to the shell,
            # such as Samsung's Secure Folder or some work profiles.
            user = await self._plain.current_user()
            ids = parse_ids(await self._plain.ask(f"{command} --user {user}"))
        if "android" not in ids:  # An error must not pass for a phone without system apps.
            raise Refusal(Status.DEVICE_OFFLINE, NO_APPS)
        return set(ids)

    async def _change(self, command: list[str], extra_seconds: float = 0) -> Output:
        with self._plain.reaching_the_phone():
            try:
                line = shlex.join(command)
                return await self._gear.shell.run_once(line, extra_seconds=extra_seconds)
            except CommandFailed as failure:
                if not failure.sent:
                    raise
        raise Refusal(
            Status.UNCERTAIN,
            "The phone took the command but gave no answer. It may be showing its owner a "
            "prompt. Observe, and see what phone_apps lists, before trying again.",
        )
