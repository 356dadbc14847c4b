"""A real Postgres on loopback: one for each test process, with a new database for each test."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

import psycopg2
import pytest

from pinky.history.opening import open_database
from tests.support.loop import reactor, wait

PASSWORD = "s3cret-of-the-team"


def _programs():
    """Debian keeps them off the PATH."""
    places = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, places), os.environ["PATH"]])
    if not (initdb := shutil.which("initdb", path=path)):
        pytest.skip("needs Postgres's initdb")
    return Path(initdb).resolve().parent


class PostgresServer:
    """Pinky's user owns its databases, and is no superuser. `settings` are such as "fsync=on"."""

    def __init__(self, *settings):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        self._settings = settings
        self._numbers = count(1)
        self._process = None
        self.data = self._folder / "data"
        self.log = self._folder / "log"
        # Bound but not listening, so that nothing else takes the port while the server is down.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("127.0.0.1", 0))
        self.port = self._reservation.getsockname()[1]
        self._user = {}
        if os.geteuid() == 0:  # Postgres refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._user = {"user": "nobody", "group": 65534, "extra_groups": []}
        initdb = [self._programs / "initdb", self.data, "--no-sync", "--username=admin"]
        initdb += [
            "--encoding=UTF8",
            "--locale=C",
            "--auth-local=trust",
            "--auth-host=scram-sha-256",
        ]
        subprocess.run(initdb, check=True, capture_output=True, cwd=self._folder, **self._user)
        self.start()
        self.sql(f"CREATE ROLE pinky LOGIN PASSWORD '{PASSWORD}'")
        self.sql("CREATE DATABASE migrated OWNER pinky")
        open_database(reactor, self.url("migrated"))

    def url(self, name):
        return f"postgresql://pinky:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def database(self, options="TEMPLATE migrated"):
        """Give a new database's URL. With other options, such as none, it is empty."""
        name = f"test_{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} OWNER pinky {options}")
        try:
            yield self.url(name)
        finally:
            self.start()
            self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def connect(self, url="postgres"):
        """As the superuser."""
        name = url.rpartition("/")[2]
        connection = psycopg2.connect(host=self._folder, port=self.port, user="admin", dbname=name)
        connection.autocommit = True
        return closing(connection)

    def sql(self, sql, url="postgres"):
        with self.connect(url) as connection, connection.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        if self._process:
            return None
        settings = (
            *("listen_addresses=127.0.0.1", f"port={self.port}", "fsync=off", "autovacuum=off"),
            *(f"unix_socket_directories={self._folder}", "shared_buffers=16MB", *self._settings),
        )
        command = [self._programs / "postgres", "-D", self.data, *(f"--{it}" for it in settings)]
        if shutil.which("setpriv"):  # So that it does not outlive tests that are killed.
            command = ["setpriv", "--pdeathsig=QUIT", *command]
        with self.log.open("ab") as out:
            self._process = subprocess.Popen(
                command, stdout=out, stderr=out, cwd=self._folder, **self._user
            )
        while self._process.poll() is None:
            with suppress(psycopg2.OperationalError):
                return self.sql("SELECT 1")
            time.sleep(0.02)
        raise AssertionError(self.log.read_text())

    def stop(self, *, crash=False):
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    @contextmanager
    def frozen(self):
        """It and its clients' backends answer nothing, though their sockets stay open."""
        clients = "SELECT pid FROM pg_stat_activity WHERE usename = 'pinky'"
        ids = [self._process.pid, *(pid for (pid,) in self.sql(clients))]
        _signal(ids, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(ids, signal.SIGCONT)

    def remove(self):
        self.stop(crash=True)
        self._reservation.close()
        shutil.rmtree(self._folder)


def _signal(ids, number):
    for pid in ids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@cache
def shared_server():
    server = PostgresServer()
    atexit.register(server.remove)
    return server


@pytest.fixture
def postgres():
    """A test may stop it. It runs again for the next."""
    yield shared_server()
    shared_server().start()


@pytest.fixture
def postgres_url(postgres):
    """Of a new database that is migrated."""
    with postgres.database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def engine(request):
    return request.param


@pytest.fixture
def history_url(engine, request):
    """The setting: empty for SQLite."""
    return request.getfixturevalue("postgres_url") if engine == "postgres" else ""


@pytest.fixture
def database(history_url, tmp_path):
    """The history's, migrated, on each engine."""
    database = open_database(reactor, history_url or tmp_path / "history.sqlite")
    yield database
    wait(database.close())
