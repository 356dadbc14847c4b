"""A test that takes `database`, `history` or `gateway_on_each` runs on SQLite and on Postgres."""

import pytest

from pinky.history.store import SqlHistory
from pinky.threads import Threads
from tests.support.gateway import gateway, phone, phones, two_phones, unstarted
from tests.support.loop import wait_aio
from tests.support.postgres import database, engine, history_url, postgres, postgres_url

__all__ = [
    "database",
    "engine",
    "gateway",
    "history_url",
    "phone",
    "phones",
    "postgres",
    "postgres_url",
    "two_phones",
    "unstarted",
]


@pytest.fixture
def history(reactor, database, tmp_path):
    return SqlHistory(database, "gateway_1", tmp_path / "media", Threads(reactor, "The disk", 2))


@pytest.fixture
def unstarted_on_each(history_url, unstarted):
    unstarted.flags += (f"--history-url={history_url}",)
    return unstarted


@pytest.fixture
def gateway_on_each(unstarted_on_each, phones):
    return wait_aio(unstarted_on_each.start(phones=len(phones)))
