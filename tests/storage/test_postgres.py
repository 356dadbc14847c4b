"""What only a server can do wrong."""

import socket
import sys
import threading
from contextlib import closing

import pytest
from twisted.internet.defer import CancelledError, ensureDeferred

from pinky.history.opening import open_database
from pinky.model.errors import PinkyError
from pinky.settings import load_settings
from pinky.storage.database import StorageError, Unavailable
from pinky.storage.postgres.server import Server
from tests.storage.test_database import note, notes
from tests.support.loop import until, wait
from tests.support.postgres import PASSWORD


@pytest.fixture
def engine():
    return "postgres"


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        (PASSWORD, f"{PASSWORD}2", 'password authentication failed for user "pinky". Check'),
        (f":{PASSWORD}", "", "no password supplied"),
        ("/migrated", "/absent", 'database "absent" does not exist'),
        ("/migrated", "/migrated?sslmode=require", "does not support SSL"),
        ("/migrated", "/migrated?colour=red", "must look like postgresql://"),
        ("/migrated", "x/migrated", "must look like postgresql://"),
        (PASSWORD, f"{PASSWORD}%", "as %25"),
        (PASSWORD, f"{PASSWORD}%ff", "must look like postgresql://"),
        (PASSWORD, f"a@{PASSWORD}", "@ is written as %40"),
        (PASSWORD, f"a/{PASSWORD}", "/ as %2F"),
        ("postgresql:", "mysql:", "a URL such as postgresql://"),
    ],
)
def test_a_mistaken_url_is_explained_without_its_password(
    reactor, postgres, tmp_path, right, wrong, said
):
    flags = {"history_url": postgres.url("migrated").replace(right, wrong)}

    with pytest.raises(PinkyError) as caught:
        open_database(reactor, load_settings(tmp_path / "none", flags).history_url)

    assert said in str(caught.value)
    assert PASSWORD not in str(caught.value)


def test_a_server_on_the_same_machine_is_reached_by_its_socket(reactor, postgres):
    url = f"postgresql://pinky@/migrated?host={postgres.data.parent}&port={postgres.port}"
    database = open_database(reactor, url)

    assert wait(notes(database)) == []
    wait(database.close())


def test_a_missing_extra_is_named(reactor, monkeypatch):
    monkeypatch.delitem(sys.modules, "pinky.storage.postgres.engine", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg2", None)

    with pytest.raises(StorageError, match=r"pip install 'pinky\[postgres\]'"):
        open_database(reactor, "postgresql://127.0.0.1:1/pinky")


@pytest.mark.parametrize(
    ("options", "sql", "said"),
    [
        ("TEMPLATE template0 ENCODING LATIN1", "SELECT 1", "is in LATIN1"),
        ("", "CREATE TABLE tasks (chore TEXT)", "tables that Pinky did not make"),
        ("TEMPLATE migrated", "DROP TABLE happenings", "has no table happenings"),
        ("TEMPLATE migrated", "INSERT INTO migrations VALUES (999)", "Upgrade Pinky"),
    ],
)
def test_an_unfit_database_is_refused_and_left_alone(reactor, postgres, options, sql, said):
    with postgres.database(options) as url:
        postgres.sql(sql, url)
        before = postgres.sql("SELECT oid, xmin FROM pg_class ORDER BY oid", url)

        with pytest.raises(StorageError, match=said):
            open_database(reactor, url)

        assert postgres.sql("SELECT oid, xmin FROM pg_class ORDER BY oid", url) == before


async def test_a_restart_between_two_statements_goes_unnoticed(database, postgres):
    await database.transaction(note("before"))
    await notes(database)

    postgres.stop(crash=True)
    postgres.start()

    await database.transaction(note("after", "b"))
    assert await notes(database) == ["before", "after"]


async def test_a_server_that_hangs_meets_the_deadline_and_keeps_nothing_late(
    database, postgres, monkeypatch
):
    await database.transaction(note("first"))
    await notes(database)

    with postgres.frozen(), monkeypatch.context() as patch:
        patch.setattr(database, "_deadline", 0.1)
        # On a connection that it had, and then on a new one.
        for work in (lambda: database.transaction(note("late")), lambda: notes(database)) * 2:
            with pytest.raises(Unavailable, match=r"Postgres at .* did not answer within 0\.1 s"):
                await work()

    await database.transaction(note("next", "b"))
    assert await notes(database) == ["first", "next"]


async def test_a_write_given_up_during_its_commit_lands_before_the_next(
    database, postgres, postgres_url
):
    def waiting():
        return len(postgres.sql("SELECT pid FROM pg_locks WHERE NOT granted"))

    with postgres.connect(postgres_url) as gate:
        gate.cursor().execute(
            """SELECT pg_advisory_lock(1);
               CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql
                   AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
               CREATE CONSTRAINT TRIGGER linger AFTER INSERT ON happenings INITIALLY DEFERRED
                   FOR EACH ROW EXECUTE FUNCTION linger()"""
        )
        older = ensureDeferred(database.transaction(note("older")))
        await until(lambda: waiting() == 1)
        older.cancel()
        with pytest.raises(CancelledError):
            await older
        newer = ensureDeferred(database.execute("UPDATE happenings SET detail = 'newer'"))
        await until(lambda: newer.called or waiting() == 2)

    assert await newer == 1
    assert await notes(database) == ["newer"]


def test_a_name_is_looked_up_off_the_reactor(reactor, postgres_url, monkeypatch):
    database = open_database(reactor, postgres_url.replace("127.0.0.1", "db.invalid"))
    with pytest.raises(Unavailable, match=r"db\.invalid:\d+ cannot be reached: its name is not"):
        wait(notes(database))
    threads, look_up = set(), socket.getaddrinfo

    def on_loopback(host, *more, **options):
        threads.add(threading.current_thread())
        return look_up("127.0.0.1", *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", on_loopback)

    assert wait(notes(database)) == []
    assert threads and threading.main_thread() not in threads
    wait(database.close())


def test_a_full_disk_is_named_and_passes(postgres_url):
    full = "DO $$ BEGIN RAISE disk_full; END $$"

    with (
        pytest.raises(Unavailable, match=r"The disk of Postgres at .* is full"),
        Server(postgres_url).connect() as connection,
        closing(connection.cursor()) as cursor,
    ):
        cursor.execute(full)
