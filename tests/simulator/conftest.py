import pytest
from twisted.internet.task import Clock

from pinky.simulator import SimulatedPhone
from tests.simulator.user import User
from tests.support.adb import adb_server, phone  # noqa: F401


@pytest.fixture
def user():
    """Someone at the shell of a phone whose clock moves only when told to."""
    return User(SimulatedPhone(Clock()))
