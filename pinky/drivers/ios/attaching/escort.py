"""Takes one attached iPhone through its setup, and keeps the watcher told how it stands."""

from contextlib import suppress
from typing import Any

from twisted.internet.defer import CancelledError, Deferred

from pinky.drivers.backoff import Backoff
from pinky.drivers.ios.attaching import advice, extra
from pinky.drivers.ios.attaching.route import FIRST_WITH_TUNNEL, Route
from pinky.drivers.ios.attaching.usbmux import Ports, Usbmux
from pinky.drivers.ios.choice import Choice, Options
from pinky.drivers.ios.driver import IosDriver
from pinky.drivers.ios.gear import Gear, Identity
from pinky.drivers.ios.kit import COREDEVICE, Kit
from pinky.drivers.ios.pipe import wifi_terms
from pinky.drivers.ios.pipe.supervisor import Worker, environment_for
from pinky.drivers.ios.runner import Runner
from pinky.gateway.boundaries.drivers import PhoneWatcher
from pinky.gateway.signals import Chores, Signal, report
from pinky.model.errors import Refusal, Status
from pinky.model.phones import Feature, Phone, PhoneState

_SURVEY_SECONDS = 40.0  # The worker may have to start first.
_MOUNT_SECONDS = 600.0
_PARTING_SECONDS = 12.0
_LONGEST_RETRY = 300.0


