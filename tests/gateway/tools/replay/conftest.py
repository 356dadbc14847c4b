import pytest

from pinky.gateway.tools.sequences import seeking
from tests.support.settling import settle_briefly


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    settle_briefly(monkeypatch)
    monkeypatch.setattr(seeking, "LOADING_SECONDS", 0)
