import pytest

from pinky.gateway.tools.sequences import seeking
from tests.support.deadlines import timeouts  # noqa: F401
from tests.support.gateway import gateway, phone, phones, unstarted  # noqa: F401
from tests.support.settling import settle_briefly


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    settle_briefly(monkeypatch)
    monkeypatch.setattr(seeking, "LOADING_SECONDS", 0)
