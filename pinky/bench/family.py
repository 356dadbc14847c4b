"""An agent's processes, and their output."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from io import BufferedReader
from threading import Thread
from time import sleep
from typing import Any

import psutil

MOST_OUTPUT = 16 * 1024 * 1024
GRACE_SECONDS = 5.0  # For children to follow their parent, and for all to heed SIGTERM.

_POLL_SECONDS = 0.05


def apart() -> dict[str, Any]:
    """For `Popen`, so that Ctrl+C reaches only the harness, which then ends things in order."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


class Family:
    """A process, its group, and each descendant that was seen before it left that group."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.output = bytearray()
        self._members = {psutil.Process(process.pid)}
        self._reader = Thread(target=self._read, name="The agent's output", daemon=True)
        self._reader.start()

    def living(self) -> list[psutil.Process]:
        for member in list(self._members):
            with suppress(psutil.Error):
                self._members.update(member.children(recursive=True))
        if sys.platform != "win32":
            for pid in psutil.pids():
                with suppress(OSError, psutil.Error):
                    if os.getpgid(pid) == self.process.pid:
                        self._members.add(psutil.Process(pid))
        self._members = set(filter(_lives, self._members))
        return list(self._members)

    def drain(self) -> None:
        self._reader.join(1)

    def end(self) -> None:
        for member in (living := self.living()):
            with suppress(psutil.Error):
                member.terminate()
        for _ in range(round(GRACE_SECONDS / _POLL_SECONDS)):
            if any(map(_lives, living)):
                sleep(_POLL_SECONDS)
        if sys.platform != "win32" and self.living():
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in self.living():
            with suppress(psutil.Error):
                member.kill()
        self.process.wait()
        self.drain()

    def _read(self) -> None:
        assert isinstance(self.process.stdout, BufferedReader)
        with self.process.stdout as pipe:
            while len(self.output) <= MOST_OUTPUT and (data := pipe.read1()):
                self.output += data


def _lives(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
