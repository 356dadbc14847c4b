"""Tries each thing that a task needs of an iPhone that was ready when last looked at."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from pinky.drivers.examining import examine_in_time
from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.backend import Backend
from pinky.drivers.ios.crew import Crew
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.kit import COREDEVICE, WEBDRIVERAGENT
from pinky.drivers.ios.runner import Runner
from pinky.drivers.ios.slot import Slot
from pinky.gateway.boundaries.developers import Switches
from pinky.model.checks import Check, Health
from pinky.model.errors import Refusal, Status
from pinky.model.phones import Duty

_EXPIRES_SOON = 2 * 24 * 3600
_RALLY_SECONDS = 15
_UNLOCK = "Unlock the phone and run this again."
_RENEW = "Sign and install it again as docs/phones/webdriveragent.md says."
_EXPOSED = (
    "Unless it was given USE_IP=127.0.0.1, anyone on the phone's network can work the phone. Stop "
    "it, and Pinky will start its own."
)


class Doctor:
    def __init__(self, gear: Gear, crew: Crew, runner: Runner, switches: Switches) -> None:
        self._gear, self._crew, self._runner, self._switches = gear, crew, runner, switches

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        """Raises a `Refusal` when the phone does not answer at all."""
        return await examine_in_time(self._gear.clock, self._checks(fix=fix))

    async def _checks(self, *, fix: bool) -> AsyncGenerator[Check, None]:
        async for check in self._prerequisites():
            yield check
            if check.health is Health.BROKEN:
                return
        if self._crew.options.forced != COREDEVICE:
            yield await self._signature()
        try:
            async with self._crew.at_hand():
                await self._crew.rally(_RALLY_SECONDS)
                for check in self._backends():
                    yield check
                if self._crew.best:
                    async for check in self._work(self._crew.best):
                        yield check
        except Refusal as refusal:
            for check in self._backends():
                yield check
            if all(check.health is not Health.BROKEN for check in self._backends()):
                yield Check("screen", Health.BROKEN, "It could not be read.", str(refusal))
        for check in await self._leftovers(fix=fix):
            yield check

    async def _prerequisites(self) -> AsyncIterator[Check]:
        gear = self._gear
        found = await gear.worker.call("setup.survey", cabled=not gear.wireless)
        link = "Wi-Fi" if gear.wireless else "its cable"
        yield Check(
            "connection", Health.OK, f"It answers over {link}, with iOS {found['version']}."
        )
        if found["need"] not in (None, "developer_mode"):
            fix = advice.FOR_NEED[found["need"]]
            yield Check("trust", Health.BROKEN, "It does not trust this computer.", fix)
        yield Check("trust", Health.OK, "It opened a session with this computer.")
        if found["need"]:
            yield Check("developer_mode", Health.BROKEN, "It is off.", advice.DEVELOPER_MODE)
        if gear.identity.release >= (16,):
            yield Check("developer_mode", Health.OK, "It is on.")
        if await gear.worker.call("image.state") != "mounted":
            yield Check("disk_image", Health.BROKEN, "It is not mounted.", advice.IMAGE)
        yield Check("disk_image", Health.OK, "It is mounted.")
        if gear.identity.release >= (17,):
            yield await self._tunnel()

    async def _tunnel(self) -> Check:
        try:
            count = await self._gear.worker.call("image.try_tunnel")
        except Refusal as refusal:
            finding = "It could not be opened, so only a WebDriverAgent that already runs can work."
            return Check("tunnel", Health.LIMITED, finding, str(refusal))
        return Check("tunnel", Health.OK, f"It is open, with {count} services behind it.")

    async def _signature(self) -> Check:
        runner = self._runner
        await runner.look()
        if runner.unusable or not runner.installed:
            if not self._crew.options.coredevice:
                return Check("runner", Health.BROKEN, "It cannot be started.", runner.unusable)
            finding = "Without it, agents see nothing unless OCR is on, and more steps ask."
            return Check("runner", Health.LIMITED, finding, runner.unusable)
        if runner.installed.expires is None:
            finding = "It is installed. The phone does not say when its signature expires."
            return Check("runner", Health.OK, finding)
        ends = datetime.fromtimestamp(runner.installed.expires, UTC)
        finding = f"It is installed, and signed until {ends:%Y-%m-%d %H:%M} UTC."
        if runner.installed.expires - self._gear.clock.seconds() < _EXPIRES_SOON:
            return Check("runner", Health.LIMITED, finding, _RENEW)
        return Check("runner", Health.OK, finding)

    def _backends(self) -> list[Check]:
        crew, checks = self._crew, []
        if crew.options.coredevice:
            checks.append(self._started(COREDEVICE, crew.core, "Its video stream runs."))
        if crew.agent.live and not self._runner.ours:
            finding = "It answers, but another tool started it."
            checks.append(Check(WEBDRIVERAGENT, Health.LIMITED, finding, _EXPOSED))
        elif crew.options.webdriveragent:
            finding = "It started, so UI Automation is on."
            checks.append(self._started(WEBDRIVERAGENT, crew.agent, finding))
        return checks

    def _started(self, name: str, slot: Slot, finding: str) -> Check:
        if slot.live:
            return Check(name, Health.OK, finding)
        if slot.problem and slot.problem.status is Status.DEVICE_LOCKED:
            return Check(name, Health.SKIPPED, "The phone is locked.", _UNLOCK)
        health = Health.LIMITED if self._crew.best else Health.BROKEN
        return Check(name, health, "It did not start.", str(slot.problem or "Run this again."))

    async def _work(self, backend: Backend) -> AsyncIterator[Check]:
        snapshot = await backend.read()
        if snapshot.locked:
            for name in ("screen", "screenshot", "input"):
                yield Check(name, Health.SKIPPED, "The phone is locked.", _UNLOCK)
            return
        if not self._crew.agent.live:
            yield Check("screen", Health.SKIPPED, "Only WebDriverAgent lists its elements.")
        elif snapshot.tree is None:
            yield Check("screen", Health.BROKEN, "It could not be read.", snapshot.problem)
        else:
            yield Check("screen", Health.OK, f"It was read: {len(snapshot.tree.nodes)} nodes.")
        try:
            await backend.capture()
            yield Check("screenshot", Health.OK, "One was taken.")
        except Refusal as refusal:
            yield Check("screenshot", Health.LIMITED, "None could be taken.", str(refusal))
        yield await self._input(backend)

    async def _input(self, backend: Backend) -> Check:
        if self._gear.duty is not Duty.NONE:
            fix = "Run this again when it has ended."
            return Check("input", Health.SKIPPED, "A task is using the phone.", fix)
        try:
            await backend.try_input()
        except Refusal as refusal:
            return Check("input", Health.BROKEN, "None was seen to arrive.", str(refusal))
        return Check("input", Health.OK, "A harmless one was seen to arrive.")

    async def _leftovers(self, *, fix: bool) -> list[Check]:
        gear = self._gear
        if gear.duty is not Duty.NONE:
            return []
        if fix:
            with suppress(Refusal):
                await self._switches.reset()
        if not await gear.undo.owed(gear.identity.udid):
            return []
        finding = "A setting that Pinky changed could not be put back."
        return [
            Check("settings", Health.BROKEN, finding, "Unlock it and run `pinky doctor --fix`.")
        ]
