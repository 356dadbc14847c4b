import pytest

from pinky.drivers.android.companion.client import Companion, Entry
from pinky.drivers.android.settings.restoring import Restorer
from tests.drivers.android.bench import clock, phone, shell
from tests.drivers.undo import undo
from tests.support.loop import wait

__all__ = ["clock", "phone", "shell", "undo"]


class Heard(list):
    def changed(self, *fields):
        self.append(("changed", *fields))

    def toast(self, *fields):
        self.append(("toast", *fields))

    def notification(self, *fields):
        self.append(("notification", *fields))

    def lost(self):
        self.append(("lost",))


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def restorer(shell, undo):
    return Restorer(shell, undo, "SIM1")


@pytest.fixture(params=Entry)
def entry(request):
    return request.param


@pytest.fixture
def companion(clock, shell, restorer, entry, heard):
    companion = Companion(clock, shell, restorer, entry, heard)
    yield companion
    wait(companion.stop())
