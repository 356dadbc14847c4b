import pytest

from tests.support.gateway import phone, phones, unstarted  # noqa: F401
from tests.support.settling import settle_briefly


@pytest.fixture(autouse=True)
def brief_settling(monkeypatch):
    settle_briefly(monkeypatch)
