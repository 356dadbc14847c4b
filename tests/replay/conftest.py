import pytest

from pinky.drivers import settling
from pinky.gateway.tools import seeking
from tests.support.deadlines import timeouts  # noqa: F401
from tests.support.gateway import gateway, phone, phones, unstarted  # noqa: F401


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """The simulated phone answers an input only once that has had its effect."""
    for name in ("STILL_SECONDS", "LATE_EFFECT_SECONDS", "_POLL_SECONDS"):
        monkeypatch.setattr(settling, name, 0)
    monkeypatch.setattr(seeking, "LOADING_SECONDS", 0)
