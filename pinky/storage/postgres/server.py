"""The server that a URL names, and its errors in words that hold no password and no row."""

import re
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg2
from psycopg2.extensions import connection as Connection
from psycopg2.extensions import make_dsn, parse_dsn

from pinky.storage.engine import DEADLINE, StorageError, Unavailable

# The timeout frees what a gateway held when the network took it away. The server logs the text
# of a statement that fails, unless it lets this user say otherwise.
SESSION = """
    SET idle_in_transaction_session_timeout = '15s';
    SET default_transaction_isolation = 'read committed';
    SET extra_float_digits = 3;
    SET jit = off;
    DO $$ BEGIN
        SET log_min_error_statement = panic;
        SET log_error_verbosity = terse;
    EXCEPTION WHEN insufficient_privilege THEN END $$"""

_DEFAULTS = {
    "connect_timeout": "4",
    "application_name": "pinky",
    "gssencmode": "disable",  # Asking Kerberos blocks.
    "keepalives_idle": "30",
    "keepalives_interval": "5",
    "keepalives_count": "3",
}
# libpq gives no code for a connection that failed.
_MISTAKE = re.compile(
    r"authentication failed|no password supplied|does not exist|pg_hba\.conf|permission denied"
    r"|not permitted to log in|invalid .* value|certificate|does not support SSL"
)
# The classes of error that pass: connection, rollback, resources, lock, operator, system.
_PASSING = ("08", "40", "53", "55", "57", "58", "25006", "25P03")
_PATIENCE = "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0"
_DISK_FULL = "53100"
_SHUTTING_DOWN = "57P"


class Server:
    def __init__(self, url: str) -> None:
        try:
            given = parse_dsn(url)
        except (psycopg2.Error, UnicodeError):  # These quote the URL.
            given = None
        if (
            given is None
            or not all(
                re.fullmatch("[0-9]{1,5}", given.get(name, "1"))
                for name in ("port", "connect_timeout")
            )
            or "," in given.get("host", "")
        ):
            raise StorageError(
                "history_url must look like postgresql://user:password@host:5432/database, with "
                "one host and only options that Postgres knows. Write a % in the password as %25."
            )
        self.parameters = {**_DEFAULTS, **given, "client_encoding": "UTF8"}
        self.connect_seconds = int(self.parameters["connect_timeout"]) or DEADLINE
        self._host = given.get("host", "")
        place = ":".join(filter(None, (self._host, given.get("port"))))
        self.title = f"Postgres at {place}" if place else "Postgres"

    def resolved(self) -> dict[str, str]:
        """The parameters with the host's addresses, so that libpq looks up nothing. This blocks."""
        if self._host[:1] in ("", "/") or "hostaddr" in self.parameters:
            return self.parameters
        try:
            found = socket.getaddrinfo(self._host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise Unavailable(f"{self.title} cannot be reached: its name is not known.") from None
        addresses = dict.fromkeys(str(address[0]) for *_, address in found)
        hosts = ",".join(self._host for _ in addresses)
        return {**self.parameters, "host": hosts, "hostaddr": ",".join(addresses)}

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """One that blocks, and commits each statement. Its errors become StorageError."""
        try:
            connection = psycopg2.connect(make_dsn(**self.resolved()))
        except psycopg2.Error as error:
            raise self.not_connected(error) from None
        try:
            with closing(connection):
                connection.autocommit = True
                connection.cursor().execute(f"{SESSION}; {_PATIENCE}")
                yield connection
        except psycopg2.Error as error:
            raise self.failed(error) from None

    def not_connected(self, error: psycopg2.Error) -> StorageError:
        lines = [each for each in str(error).splitlines() if each[:1].strip()] or ["no reason"]
        mistakes = [each for each in lines if _MISTAKE.search(each)]
        why = re.sub(r"^.*? failed: (FATAL: +)?", "", (mistakes or lines)[0]).rstrip(".")
        if mistakes:
            return StorageError(f"{self.title} cannot be used: {why}. Check history_url.")
        return Unavailable(f"{self.title} cannot be reached: {why}.")

    def failed(self, error: psycopg2.Error) -> StorageError:
        """The rest of a message can quote a row."""
        code, why = error.pgcode, error.diag.message_primary
        if code == _DISK_FULL:
            return Unavailable(f"The disk of {self.title} is full. Make room on it.")
        if code and not code.startswith(_SHUTTING_DOWN):
            kind = Unavailable if code.startswith(_PASSING) else StorageError
            return kind(f"{self.title} failed: {why}.")
        if isinstance(error, psycopg2.ProgrammingError):
            return StorageError(f"{self.title} failed: {error}.")
        return Unavailable(f"{self.title} cannot be reached: the connection was lost.")
