"""Many phones at once on one core: python -m tests.benchmarks.fleet [PHONES] [SECONDS]

docs/performance.md has the method and the figures.
"""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median

from tests.support.loop import stop, wait_aio  # isort: skip

from tests.benchmarks.market import market_phone
from tests.benchmarks.playback import PlaybackPhone, Reel, playing_back
from tests.benchmarks.rig import connect, metered_gateway, step, viewer_of
from tests.benchmarks.tables import megabytes, spread, table

THINKING_SECONDS = 2, 4  # From a result to the next call, evenly spread: a quick model's pace.
WARM_UP_SECONDS, SETTLING_SECONDS, IDLE_SECONDS = 5, 18, 20


async def work(agent, phone, times, until):
    random = Random(phone.name)
    await asyncio.sleep(random.uniform(0, THINKING_SECONDS[1]))
    while time.monotonic() < until:
        times.append(await step(agent, phone))
        await asyncio.sleep(random.uniform(*THINKING_SECONDS))


async def load(gateway, phones, seconds):
    """The seconds that each step took, and a column of figures."""
    async with AsyncExitStack() as stack:
        agents, viewers, times = [], [], []
        for phone in phones:
            viewers.append(await stack.enter_async_context(viewer_of(gateway, phone)))
            agents.append(await stack.enter_async_context(gateway.agent()))
            await connect(agents[-1], phone)
        for phone in phones:
            phone.filming = True
        until = time.monotonic() + WARM_UP_SECONDS + seconds
        async with asyncio.TaskGroup() as group:
            for agent, phone in zip(agents, phones, strict=True):
                group.create_task(work(agent, phone, times, until))
            await asyncio.sleep(WARM_UP_SECONDS)
            times.clear()
            for viewer in viewers:
                viewer.frames = viewer.size = 0
            began, rig = time.monotonic(), time.process_time() + gateway.adb_meter.cpu_seconds
            share = gateway.meter.share_from_now()
            await asyncio.sleep(seconds)
            spent = time.monotonic() - began
            rig = time.process_time() + gateway.adb_meter.cpu_seconds - rig
            column = {
                "Steps a second": f"{len(times) / spent:.1f}",
                "Frames a second, at the slowest viewer": (
                    f"{min(each.frames for each in viewers) / spent:.1f}"
                ),
                "Mbit/s, to all viewers": f"{sum(it.size for it in viewers) * 8e-6 / spent:.1f}",
                "The gateway's share of its core": f"{share():.0%}",
                "Its peak of memory": megabytes(gateway.meter.peak_memory),
                "The share of the other core for phones, adb and clients": f"{rig / spent:.0%}",
            }
        for agent, phone in zip(agents, phones, strict=True):
            phone.filming = False
            assert (await agent.call("phone_release")).startswith("settled")
    return times, column | await kept(gateway, len(phones))


async def kept(gateway, tasks):
    """A gateway that fell behind must not look quick by storing less."""
    await asyncio.sleep(2)
    latest = (await gateway.owner.call("history.list"))[:tasks]
    exports = [await gateway.owner.call("history.export", id=each["id"]) for each in latest]
    steps = [step for each in exports for step in each["steps"] if step["tool"] == "phone_tap"]
    pictured = sum(len(step["screenshots"]) == 2 for step in steps) / len(steps)
    recordings = [await gateway.owner.call("history.recording", id=each["id"]) for each in latest]
    filmed = sum(each["duration"] for each in recordings)
    lasted = sum(each["ended_at"] - each["started_at"] for each in latest)
    return {
        "Steps stored with both screenshots": f"{pictured:.0%}",
        "Of the tasks' time, recorded": f"{filmed / lasted:.0%}",
    }


async def idle(gateway):
    await asyncio.sleep(SETTLING_SECONDS)
    share = gateway.meter.share_from_now()
    await asyncio.sleep(IDLE_SECONDS)
    return f"{share():.2%}", megabytes(gateway.meter.memory)


async def measure(count, seconds):
    reel = Reel.of(market_phone())
    phones = [PlaybackPhone(number + 1, reel) for number in range(count)]
    own, *others = sorted(os.sched_getaffinity(0))
    assert others, "This needs two cores."
    os.sched_setaffinity(0, others)  # The adb server inherits that.
    async with metered_gateway(phones, [own]) as gateway:
        before = await idle(gateway)
        one, alone = await load(gateway, phones[:1], seconds)
        many, together = await load(gateway, phones, seconds)
        after = await idle(gateway)
    table(
        ("Phones at work", 1, count),
        ("A step", spread(one), spread(many)),
        ("As a multiple of one phone's", "", f"{median(many) / median(one):.2f}"),
        *((name, alone[name], together[name]) for name in alone),
    )
    table(
        (f"Idle, with {count} phones attached", "Share of a core", "Memory"),
        ("After the start", *before),
        ("After that work", *after),
    )


def main(count="16", seconds="40"):
    with playing_back():
        wait_aio(measure(int(count), int(seconds)))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    finally:
        stop()
