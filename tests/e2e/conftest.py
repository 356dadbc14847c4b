import pytest

from tests.support.adb import adb_server, phone
from tests.support.browser import browser, page
from tests.support.gateway import GatewayProcess
from tests.support.loop import wait_aio

__all__ = ["adb_server", "browser", "page", "phone"]


@pytest.fixture
def twistd(tmp_path, adb_server):
    """`twistd pinky`, not yet started, on a real adb server."""
    gateway = GatewayProcess(tmp_path, adb_server.port)
    yield gateway
    wait_aio(gateway.stop())
    if gateway.process:
        assert "Traceback" not in gateway.log
