"""For tests of plain adb and WebDriverAgent that are not about when a screen stands still."""

import pytest

from pinky.drivers import settling


def settle_briefly(monkeypatch):
    """A simulated phone answers an input only once it has had its effect, so two reads will do."""
    for name in ("STILL_SECONDS", "LATE_EFFECT_SECONDS", "_POLL_SECONDS"):
        monkeypatch.setattr(settling, name, 0)


@pytest.fixture
def brief_settling(monkeypatch):
    settle_briefly(monkeypatch)
