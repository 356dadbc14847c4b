"""Runs twistd with a tripwire before and after every write and every call to a phone.

At each, the gateway tells the test where it is and waits to hear whether to go on or to fail.
Nothing here names a step of the pipeline, so a step that is added has its points by itself.

    python -P tripwires.py PORT GUARD TWISTD_ARGUMENTS...
"""

import errno
import inspect
import os
import re
import sys
from functools import wraps
from threading import current_thread, main_thread

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.threads import blockingCallFromThread
from twisted.protocols import amp
from twisted.scripts import twistd

from pinky import tap
from pinky.drivers import settling
from pinky.drivers.android.adb.client import Adb
from pinky.drivers.android.driver import AndroidDriver
from pinky.drivers.android.settings.switches import AndroidSwitches
from pinky.drivers.ios.driver import IosDriver
from pinky.drivers.ios.settings.switches import IosSwitches
from pinky.gateway.boundaries.developers import Switches
from pinky.gateway.boundaries.drivers import Driver
from pinky.gateway.parts import Timeouts
from pinky.gateway.steps.endings import IN_FLIGHT
from pinky.gateway.steps.journal import Journal
from pinky.gateway.steps.judge import Ruling
from pinky.gateway.steps.step import Step
from pinky.gateway.tools.toolbox import Toolbox
from pinky.history import steward
from pinky.storage.engine import Unavailable
from pinky.storage.postgres.engine import Postgres
from pinky.storage.sqlite import Sqlite

FAR = 900_000  # Seconds that a call has, so that only the test makes one run out.


class Reach(amp.Command):
    """From the gateway: it waits at this point."""

    arguments = ((b"name", amp.Unicode()), (b"writes", amp.Boolean()), (b"calls", amp.Integer()))
    response = ((b"fail", amp.Boolean()),)


class Arm(amp.Command):
    """Whether the gateway is to stop at its points."""

    arguments = ((b"on", amp.Boolean()),)


class Count(amp.Command):
    """How many tool calls and steps are under way."""

    response = ((b"calls", amp.Integer()), (b"steps", amp.Integer()))


class RunOut(amp.Command):
    """The time of the tool calls that are under way is up."""


class Line(amp.AMP):
    """The gateway's end."""

    def __init__(self):
        super().__init__()
        self.armed = False
        self.under_way = {"calls": 0, "steps": 0}
        self.reactor = None

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)

    def connectionLost(self, reason):
        """So that it does not outlive a test that is killed."""
        super().connectionLost(reason)
        self.armed = False
        if not self.reactor._stopped:
            self.reactor.stop()

    @Arm.responder
    def arm(self, on):
        self.armed = on
        return {}

    @Count.responder
    def count(self):
        return dict(self.under_way)

    @RunOut.responder
    def run_out(self):
        for timer in self.reactor.getDelayedCalls():
            if FAR / 2 < timer.getTime() - self.reactor.seconds() <= FAR:
                timer.reset(0)
        return {}

    async def reach(self, name, failure=None):
        if self.armed:
            calls = self.under_way["calls"]
            answer = await self.callRemote(Reach, name=name, writes=bool(failure), calls=calls)
            if answer["fail"]:
                raise failure

    def reach_from_thread(self, name, failure):
        if self.armed and current_thread() is not main_thread():
            reach = self.reach(name, failure)
            blockingCallFromThread(self.reactor, Deferred.fromCoroutine, reach)


line = Line()


def around(owner, method, name_of, failure=lambda: None):
    usual = getattr(owner, method)

    @wraps(usual)
    async def wired(self, *arguments, **options):
        name = name_of(*arguments)
        await line.reach(f"before {name}", failure())
        result = await usual(self, *arguments, **options)
        await line.reach(f"after {name}", failure())
        return result

    setattr(owner, method, wired)


def wire_databases():
    """A write that fails after it was made is one whose answer was lost."""

    def name_of(statements, _deadline):
        tables = (re.search(r"(?:INTO|UPDATE|FROM)\s+(\w+)", sql) for sql, _ in statements)
        return f"write {' '.join(sorted({table[1] for table in tables if table}))}"

    for engine in (Sqlite, Postgres):
        around(engine, "write", name_of, lambda: Unavailable("The database is away."))


def wire_files():
    """Every file that is to last is synced, and most are then renamed."""
    fsync, replace = os.fsync, os.replace

    def full():
        return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def wired_fsync(file):
        line.reach_from_thread("before sync file", full())
        fsync(file)

    def wired_replace(*paths, **options):
        line.reach_from_thread("before rename file", full())
        replace(*paths, **options)
        line.reach_from_thread("after rename file", None)

    os.fsync, os.replace = wired_fsync, wired_replace


def wire_phones():
    for protocol, prefix, classes in (
        (Driver, "", (AndroidDriver, IosDriver)),
        (Switches, "switches.", (AndroidSwitches, IosSwitches)),
    ):
        for method, _ in inspect.getmembers(protocol, inspect.iscoroutinefunction):
            for owner in classes:
                around(owner, method, lambda *_, name=prefix + method: name)
    shell = Adb.shell

    async def wired_shell(self, transport_id, command, **options):
        """One point will do, since after one command is before the next."""
        output = await shell(self, transport_id, command, **options)
        await line.reach(f"after adb {re.search('[a-z_]+', command)[0]}")
        return output

    Adb.shell = wired_shell


def count_while_running(owner, method, what):
    usual = getattr(owner, method)

    async def counted(*arguments):
        line.under_way[what] += 1
        try:
            return await usual(*arguments)
        finally:
            line.under_way[what] -= 1

    setattr(owner, method, counted)


def knock_out(guard):
    """For the tests that these tests can fail."""
    write = Journal.write

    async def write_unless_in_flight(self, result, *arguments, **options):
        if result is not IN_FLIGHT:
            await write(self, result, *arguments, **options)

    if guard == "approval":
        Ruling.asks = False
    elif guard == "record":
        Journal.write = write_unless_in_flight


def hurry():
    """A simulated screen changes all at once, and a slow machine is no fault."""
    settling.STILL_SECONDS = settling.LATE_EFFECT_SECONDS = settling._POLL_SECONDS = 0
    steward.ROUND_SECONDS = 0.1
    tap.Timeouts = lambda **settings: Timeouts(**settings | {"call": FAR})


def connect_at_start(port):
    make_service = tap.makeService

    def connected(options):
        from twisted.internet import reactor

        line.reactor = reactor
        connectProtocol(TCP4ClientEndpoint(reactor, "127.0.0.1", port), line)
        return make_service(options)

    tap.makeService = connected


if __name__ == "__main__":
    connect_at_start(int(sys.argv.pop(1)))
    knock_out(sys.argv.pop(1))
    wire_databases()
    wire_files()
    wire_phones()
    count_while_running(Toolbox, "call", "calls")
    count_while_running(Step, "run", "steps")
    hurry()
    twistd.run()
