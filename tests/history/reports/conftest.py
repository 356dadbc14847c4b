import pytest

from pinky.history.encryption.key import Key
from pinky.history.encryption.sealing import Sealing
from pinky.history.reports.exporting import Exports
from pinky.history.store import SqlHistory
from pinky.threads import Threads
from tests.support.browser import browser

__all__ = ["browser"]


@pytest.fixture
def history(reactor, database, tmp_path):
    """Encrypted, so that whatever opens a file by itself fails."""
    disk, sealing = Threads(reactor, "The disk", 2), Sealing(Key(bytes(32)))
    return SqlHistory(database, "gateway_1", tmp_path / "media", disk, sealing)


@pytest.fixture
def exports(reactor, history):
    return Exports(reactor, history)
