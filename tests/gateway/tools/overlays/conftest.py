import pytest

from pinky.gateway.tools import dismissing
from tests.bypass.conftest import brief_settling  # noqa: F401
from tests.gateway.tools.gestures.test_wires import brisk_steps  # noqa: F401


@pytest.fixture(autouse=True)
def brisk_polling(monkeypatch):
    monkeypatch.setattr(dismissing, "POLL_SECONDS", 0.02)
