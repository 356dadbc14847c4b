"""The driver for an Android phone: scrcpy and the companion, each with plain adb behind it."""

from collections.abc import Sequence

from attrs import evolve

from pinky.drivers.android.apps.files import AndroidFiles
from pinky.drivers.android.apps.logs import AndroidLogs
from pinky.drivers.android.apps.packages import AndroidPackages
from pinky.drivers.android.attaching import advice
from pinky.drivers.android.gear import MAIN_DISPLAY, Gear
from pinky.drivers.android.lookout import Lookout
from pinky.drivers.android.output import use
from pinky.drivers.android.pacing import Pacer
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.sender import Sender
from pinky.drivers.android.settings.switches import AndroidSwitches
from pinky.drivers.android.watching.mirror import AndroidMirror
from pinky.drivers.android.watching.vitals import read_details
from pinky.drivers.android.watching.witness import AndroidWitness
from pinky.model.device import Details
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Input
from pinky.model.phones import App, Duty, Picture, Preferences, Presence, Settled, Snapshot

_MAYBE_FROZEN = (
    "Nothing changed, and the phone is locked. Some phones freeze a background display then, "
    f"so the input may not have landed. {advice.LOOK_FIRST}"
)


class AndroidDriver:
    def __init__(self, gear: Gear) -> None:
        self.gear = gear
        self._plain = PlainDriver(gear.clock, gear.jobs, gear.shell, gear.sdk, gear.testimony)
        self._lookout = Lookout(gear, self._plain)
        self._pacer = Pacer(gear.clock, gear.activity)
        self._sender = Sender(gear, self._plain, self._lookout, self._pacer)
        self.mirror = AndroidMirror(gear, self._plain, self._lookout)
        self.witness = AndroidWitness(gear, self._plain, self._lookout)
        self.files = AndroidFiles(gear, self._plain)
        self.packages = AndroidPackages(gear, self._plain)
        self.switches = AndroidSwitches(gear, self._plain)
        self.logs = AndroidLogs(gear, self._plain)
        gear.on_task_end = self.switches.task_ended

    def prefer(self, preferences: Preferences) -> None:
        self.gear.prefer(preferences)

    def engage(self, duty: Duty) -> None:
        self.gear.engage(duty)

    def changed_since(self, snapshot: Snapshot) -> bool | None:
        return self._lookout.changed_since(snapshot)

    async def is_locked(self) -> bool:
        stage = self.gear.stage
        return not (stage.cast and stage.works_while_locked) and await self._plain.is_locked()

    async def presence(self) -> Presence:
        gear, in_use = self.gear, False
        if not gear.stage.cast:  # Else the person's calls and touches are on another display.
            in_use = use.parse_in_use(await self._plain.ask(use.COMMAND))
        snapshot = await self._plain.without_tree("", gear.display)
        return Presence(
            app=snapshot.app,
            locked=snapshot.locked and not (gear.stage.cast and gear.stage.works_while_locked),
            in_use=in_use or (gear.touches.finger_down and not gear.stage.cast),
        )

    async def details(self) -> Details:
        return await read_details(self.gear, self._plain, self._lookout.labels)

    async def read(self) -> Snapshot:
        await self.switches.are_back()
        await self.gear.restored()
        if self.gear.main:  # Else two fingers would be refused on a phone that has just come.
            await self.gear.main.started()
        return await self._lookout.read()

    async def settle(self, limit: float) -> Settled:
        with self.gear.attendant.kept():
            if self.gear.attendant.running or self.gear.stage.cast:
                settled = await self._settle_on_activity(limit)
            else:
                settled = await self._settle_on_reads(limit)
        self._sender.check_accepted()
        return settled

    async def screenshot(self) -> Picture:
        return await self._lookout.screenshot()

    async def apps(self) -> Sequence[App]:
        packages = await self._plain.app_ids()
        labels = self._lookout.labels
        if not all(map(labels.knows, packages)):
            with self.gear.attendant.kept():
                await self.gear.attendant.get()
                await self._lookout.learn_labels()
        return sorted(map(labels.app, packages), key=lambda app: (app.name.casefold(), app.id))

    def check(self, input: Input) -> None:
        self._sender.check(input)

    async def send(self, input: Input) -> None:
        await self._sender.send(input)

    async def _settle_on_activity(self, limit: float) -> Settled:
        just_sent = self._pacer.just_sent
        settled = await self._pacer.settle(self.read, limit)
        in_background = self.gear.display != MAIN_DISPLAY
        if just_sent and settled.effect_due and in_background and self._lookout.phone_locked:
            raise Refusal(Status.UNCERTAIN, _MAYBE_FROZEN)
        return settled

    async def _settle_on_reads(self, limit: float) -> Settled:
        self._pacer.expect_nothing()
        settled = await self._plain.settle(limit)
        return evolve(settled, snapshot=self._lookout.seen(settled.snapshot))
