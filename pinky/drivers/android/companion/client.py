"""One phone's companion: starts it, asks it, and leaves nothing of it behind."""

from enum import StrEnum
from typing import Any, Literal, Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.companion import codec, installing
from pinky.drivers.android.companion.connection import Connection
from pinky.drivers.android.companion.errors import Busy, Declined, Lost, Unavailable
from pinky.drivers.android.companion.service_entry import ServiceEntry
from pinky.drivers.android.companion.shell_entry import ShellEntry
from pinky.drivers.android.companion.waiting import Outcome
from pinky.drivers.android.settings.restoring import Restorer, SettingRefused
from pinky.locks import Lock

__all__ = ["Busy", "Companion", "Declined", "Edit", "Entry", "Listener", "Lost", "Unavailable"]

Edit = Literal["insert_text", "clear_text", "cursor_to_end"]

_TIME_TO_START = 10
_TIME_TO_TIDY = 3  # How long a failed start waits for that, before it goes on unwatched.
_log = Logger()


class Entry(StrEnum):
    SHELL = "shell"
    SERVICE = "service"


class Listener(Protocol):
    def changed(self, display: int, package: str) -> None:
        """They are -1 and empty where Android does not say."""

    def toast(self, package: str, text: str) -> None: ...

    def notification(self, package: str, title: str, text: str) -> None: ...

    def lost(self) -> None:
        """It ended unasked and is being cleared away. `stop` waits for that."""


class Companion:
    """Each request raises `Declined` or `Lost`."""

    def __init__(
        self,
        clock: Any,
        shell: Shell,
        restorer: Restorer,
        entry: Entry,
        listener: Listener,
        package: bytes | None = None,
    ) -> None:
        self._clock = clock
        self._shell = shell
        self._listener = listener
        self._package = package
        self._entry = (ShellEntry if entry is Entry.SHELL else ServiceEntry)(clock, shell, restorer)
        self._turn = Lock()
        self._attempt: tuple[Outcome, Deferred[None]] | None = None
        self._connection: Connection | None = None

    @property
    def running(self) -> bool:
        return self._connection is not None and self._connection.usable

    @property
    def connection(self) -> object:
        """The same for as long as no event can have been missed. None unless it is running."""
        return self._connection if self.running else None

    async def start(self) -> None:
        """Raises `Busy`, `Unavailable` or `CommandFailed`. Callers share one attempt."""
        if self.running:
            return
        if self._attempt is None or self._attempt[0].known:
            outcome = Outcome()
            self._attempt = outcome, outcome.follow(self._start())
        outcome = self._attempt[0]
        try:
            await outcome.wait()
        finally:
            if not outcome.known and not outcome.waiters:
                self._abandon_start()

    async def stop(self) -> None:
        """Never fails: what a phone out of reach is owed stays with the restorer."""
        self._abandon_start()
        if self._connection:
            self._connection.retire()
        await self._tidying().wait()

    async def uninstall(self) -> None:
        """Raises `Unavailable` or `CommandFailed`. It need not be installed."""
        await self.stop()
        async with self._turn:
            await installing.uninstall(self._shell)

    async def tree(self, display: int) -> dict[str, Any]:
        """As the companion sent it, unchecked."""
        return await self._live().request("tree", display=display)

    async def ping(self) -> None:
        """Every event from before it has been passed on by the time that it returns."""
        await self._live().request("ping")

    async def apps(self) -> dict[str, str]:
        """The label of each package that has a launcher icon."""
        connection = self._live()
        try:
            return codec.parse_apps(await connection.request("apps"))
        except codec.ProtocolError as error:
            raise connection.reject(error) from None

    async def edit(self, op: Edit, display: int, text: str = "", *, replace: bool = False) -> None:
        arguments: dict[str, str | int] = (
            {"text": text, "replace": replace} if op == "insert_text" else {}
        )
        await self._live().request(op, display=display, **arguments)

    def _live(self) -> Connection:
        if self._connection is None or not self._connection.usable:
            raise Lost(False, "The companion is not running.")
        return self._connection

    def _abandon_start(self) -> None:
        if self._attempt:
            (outcome, work), self._attempt = self._attempt, None
            outcome.settle(Failure(Unavailable("The companion was stopped while it started.")))
            work.cancel()

    async def _start(self) -> None:
        try:
            async with self._turn:
                await self._entry.end(self._hang_up)
                package = self._package or installing.bundled_package()
                await self._entry.prepare(package)
                beginning = Deferred.fromCoroutine(self._entry.begin(self._connect))
                await beginning.addTimeout(_TIME_TO_START, self._clock, self._overdue)
        except Exception as error:
            await self._tidying().within(_TIME_TO_TIDY, self._clock)
            if isinstance(error, SettingRefused):
                raise Unavailable(str(error)) from None
            raise

    def _overdue(self, result: object, seconds: float) -> None:
        raise Unavailable(f"The companion did not start within {seconds:g} s. {self._entry.advice}")

    async def _connect(self, ready: codec.Ready) -> None:
        connection = Connection(self._clock, ready.token, self._tell, self._lost)
        self._connection = connection
        try:
            await self._shell.connect(ready.socket, connection)
            await connection.greeted()
        except Lost as lost:
            raise Unavailable(f"{lost} Try again, and restart the phone if need be.") from None
        except Exception:
            connection.retire()  # Its greeting may yet come.
            raise

    def _tidying(self) -> Outcome:
        """It goes on when whoever waits for it is cancelled."""
        tidied = Outcome()
        tidied.follow(self._tidy())
        return tidied

    async def _tidy(self) -> None:
        async with self._turn:
            if self.running:  # A later start came first, and has tidied up itself.
                return
            try:
                await self._entry.end(self._hang_up)
            except (CommandFailed, SettingRefused) as error:
                _log.info("The companion is not cleared away yet: {error}", error=error)

    def _hang_up(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.hang_up()

    def _lost(self) -> None:
        Deferred.fromCoroutine(self._tidy())
        self._listener.lost()

    def _tell(self, event: codec.Event) -> None:
        match event:
            case codec.Changed(display, package):
                self._listener.changed(display, package)
            case codec.Toast(package, text):
                self._listener.toast(package, text)
            case codec.Notification(package, title, text):
                self._listener.notification(package, title, text)
