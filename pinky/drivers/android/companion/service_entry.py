"""Runs the companion as an installed accessibility service."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from twisted.internet.task import deferLater

from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.streams import NoSuchSocket
from pinky.drivers.android.companion.codec import Failed, Ready, parse_announcement
from pinky.drivers.android.companion.errors import Unavailable
from pinky.drivers.android.companion.installing import PACKAGE, install
from pinky.drivers.android.settings.restoring import Restorer, SettingRefused

COMPONENT = f"{PACKAGE}/{PACKAGE}.CompanionService"
_PAUSE_BETWEEN_LOOKS = 0.2


class ServiceEntry:
    advice = (
        "Android can list a service as on without running it. Stop any tool that automates the "
        "phone, such as Appium; in the companion's App info, allow restricted settings and "
        "autostart, and lift any battery limit; or restart the phone."
    )

    def __init__(self, clock: Any, shell: Shell, restorer: Restorer) -> None:
        self._clock = clock
        self._shell = shell
        self._restorer = restorer

    async def prepare(self, package: bytes) -> None:
        await install(self._shell, self._restorer, package)

    async def begin(self, connect: Callable[[Ready], Awaitable[None]]) -> None:
        """Looks for the service until it is cancelled."""
        try:
            await self._restorer.enable_service(COMPONENT)
        except SettingRefused as refusal:
            raise Unavailable(str(refusal)) from None
        while True:
            match await self._announcement():
                case Ready() as ready:
                    with suppress(NoSuchSocket):  # The last run may still be announced.
                        return await connect(ready)
                case Failed() as failed:
                    raise Unavailable(f"{failed.sentence} Restart the phone.")
            await deferLater(self._clock, _PAUSE_BETWEEN_LOOKS)

    async def end(self, hang_up: Callable[[], None]) -> None:
        """In this order, or the service would rewrite the setting while it is being restored."""
        try:
            await self._restorer.restore(COMPONENT)
        finally:
            hang_up()

    async def _announcement(self) -> Ready | Failed | None:
        output = await self._shell.query(f"dumpsys activity service {COMPONENT}")
        lines = map(parse_announcement, output.text.splitlines())
        return next((line for line in lines if line), None)
