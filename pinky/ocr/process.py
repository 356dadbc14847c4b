"""The gateway's end of the worker process. Everything here but `kill` blocks.

A request is a JSON line `[width, height]` and that many RGB pixels. Its reply is a JSON line
that lists `[left, top, right, bottom, text]`.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from threading import Timer
from time import monotonic

from pinky.model.errors import PinkyError
from pinky.model.geometry import Rect
from pinky.ocr.installed import models
from pinky.ocr.sheet import Sheet
from pinky.screen.recognized import Line

# What Python and its libraries need to load. No secret of the gateway's is among them.
_INHERITED = ("PATH", "PYTHONHOME", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "SYSTEMROOT")


class Worker:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def read(self, sheet: Sheet) -> tuple[Line, ...]:
        if self._process is None or self._process.poll() is not None:
            self.end()
            self._process = _start()
        process, started = self._process, monotonic()
        watchdog = Timer(self._deadline, process.kill)
        watchdog.start()
        try:
            return _exchange(process, sheet)
        except (OSError, ValueError):
            self.end()
            if monotonic() - started >= self._deadline:
                raise PinkyError(f"OCR did not answer within {self._deadline:g} s.") from None
            raise PinkyError(
                f"The OCR worker ended with status {process.returncode}. Check that 1 GB of "
                "memory is free and that `python -m pinky.ocr.worker` starts."
            ) from None
        finally:
            watchdog.cancel()

    def kill(self) -> None:
        """From any thread. A read that is under way fails."""
        if process := self._process:
            process.kill()

    def end(self) -> None:
        if process := self._process:
            # Leaving the block closes the pipes and waits.
            with suppress(OSError), process:
                process.kill()
            self._process = None


def _start() -> subprocess.Popen[bytes]:
    models()
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    try:
        return subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "pinky.ocr.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A library's error might quote the screen.
            env=environment,
        )
    except OSError as error:
        raise PinkyError(f"The OCR worker could not start: {error.strerror}.") from None


def _exchange(process: subprocess.Popen[bytes], sheet: Sheet) -> tuple[Line, ...]:
    assert process.stdin is not None
    assert process.stdout is not None
    process.stdin.write(json.dumps([sheet.box.width, sheet.box.height]).encode() + b"\n")
    process.stdin.write(sheet.pixels)
    process.stdin.flush()
    x, y = sheet.box.left, sheet.box.top
    return tuple(
        Line(Rect(x + left, y + top, x + right, y + bottom), text)
        for left, top, right, bottom, text in json.loads(process.stdout.readline())
    )
