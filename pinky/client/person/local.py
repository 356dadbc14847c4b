"""Starts a gateway on this machine's data folder, as a process that outlives its starter."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from attrs import asdict, frozen
from filelock import FileLock, Timeout
from twisted.internet.task import deferLater

from pinky.client.blocking import in_thread
from pinky.client.person.rpc import Refused, RpcClient, Unreachable, locate
from pinky.home import Home, forget_passphrases, write_private
from pinky.model.errors import PinkyError
from pinky.profile import Profile

_VERSION = 1
_POLL_SECONDS = 0.1
_START_SECONDS = 90
_STOP_SECONDS = 30


class PortInUse(PinkyError):
    pass


@frozen(kw_only=True)
class Choices:
    simulated: bool = False
    free_ports: bool = False  # Whichever are free at each start, instead of the settings'.


@frozen
class LocalGateway:
    reactor: Any
    home: Home

    @property
    def is_ours(self) -> bool:
        """Whether this folder's person is a client of the folder's own gateway."""
        try:
            return self.home.authority.exists() and Profile.load(self.home.client).url is None
        except PinkyError:
            return False

    @property
    def choices(self) -> Choices:
        """Those of the last start."""
        record = self._record()
        return Choices(**{name: record.get(name) is True for name in asdict(Choices())})

    @property
    def pid(self) -> int | None:
        """Of the running gateway, if `start` began this very run. Ids are used again."""
        record = self._record()
        with suppress(OSError):
            if record.get("run") == self.home.address.stat().st_mtime_ns and self._is_running():
                return int(record["pid"])
        return None

    async def start(self, choices: Choices) -> bool:
        """Return once it answers, or False if one runs already. It sets an empty folder up."""
        process = await in_thread(self.reactor, lambda: self._spawn(choices))
        if process is None:
            return False
        deadline = self.reactor.seconds() + _START_SECONDS
        while not await self._answers():
            if process.poll() is not None:
                raise await in_thread(self.reactor, self._failure)
            if self.reactor.seconds() > deadline:
                process.terminate()
                raise PinkyError(
                    f"The gateway did not start within {_START_SECONDS} s. See {self.home.log}."
                )
            await deferLater(self.reactor, _POLL_SECONDS)
        await in_thread(self.reactor, lambda: self._remember(choices, process.pid))
        return True

    async def stop(self) -> None:
        if (pid := self.pid) is None:
            raise PinkyError(
                "The console did not start this gateway. Stop it where it was started."
            )
        os.kill(pid, signal.SIGTERM)
        deadline = self.reactor.seconds() + _STOP_SECONDS
        while self._is_running():
            if self.reactor.seconds() > deadline:
                raise PinkyError(f"The gateway did not stop within {_STOP_SECONDS} s.")
            await deferLater(self.reactor, _POLL_SECONDS)

    async def make_owner(self, passphrase: str) -> None:
        """Unless there is one. It is hashed in this process, and only the hash is stored."""

        def open_identities() -> Any:
            from pinky.identity.folder import Identities

            return Identities.open(self.reactor, self.home)

        identities = await in_thread(self.reactor, open_identities)
        try:
            await identities.enrol_this_machine(self.reactor.seconds())
            if not await identities.passphrase.is_set():
                await identities.passphrase.set_first(passphrase)
        finally:
            await identities.database.close()

    @property
    def _record_file(self) -> Path:
        return self.home.path / "local-gateway.json"

    @property
    def _output(self) -> Path:
        return self.home.log.with_name("start.log")

    def _record(self) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            if isinstance(record := json.loads(self._record_file.read_bytes()), dict):
                return record
        return {}

    def _remember(self, choices: Choices, pid: int) -> None:
        run = self.home.address.stat().st_mtime_ns
        record = {"version": _VERSION, **asdict(choices), "pid": pid, "run": run}
        write_private(self._record_file, json.dumps(record).encode())

    def _is_running(self) -> bool:
        try:
            with FileLock(self.home.lock, blocking=False, mode=0o600):
                return False
        except Timeout:
            return True

    def _spawn(self, choices: Choices) -> subprocess.Popen[bytes] | None:
        self.home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._is_running():
            return None
        self.home.address.unlink(missing_ok=True)  # A crash leaves it behind.
        # Twisted's runner for every system. The gateway keeps a rotated log of its own.
        command = [sys.executable, "-P", "-m", "twisted", "--log-level=critical", "pinky"]
        command += ["--demo"] * choices.simulated
        command += ["--port=0", "--web-port=0", "--mcp-port=0"] * choices.free_ports
        forget_passphrases()
        write_private(self._output, b"")
        with self._output.open("ab") as output:
            process = subprocess.Popen(
                command,
                cwd=self.home.path,
                env={**os.environ, "PINKY_HOME": str(self.home.path), "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **_detached(),
            )
        Thread(target=process.wait, name="The gateway's end", daemon=True).start()  # No zombie.
        return process

    async def _answers(self) -> bool:
        """It writes its address before it opens its parts, any of which may still fail."""
        if not self.home.address.exists():
            return False
        try:
            url, profile = await in_thread(self.reactor, lambda: locate(self.home))
            if profile.url is None:
                (await RpcClient.connect(self.reactor, url, profile)).close()
        except Unreachable as error:
            return isinstance(error, Refused)
        except PinkyError:  # The identity's fault, which whoever connects next reports.
            pass
        return True

    def _failure(self) -> PinkyError:
        output = self._output.read_text(encoding="utf-8", errors="replace").strip()
        _, told, cause = f"\n{output}".rpartition("\npinky: ")
        if not told:
            last = output.rpartition("\n")[2].strip()
            return PinkyError(f"The gateway did not start. {last} See {self._output.parent}.")
        if " is in use on " in cause:
            return PortInUse(f"The gateway did not start. {cause.partition('. ')[0]}.")
        return PinkyError(f"The gateway did not start. {cause}")


def _detached() -> dict[str, Any]:
    """So that neither closing a terminal nor Ctrl+C in it reaches the gateway."""
    if sys.platform == "win32":
        # A hidden console rather than none, or each adb that it runs would open a window.
        return {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}
