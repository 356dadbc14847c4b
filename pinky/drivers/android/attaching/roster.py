"""Turns adb's transports into phones, and tells the watcher what changed."""

from collections import defaultdict
from functools import partial
from itertools import count
from typing import Any

from attrs import define, evolve
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.drivers.android.adb.client import Adb, CommandFailed
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.tracker import Transport
from pinky.drivers.android.attaching import advice
from pinky.drivers.android.attaching.identity import Identity, StillStarting, identify, presumed_id
from pinky.drivers.android.driver import AndroidDriver
from pinky.drivers.android.gear import Gear, Kit
from pinky.drivers.tasks import start
from pinky.gateway.boundaries.drivers import PhoneWatcher
from pinky.gateway.signals import Chores
from pinky.model.phones import Phone, PhoneState

_OLDEST_SDK = 26  # Android 8.
# A new transport passes through these states on its way to being usable.
_PASSING = {"offline", "connecting", "authorizing"}
_PASSING_SECONDS = 1.0
_LONGEST_PAUSE = 10.0
_CLOSING_SECONDS = 10
_BEST_FIRST = [PhoneState.READY, PhoneState.NEEDS_SETUP, PhoneState.OFFLINE]


@define
class _Link:
    """A transport and what is known of it."""

    transport: Transport
    identity: Identity | None = None  # Who answered last. It outlasts going offline.
    condition: tuple[PhoneState, str] | None = None  # None until there is something to say.
    inquiry: Deferred[None] | None = None

    @property
    def phone_id(self) -> str:
        return self.identity.id if self.identity else presumed_id(self.transport)


@define
class _Entry:
    """A phone that the watcher knows of."""

    phone: Phone | None = None
    driver: AndroidDriver | None = None  # A new one each time the phone comes back.
    announced: AndroidDriver | None = None


