"""A real gateway on the test's clock, with two simulated phones, its agents and its people."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from twisted.logger import LogLevel, globalLogPublisher

from pinky import tap
from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.laws.clocks import GatewayReactor, PhoneReactor, Stillness
from tests.laws.oracle import Oracle
from tests.support.gateway import Gateway
from tests.support.loop import reactor

SCOPES = {"Ada": "everything", "Bo": "Dinely", "Cy": "read-only", "Di": "everything"}
_TICK = 0.55  # Longer than a screen must stand still, so that few reads settle it.
_SOON = 0.25
_MOST_TICKS = 30


class World:
    def __init__(self, folder):
        self.clock = GatewayReactor()
        self.phones = {
            name: SimulatedPhone(PhoneReactor(), name, name) for name in ("SIM1", "SIM2")
        }
        self.log = []  # What happened, for a failure's report.
        self.open_cards = []
        self.agents = {}
        self._folder = folder
        self._patch = pytest.MonkeyPatch()
        self._stillness = Stillness(self._patch, [it.reactor for it in self.phones.values()])
        self._tasks = []
        self._errors = []
        self._over = asyncio.Event()

    async def open(self):
        phones, build = list(self.phones.values()), tap._build
        self._patch.setattr(
            tap, "_build", lambda _, *rest, **more: build(self.clock, *rest, **more)
        )
        globalLogPublisher.addObserver(self._logged)
        self._adb = reactor.listenTCP(0, adb_host_factory(phones), interface="127.0.0.1")
        gateway = self._gateway = Gateway(self._folder, self._adb.getHost().port)
        # Plain adb has no video to record, and the recorder's timer would always be due.
        await self._ticking(gateway.start("--record=off", phones=2))
        self.owner = gateway.owner
        self.approver = await gateway.person(unlocked=True)
        self.key_alone = await gateway.person()
        self._clients = asyncio.create_task(self._keep_clients())
        while len(self.agents) < len(SCOPES) and not self._clients.done():
            await self._stillness.wait()
            await asyncio.sleep(0)
        self.oracle = Oracle(self.clock, phones, gateway.home.history, SCOPES)

    async def close(self):
        """Return the timers that the gateway left behind."""
        try:
            self.clock.let_go()
            for task in self._tasks:
                task.cancel()
            self._over.set()
            await self._clients
            await self._ticking(self._gateway.stop())
            await self._stillness.wait()
            return self.clock.getDelayedCalls()
        finally:
            self._adb.stopListening()
            globalLogPublisher.removeObserver(self._logged)
            self._patch.undo()

    def begin(self, work):
        self._tasks.append(task := asyncio.create_task(work))
        return task

    async def settle(self):
        """Until all that goes on waits for a person, for `pass_time`, or for a held answer."""
        await self._stillness.wait()
        if self.clock.held:
            return
        for _ in range(_MOST_TICKS):
            if self.clock.held or not self.clock.is_due(_SOON):
                break
            self.clock.advance(_TICK)
            await self._stillness.wait()
        if not self.clock.held:
            await self._look_at_the_cards()

    async def pass_time(self, seconds):
        """In hops, so that a timer which another sets can run out too."""
        for hop in (45, 16, 610, seconds):
            self.clock.advance(min(hop, seconds))
            seconds -= min(hop, seconds)
            await self.settle()
            if not seconds:
                break
        self.oracle.time_passed()

    def check(self):
        done = [task for task in self._tasks if task.done()]
        self._tasks = [task for task in self._tasks if not task.done()]
        for task in done:
            if not task.cancelled():
                task.result()
        for serial, phone in self.phones.items():
            if not self.oracle.tenures[serial].holder:
                self.oracle.check_as_found(phone)
        if problems := self.oracle.broken + self._errors:
            raise AssertionError("\n".join([*problems, "", "It came about so:", *self.log]))

    def note(self, words):
        self.log.append(f"{self.clock.seconds() % 1e4:7.1f} {' '.join(words.split())[:200]}")

    async def _look_at_the_cards(self):
        listing = asyncio.create_task(self.approver.call("approvals.list"))
        await self._stillness.wait()
        if listing.done() or not self.clock.held:
            cards = await listing
            new = [card for card in cards if card["id"] not in self.oracle.consent.cards]
            self.open_cards = list(map(self.oracle.consent.shown, cards))
            self.oracle.reached["the day's limit"] += any("a day" in it["caution"] for it in new)

    async def _ticking(self, work):
        task = asyncio.create_task(work)
        while not (await asyncio.wait([task], timeout=0.01))[0]:
            await self._stillness.wait()
            if self.clock.is_due(_SOON):
                self.clock.advance(_TICK)
        return task.result()

    async def _keep_clients(self):
        """The MCP client must be closed by the task that opened it."""
        async with AsyncExitStack() as stack:
            for name, scope in SCOPES.items():
                self.agents[name] = await stack.enter_async_context(
                    self._gateway.agent(scope, name=name)
                )
            await self._over.wait()

    def _logged(self, event):
        if event["log_level"] >= LogLevel.error:
            failure = event.get("log_failure")
            self._errors.append(failure.getTraceback() if failure else f"it logged {event}")
