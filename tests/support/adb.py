"""A real adb server that scans for nothing, with simulated phones connected to it.

The phones live on the tests' own reactor, so wait for them only in ways that let it run:
`await server.adb(...)`, or adbutils inside `deferToThread`.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import time

import adbutils
import pytest
from attrs import frozen
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread

from pinky.simulator import SimulatedPhone, adbd_factory
from tests.support.loop import reactor, wait

LOOPBACK = "127.0.0.1"
PATIENCE = 20


def adb_binary():
    try:
        return adbutils.adb_path()
    except adbutils.AdbError:
        pytest.skip("adb is not installed")


def adb_environment(port, home):
    """What a process needs to use the adb server on this port, and no other."""
    return {
        "ANDROID_ADB_SERVER_PORT": str(port),
        "ADB_EMU": "0",
        "ADB_MDNS": "0",
        "ADB_USB": "0",
        "HOME": str(home),
        "TMPDIR": str(home),
    }


@frozen
class Finished:
    status: int
    stdout: bytes
    stderr: bytes


async def run_adb(env, *args):
    """Run the adb command without blocking the reactor."""
    # Told of a host, adb never starts a server of its own, which would outlive the test.
    command = [adb_binary(), "-H", LOOPBACK, "-P", env["ANDROID_ADB_SERVER_PORT"], *args]
    done = await deferToThread(
        subprocess.run,
        command,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
    )
    return Finished(done.returncode, done.stdout, done.stderr)


class AdbServer:
    """`env` is a whole environment, for a child process that should use this server."""

    def __init__(self):
        self._binary = adb_binary()
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.port = probe.getsockname()[1]
        self._home = tempfile.mkdtemp(prefix="adb-home-")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ADB_", "ANDROID_"))}
        self.env = inherited | adb_environment(self.port, self._home)
        self._process = None
        self._listeners = {}

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        """Start, or start again on the same port. After a restart, `connect` each phone again."""
        self._process = subprocess.Popen(
            [self._binary, "server", "nodaemon"],
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            assert self._process.poll() is None, "the adb server exited"
            assert time.monotonic() < deadline, "the adb server did not start"
            time.sleep(0.01)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def close(self):
        """Stop for good."""
        self.stop()
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.stopListening()
        shutil.rmtree(self._home)

    def address(self, phone):
        """The serial under which adb lists a phone."""
        return f"{LOOPBACK}:{self._listeners[phone][-1].getHost().port}"

    async def adb(self, *args):
        return await run_adb(self.env, *args)

    async def connect(self, phone, new_port=False):
        """Connect a phone, wait until adb lists it, and return its serial there."""
        listeners = self._listeners.setdefault(phone, [])
        if new_port or not listeners:
            listeners.append(reactor.listenTCP(0, adbd_factory(phone), interface=LOOPBACK))
        address = self.address(phone)
        await self.adb("connect", address)
        await self.listed(address, "device" if phone.authorized else "unauthorized")
        return address

    async def disconnect(self, phone):
        """Make adb forget a phone. One that is only unplugged stays listed as offline."""
        await self.adb("disconnect", self.address(phone))

    async def listed(self, serial, state):
        deadline = reactor.seconds() + PATIENCE
        while f"{serial}\t{state}" not in (listing := (await self.adb("devices")).stdout.decode()):
            assert reactor.seconds() < deadline, f"{serial} is not {state} in: {listing}"
            await deferLater(reactor, 0.05)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0


@pytest.fixture
def adb_server():
    server = AdbServer()
    try:
        server.start()
        yield server
    finally:
        server.close()


@pytest.fixture
def phone(adb_server):
    """A simulated phone that `adb_server` lists."""
    phone = SimulatedPhone(reactor)
    wait(adb_server.connect(phone))
    return phone
