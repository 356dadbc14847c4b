"""Looks for growth over many steps: python -m tests.benchmarks.soak [STEPS]

docs/performance.md has the method and the figures.
"""

import asyncio
import os
import sys

from tests.support.loop import stop, wait_aio  # isort: skip

from pinky.model.geometry import Size
from pinky.service.heap import TICK_SECONDS
from tests.benchmarks.errands import run_errand
from tests.benchmarks.market import market_phone
from tests.benchmarks.playback import PlaybackPhone, Reel, playing_back
from tests.benchmarks.rig import metered_gateway
from tests.benchmarks.tables import line, megabytes, table

SCREEN = Size(360, 800)
PHONES, STEPS_A_TASK, ROWS = 8, 25, 5
REST_SECONDS = 5 * TICK_SECONDS  # For the gateway to index the tasks, and then tidy up.


async def measure(steps):
    reel = Reel.of(market_phone(SCREEN))
    phones = [PlaybackPhone(number + 1, reel) for number in range(PHONES)]
    tasks = max(1, steps // (ROWS * PHONES * STEPS_A_TASK))

    async def work(phone, token):
        for _ in range(tasks):
            await run_errand(gateway, phone, token, STEPS_A_TASK)

    async with metered_gateway(phones, os.sched_getaffinity(0)) as gateway:
        tokens, meter = [await gateway.token() for _ in phones], gateway.meter
        heads = "Steps", "Memory as the work ends", "Memory at rest", "Threads", "Descriptors"
        table(heads, end="\n")
        for row in range(1, ROWS + 1):
            await asyncio.gather(*map(work, phones, tokens))
            working = meter.memory
            await asyncio.sleep(REST_SECONDS)
            done = row * tasks * PHONES * STEPS_A_TASK
            memories = megabytes(working), megabytes(meter.memory, 1)
            print(line((f"{done:,}", *memories, meter.threads, meter.descriptors)), flush=True)
        assert "Traceback" not in gateway.log, gateway.log


def main(steps="10000"):
    with playing_back():
        wait_aio(measure(int(steps)))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    finally:
        stop()