class Roster:
    def __init__(self, clock: Any, jobs: Jobs, adb: Adb, kit: Kit, watcher: PhoneWatcher) -> None:
        self._clock = clock
        self._jobs = jobs
        self._adb = adb
        self._kit = kit
        self._watcher = watcher
        self._partings = Chores(clock)
        self._announcing = self._outdated = False
        self._links: dict[int, _Link] = {}
        self._entries: dict[str, _Entry] = {}
        self._names: dict[str, str] = {}  # For a phone that comes back and cannot be asked.

    def update(self, transports: list[Transport]) -> None:
        """Take adb's whole list."""
        for gone in self._links.keys() - {transport.id for transport in transports}:
            self._end_inquiry(self._links.pop(gone))
        for transport in transports:
            known = self._links.get(transport.id)
            if known is None or known.transport != transport:
                self._links[transport.id] = self._link(transport, known)
        self._announce()

    @property
    def drivers(self) -> dict[str, AndroidDriver]:
        return {key: entry.driver for key, entry in self._entries.items() if entry.driver}

    async def close(self) -> None:
        """Leave each phone as it was found, while it can still be reached."""
        for driver in self.drivers.values():
            self._partings.start(driver.gear.close())
        await self._partings.drain(self._clock.seconds() + _CLOSING_SECONDS)
        self.update([])
        await self._partings.drain(self._clock.seconds() + _CLOSING_SECONDS)

    def _link(self, transport: Transport, before: _Link | None) -> _Link:
        link = _Link(transport)
        if before:
            self._end_inquiry(before)
            link.identity, link.condition = before.identity, before.condition
        if transport.state == "device":
            # Another phone may have taken over the address, so it is asked every time.
            link.inquiry = start(self._identify(link))
        elif transport.state in _PASSING and link.condition is None:
            link.inquiry = start(self._give_time(link))
        else:
            link.condition = advice.for_state(transport.state)
        return link

    def _end_inquiry(self, link: _Link) -> None:
        if link.inquiry:
            link.inquiry.cancel()

    async def _give_time(self, link: _Link) -> None:
        await deferLater(self._clock, _PASSING_SECONDS)
        link.condition = advice.for_state(link.transport.state)
        self._announce()

    async def _identify(self, link: _Link) -> None:
        shell = Shell(self._clock, self._adb, [link.transport.id])
        for attempt in count():
            try:
                identity = await identify(shell, link.transport)
                break
            except (CommandFailed, StillStarting):
                link.condition = PhoneState.OFFLINE, advice.SILENT
                self._announce()
            await deferLater(self._clock, min(0.5 * (attempt + 1), _LONGEST_PAUSE))
        link.identity = self._told_apart(identity, link)
        if 0 < identity.sdk < _OLDEST_SDK:
            link.condition = PhoneState.NEEDS_SETUP, advice.TOO_OLD
        else:
            link.condition = PhoneState.READY, ""
        self._announce()

    def _told_apart(self, identity: Identity, link: _Link) -> Identity:
        """Two phones with one serial must not become one: input would go to either."""
        longer = evolve(identity, id=f"{identity.id}-{identity.mark}")
        for other in self._links.values():
            if other is link or other.identity is None:
                continue
            clashes = other.phone_id == identity.id and identity.differs_from(other.identity)
            if other.phone_id == longer.id or (clashes and other.transport.state == "device"):
                return longer
        return identity

    def _announce(self) -> None:
        """The watcher may change a driver, which then calls this again."""
        self._outdated = True
        if self._announcing:
            return
        self._announcing = True
        try:
            while self._outdated:
                self._outdated = False
                self._announce_all()
        finally:
            self._announcing = False

    def _announce_all(self) -> None:
        phones: dict[str, list[_Link]] = defaultdict(list)
        for link in self._links.values():
            if link.condition:
                phones[link.phone_id].append(link)
        # A phone whose new transport is still being asked who it is has not left.
        expected = {link.phone_id for link in self._links.values()}
        for phone_id, entry in list(self._entries.items()):
            if phone_id not in phones and entry.driver:
                entry.driver.gear.shell.transport_ids = ()
            if phone_id not in expected:
                del self._entries[phone_id]
                self._retire(entry)
                self._watcher.detached(phone_id)
        for phone_id, links in phones.items():
            self._announce_phone(phone_id, links)

    def _announce_phone(self, phone_id: str, links: list[_Link]) -> None:
        entry = self._entries.setdefault(phone_id, _Entry())
        conditions = [link.condition for link in links if link.condition]
        state, why = min(conditions, key=lambda condition: _BEST_FIRST.index(condition[0]))
        ready = [link for link in links if link.condition == (PhoneState.READY, "")]
        ready.sort(key=lambda link: link.transport.wireless)

        identity = next((link.identity for link in ready + links if link.identity), None)
        # One that has had no transport for a moment may have missed a restart of the phone.
        gear = entry.driver.gear if entry.driver else None
        if not (
            ready and identity and gear and gear.shell.transport_ids and gear.mark == identity.mark
        ):
            self._retire(entry)
        if ready and identity:
            entry.driver = entry.driver or self._new_driver(identity)
            entry.driver.gear.shell.transport_ids = [link.transport.id for link in ready]
            entry.driver.gear.wireless = ready[0].transport.wireless
        gear = entry.driver.gear if entry.driver else None
        if identity:
            self._names[phone_id] = identity.name
        phone = Phone(
            id=phone_id,
            name=self._names.get(phone_id, phone_id),
            platform="android",
            backend=gear.backend if gear else "adb",
            state=state,
            advice=why,
            virtual=bool(identity and identity.virtual),
            fallbacks=gear.fallbacks if gear else (),
            in_background=bool(gear and gear.stage.cast),
        )
        if (phone, entry.driver) != (entry.phone, entry.announced):
            entry.phone, entry.announced = phone, entry.driver
            self._watcher.attached(phone, entry.driver)

    def _new_driver(self, identity: Identity) -> AndroidDriver:
        shell = Shell(self._clock, self._adb)
        touched = partial(self._watcher.touched, identity.id)
        return AndroidDriver(
            Gear(self._clock, self._jobs, shell, self._kit, identity, self._announce, touched)
        )

    def _retire(self, entry: _Entry) -> None:
        driver, entry.driver = entry.driver, None
        if driver:
            driver.gear.shell.transport_ids = ()
            self._partings.start(driver.gear.close())