class Escort:
    def __init__(
        self, usbmux: Usbmux, watcher: PhoneWatcher, kit: Kit, udid: str, *, listed: bool
    ) -> None:
        """A phone that usbmuxd has not `listed` is paired for Wi-Fi, and may be anywhere."""
        self._clock: Any = usbmux.reactor
        self._watcher, self._kit, self._udid = watcher, kit, udid
        self._usbmux, self.listed = usbmux, listed
        self._environment = environment_for(usbmux.address, kit.folder / udid)
        if not listed:
            search = wifi_terms.BY_BONJOUR if kit.scan else wifi_terms.BY_ADDRESS
            self._environment[wifi_terms.SEARCH] = search
        self._hire()
        self._stirred, self._chores = Signal(self._clock), Chores(self._clock)
        self._looking = self._parting = False
        self._nudged = self._closed = self._wireless = self._image_asked_for = False
        self._misses = 0
        self._retry_at, self._backoff = 0.0, Backoff(kit.pace.retry, _LONGEST_RETRY)
        self._mount_problem = ""
        self._told: tuple[Phone, IosDriver | None] | None = None
        self._attending: Deferred[None] | None = None
        self._standing = PhoneState.OFFLINE, advice.GREETING
        self._since = self._clock.seconds()
        self.identity = Identity(udid=udid, name="iPhone", model="", version="")
        self.driver: IosDriver | None = None
        self.lacks_image = False

    @property
    def next_step(self) -> str:
        return self._standing[1]

    def attach(self, *, wireless: bool) -> None:
        """It has a link, or its links have changed."""
        self._wireless = self._route.wireless = wireless
        if self.driver:
            self.driver.gear.wireless = wireless
        if self._attending is None:
            self._attending = Deferred.fromCoroutine(self._attend()).addErrback(report)
        else:
            self.nudge()

    def nudge(self) -> None:
        self._nudged = True
        self._stirred.fire()

    async def fetch_image(self, seconds: float) -> None:
        """A person asks for it. Wait at most so long to see how that goes."""
        self._image_asked_for, self._retry_at = True, 0
        await self._look_again(seconds)
        self._image_asked_for &= self._looking

    async def allow_wifi(self) -> bool:
        """Whether Pinky can now reach it with no usbmuxd."""
        if not extra.installed():
            raise Refusal(Status.DEVICE_NEEDS_SETUP, advice.NO_EXTRA)
        if not self.in_use:
            raise Refusal(Status.DEVICE_PAUSED, advice.NOT_IN_USE)
        if not self.listed:
            return True
        await self.worker.call("setup.allow_wifi")
        if self.identity.release < FIRST_WITH_TUNNEL:
            return False
        await self.worker.call("wifi.pair")
        return True

    async def part(self, seconds: float) -> None:
        """The phone was removed. Put back what Pinky changed, and let the worker go."""
        self._parting = True
        await self._look_again(seconds)

    async def close(self, *, reachable: bool) -> None:
        self._closed = True
        if self._told:
            self._watcher.detached(self._udid)
        if self._attending:
            self._attending.cancel()
        self._stirred.fire()
        await self._dismiss_driver(reachable=reachable)
        await self.worker.stop()

    async def _look_again(self, seconds: float) -> None:
        self.nudge()
        await self._stirred.until(
            lambda: self._closed or not (self._nudged or self._looking),
            self._clock.seconds() + seconds,
        )

    def _hire(self) -> None:
        self.worker = Worker(self._clock, self._kit.command(self._udid), self._environment)
        self._route = Route(self._usbmux, self.worker, listed=self.listed)
        self._runner = Runner(self._clock, self.worker, self._route, self._udid)

    @property
    def in_use(self) -> bool:
        chosen = self._kit.preferences(self._udid)
        return chosen.connected and not chosen.removed

    async def _attend(self) -> None:
        with suppress(CancelledError):
            while not self._closed:
                self._nudged, self._looking = False, True
                await self._look()
                self._looking = False
                self._stirred.fire()
                pace, now = self._kit.pace, self._clock.seconds()
                well = self.driver and not self._misses
                pause = pace.review if well else pace.next_look(now - self._since)
                await self._stirred.until(lambda: self._nudged or self._closed, now + pause)

    async def _look(self) -> None:
        if not extra.installed():
            await self._stand(PhoneState.NEEDS_SETUP, advice.NO_EXTRA)
        elif self._parting or not self.in_use:
            await self._rest()
        else:
            try:
                need = await self._next_need()
            except Refusal as refusal:
                await self._missed(refusal)
            else:
                self._misses = 0
                await self._stand(PhoneState.NEEDS_SETUP if need else PhoneState.READY, need)

    async def _rest(self) -> None:
        """A paused or removed phone is asked nothing, and has no worker."""
        await self._stand(PhoneState.OFFLINE, advice.GREETING)
        if self._parting:
            self._parting = False
            with suppress(Refusal):
                await self.worker.call("setup.restore_wifi")
        if self.worker.pid:
            await self.worker.stop()
            self._hire()

    async def _missed(self, refusal: Refusal) -> None:
        """One miss does not end a task: the worker may have died, or a cable come out."""
        self._misses += 1
        if refusal.status is Status.DEVICE_LOCKED and self.driver:
            self._misses = 0
        elif self._misses > 1 or not self.driver:
            by_hand = refusal.status in (Status.DEVICE_LOCKED, Status.DEVICE_NEEDS_SETUP)
            state = PhoneState.NEEDS_SETUP if by_hand else PhoneState.OFFLINE
            await self._stand(state, str(refusal))

    async def _next_need(self) -> str:
        found = await self.worker.call(
            "setup.survey", deadline=_SURVEY_SECONDS, cabled=not self._wireless
        )
        need, self.lacks_image = found.pop("need"), False
        self.identity = Identity(udid=self._udid, **found)
        release = self.identity.release
        self._route.wireless, self._route.has_tunnel = self._wireless, release >= FIRST_WITH_TUNNEL
        if need == "iphone":  # Its version is not one of iOS.
            return advice.NOT_AN_IPHONE
        if release and release < (15,):
            return advice.TOO_OLD
        if (17,) <= release < FIRST_WITH_TUNNEL:
            return advice.NO_TUNNEL
        if need:
            return advice.FOR_NEED[need]
        return await self._image_need() or await self._backend_need()

    async def _image_need(self) -> str:
        state = await self.worker.call("image.state")
        asked, self._image_asked_for = self._image_asked_for, False
        self.lacks_image = state != "mounted"
        if self.lacks_image and (asked or (state == "lapsed" and self._may_retry())):
            await self._stand(PhoneState.NEEDS_SETUP, advice.MOUNTING)
            try:
                await self.worker.call("image.mount", deadline=_MOUNT_SECONDS)
            except Refusal as refusal:
                self._mount_problem = str(refusal)
            else:
                self.lacks_image, self._mount_problem = False, ""
        return (self._mount_problem or advice.IMAGE) if self.lacks_image else ""

    async def _backend_need(self) -> str:
        runner = self._runner
        if self._kit.backend != COREDEVICE:
            await runner.look()
        if self._options.obstacle or self._options.coredevice:
            return self._options.obstacle
        # Only a start shows whether the person has since done what the last one asked.
        if runner.refused and not self.driver and (await runner.answers() or self._may_retry()):
            with suppress(Refusal):
                await runner.start()
            await runner.stop()
        return runner.refused

    def _may_retry(self) -> bool:
        if self._clock.seconds() < self._retry_at:
            return False
        self._retry_at = self._clock.seconds() + self._backoff.next_pause()
        return True

    @property
    def _options(self) -> Options:
        return Options(
            release=self.identity.release, forced=self._kit.backend, no_runner=self._runner.unusable
        )

    async def _stand(self, state: PhoneState, why: str) -> None:
        if self.driver or self._standing != (state, why):
            self._standing, self._since = (state, why), self._clock.seconds()
        if state is not PhoneState.READY:
            await self._dismiss_driver(reachable=True)
            return
        self._backoff.reset()
        if self.driver:
            self.driver.gear.identity = self.identity
            self.driver.crew.allow(self._options)
        elif not self._closed:
            gear = Gear(
                clock=self._clock,
                identity=self.identity,
                worker=self.worker,
                ports=Ports(self._route, self._udid),
                undo=self._kit.undo,
                wireless=self._wireless,
            )
            pace = self._kit.pace
            self.driver = IosDriver(gear, self._runner, self._options, pace, self._driver_changed)
        self._tell()

    async def _dismiss_driver(self, *, reachable: bool) -> None:
        driver, self.driver = self.driver, None
        self._tell()
        if driver:
            self._chores.start(driver.close(reachable=reachable))
        await self._chores.drain(self._clock.seconds() + _PARTING_SECONDS)

    def _driver_changed(self) -> None:
        """A backend that fails may mean that the phone needs setting up again."""
        if self.driver and (self._tell() or not self.in_use) and not self._closed:
            self.nudge()

    def _tell(self) -> bool:
        """Whether there was news."""
        if not self.listed and self._standing[0] is PhoneState.OFFLINE:  # It is just away.
            told, self._told = self._told, None
            if told and not self._closed:
                self._watcher.detached(self._udid)
            return told is not None
        choice = self.driver.choice if self.driver else Choice()
        phone = Phone(
            id=self._udid,
            name=self.identity.name,
            platform="ios",
            backend=choice.backend,
            backend_reason=choice.reason,
            state=self._standing[0],
            advice=self._standing[1],
            fallbacks=choice.fallbacks,
            lacks=tuple(Feature),
        )
        if self._closed or self._told == (phone, self.driver):
            return False
        self._told = phone, self.driver
        self._watcher.attached(phone, self.driver)
        return True
