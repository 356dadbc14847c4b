"""Keeps the gateway's memory near what it is using."""

import atexit
import ctypes
import gc
import sys
import time
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

TICK_SECONDS = 5.0

_QUIET_SHARE = 0.02  # Of a core.
_WORTH_TIDYING_SECONDS = 0.5  # Of CPU, in ticks that were not quiet.
_M_ARENA_MAX = -8  # malloc.h


def tune_memory() -> None:
    """For a process that is the gateway's alone, once it has done its imports."""
    gc.freeze()  # Modules last as long as the process, so it need not search them for garbage.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # Else each thread that has made a screenshot keeps a heap of that size for itself.
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


class Tidier:
    """Empties caches and hands free memory back, once after each spell of work of any kind."""

    def __init__(
        self,
        clock: IReactorTime,
        *forgets: Callable[[], None],
        cpu_seconds: Callable[[], float] = time.process_time,
    ) -> None:
        self._forgets = forgets
        self._cpu_seconds = cpu_seconds
        self._used = self._worked = 0.0
        self._ticks = LoopingCall(self._tick)
        self._ticks.clock = clock

    async def open(self) -> None:
        self._ticks.start(TICK_SECONDS, now=False)

    async def close(self) -> None:
        if self._ticks.running:
            self._ticks.stop()

    def _tick(self) -> None:
        spent = self._cpu_seconds() - self._used
        if spent > _QUIET_SHARE * TICK_SECONDS:
            self._worked += spent
        elif self._worked >= _WORTH_TIDYING_SECONDS:
            self._worked = 0.0
            for forget in self._forgets:
                forget()
            gc.collect()
            _call_glibc("malloc_trim", 0)
        self._used = self._cpu_seconds()


def _call_glibc(name: str, *arguments: int) -> None:
    """Other allocators need no telling, or have no way to be told."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
