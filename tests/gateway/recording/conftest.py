import pytest

from pinky.gateway.recording import take, vetting
from pinky.history import reels
from tests.history.conftest import history
from tests.support.postgres import database, engine, history_url, postgres, postgres_url

__all__ = [
    "database",
    "engine",
    "history",
    "history_url",
    "postgres",
    "postgres_url",
]


@pytest.fixture
def prompt(monkeypatch):
    """Rows keep up with the files, so that a test can wait for what has been recorded."""
    monkeypatch.setattr(reels, "FLUSH_SECONDS", 0.05)
    monkeypatch.setattr(reels, "ROW_SECONDS", 0)
    monkeypatch.setattr(take, "_REST_IN_DOUBT", 0.2)
    monkeypatch.setattr(take, "_KEY_FRAME_REST_SECONDS", 0.3)


@pytest.fixture
def unanimated(monkeypatch):
    """A simulated Android phone announces an app as it draws it, and animates nothing."""
    monkeypatch.setattr(vetting, "TRAIL_SECONDS", 0.05)
    monkeypatch.setattr(vetting, "LEAD_SECONDS", 0.25)
