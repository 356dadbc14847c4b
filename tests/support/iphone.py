"""Simulated iPhones behind a usbmuxd on loopback."""

import subprocess
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from pinky.simulator.iphone import SimulatedIphone, usbmuxd_factory
from tests.support import forks
from tests.support.loop import reactor, wait


def wda_iphone(**options):
    """Too old for CoreDevice's screen, with WebDriverAgent running."""
    return SimulatedIphone(reactor, **{"version": "26.6"} | options)


def coredevice_iphone(**options):
    """With no runner installed."""
    return SimulatedIphone(reactor, **{"runner": False} | options)


def full_iphone(**options):
    """Either backend can drive it."""
    return SimulatedIphone(reactor, **options)


@contextmanager
def forked_workers():
    forking = vars(subprocess) | {"Popen": partial(forks.popen, forks.IPHONE_WORKER)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pinky.drivers.ios.pipe.process.subprocess", SimpleNamespace(**forking))
        yield


class UsbmuxdServer:
    def __init__(self, phones=()):
        self.daemon = usbmuxd_factory(phones)
        self._listener = reactor.listenTCP(0, self.daemon, interface="127.0.0.1")
        self.port = self._listener.getHost().port
        self.address = f"127.0.0.1:{self.port}"  # For USBMUXD_SOCKET_ADDRESS.

    def add(self, phone):
        self.daemon.add(phone)
        return phone

    def environment(self, folder):
        """What keeps a process that uses pymobiledevice3 to this server, and to `folder`."""
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(folder))
        return {"USBMUXD_SOCKET_ADDRESS": self.address} | homes

    async def stop(self):
        self.daemon.hang_up()
        await self._listener.stopListening()


@pytest.fixture
def iphone(request):
    """One with both backends, unless it is parametrized indirectly with a function above."""
    return getattr(request, "param", full_iphone)()


@pytest.fixture
def usbmuxd(iphone, monkeypatch):
    server = UsbmuxdServer([iphone])
    monkeypatch.setenv("USBMUXD_SOCKET_ADDRESS", server.address)
    yield server
    wait(server.stop())
