import pytest

from pinky.drivers.android import AndroidPhones
from tests.drivers.watcher import Watcher
from tests.support.adb import adb_server, phone
from tests.support.loop import until, wait

__all__ = ["adb_server", "phone"]


@pytest.fixture
def discover(reactor):
    """Start Android discovery on a port, and return its watcher."""
    services = []

    def start(port, start_server=False, **options):
        watcher = Watcher()
        watcher.service = AndroidPhones(reactor, watcher, port, start_server, **options)
        services.append(watcher.service)
        watcher.service.startService()
        return watcher

    yield start
    for service in services:
        wait(service.stopService())


@pytest.fixture
def watcher(discover, adb_server):
    return discover(adb_server.port)


@pytest.fixture
def driver(watcher, phone):
    return wait(until(lambda: watcher.drivers.get(phone.serial)))
