import platform
import subprocess
import sys

import pytest
from twisted.internet.task import Clock

from pinky.service.heap import TICK_SECONDS, Tidier

# Each thread makes large things and drops them, and something small that stays comes after them.
LITTER = """
import psutil
from concurrent.futures import ThreadPoolExecutor
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from pinky.service.heap import TICK_SECONDS, Tidier, tune_memory

def litter(pinned):
    b"x" * 20_000_000  # From now on, glibc keeps what is smaller on its heap.
    large = [b"x" * 8_000_000 for _ in range(4)]
    return b"x" * 100_000 if pinned else None

tune_memory()
before = psutil.Process().memory_info().rss
pools = {pinned: ThreadPoolExecutor(1) for pinned in (True, False)}
kept = [pool.submit(litter, pinned).result() for pinned, pool in pools.items()]
clock = Clock()
Deferred.fromCoroutine(Tidier(clock, cpu_seconds=lambda: 1).open())
clock.pump([TICK_SECONDS] * 2)
print(psutil.Process().memory_info().rss - before)
"""


async def test_caches_are_emptied_once_after_work_and_never_during_it():
    clock, used, emptied = Clock(), [0.0], []
    tidier = Tidier(clock, lambda: emptied.append(len(used) - 1), cpu_seconds=lambda: sum(used))
    await tidier.open()

    for seconds in (0.05, 2, 2, 0.05, *[0.05] * 20, 1, 0):
        used.append(seconds)
        clock.advance(TICK_SECONDS)
    await tidier.close()

    assert emptied == [4, 26]
    assert clock.getDelayedCalls() == []


def test_what_threads_have_freed_goes_back_to_the_system():
    if platform.libc_ver()[0] != "glibc":
        pytest.skip("glibc is not installed")
    assert int(subprocess.check_output([sys.executable, "-c", LITTER])) < 4_000_000
