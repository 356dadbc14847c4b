"""Times whole steps, from an MCP client to a simulated phone: python -m tests.benchmarks.step

docs/performance.md has the method and the figures.
"""

import asyncio
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from tests.support.loop import as_future, reactor, stop, wait_aio  # isort: skip

from pinky.simulator import SimulatedPhone
from pinky.simulator.scrcpy.encoder import Encoder
from tests.benchmarks.market import NODES, REFRESH, Market, market_phone
from tests.benchmarks.tables import spread, table
from tests.support.adb import AdbServer
from tests.support.depot import BUTTONS, DONE, Depot
from tests.support.fast import SMALL_VIDEO, fast_flags, streaming
from tests.support.gateway import GatewayProcess, eventually

PATHS = {"With scrcpy and the companion": True, "Plain adb": False}
STEPS, WARM_UP = 41, 3
SLOW_SECONDS, LESSONS = 0.8, 6
THINKING_SECONDS = 0.7  # Between steps. The last step's screenshot is stored meanwhile.


class Fingers:
    """Notes when each touch reaches the phone, by either path."""

    def __init__(self, touchscreen):
        self.down_at = None
        for name in ("down", "stroke"):
            setattr(touchscreen, name, self._noting(getattr(touchscreen, name)))

    def _noting(self, method):
        def noted(*arguments, **options):
            self.down_at = reactor.seconds()
            return method(*arguments, **options)

        return noted


def tree_reads(phone):
    return phone.companion.tree_reads + sum(words[0] == "uiautomator" for words in phone.commands)


async def take_steps(gateway, phone, count):
    fingers, rows = Fingers(phone.touchscreen), []
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Benchmark")
        for _ in range(WARM_UP + count):
            # A phone paints in milliseconds, so the simulated one paints ahead.
            frame = phone.screen.apps[Market.package].prepare()
            await asyncio.to_thread(Encoder(frame.size).encode, frame, key=True)
            reads, ref = tree_reads(phone), agent.ref(REFRESH)
            asked = reactor.seconds()
            result = await agent.call("phone_tap", ref=ref)
            answered = reactor.seconds()
            assert result.startswith("settled") and "settle:" not in result, result
            await asyncio.sleep(THINKING_SECONDS)
            changes = phone.companion.last_change_at, phone.scrcpy.last_change_at, fingers.down_at
            changed = max(filter(None, changes))
            rows.append((fingers.down_at - asked, answered - changed, tree_reads(phone) - reads))

    async def all_pictured():
        steps = await gateway.owner.steps()
        return all(len(step["screenshots"]) == 2 for step in steps[WARM_UP:])

    await eventually(all_pictured)
    assert all(to_reply > 0 for _, to_reply, _ in rows[WARM_UP:]), "a reply came too early"
    return rows[WARM_UP:]


def depot_phone():
    phone = SimulatedPhone(reactor)
    phone.scrcpy.encoder_limit = SMALL_VIDEO  # It could not film a moving screen whole.
    Depot.open_on(phone, reactor, SLOW_SECONDS)
    return phone


async def visit_slow_screens(gateway, phone):
    """For each kind of screen, the steps by buttons that are new, and by one that is known."""

    async def visit(label):
        reads, asked = tree_reads(phone), reactor.seconds()
        result = await agent.tap(label)
        row = DONE in result, tree_reads(phone) - reads, reactor.seconds() - asked
        while DONE not in result:
            result = await agent.call("phone_observe", wait_ms=200)
        await agent.tap("Again")
        await asyncio.sleep(THINKING_SECONDS)
        return row

    kinds = {}
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Benchmark")
        for name, label in (
            ("it moves until then", "Count"),
            ("it stands still, then fills in", "Load"),
        ):
            for _ in range(LESSONS):
                await visit(f"{label} 0")
            pairs = [
                (await visit(f"{label} {n}"), await visit(f"{label} 0")) for n in range(1, BUTTONS)
            ]
            kinds[name] = zip(*pairs, strict=True)
    return kinds


async def measure(phone, work, *, fast):
    adb = AdbServer()
    with TemporaryDirectory() as folder:
        gateway = GatewayProcess(Path(folder), adb.port)
        try:
            adb.start()
            await as_future(adb.connect(phone))
            await gateway.start(*fast_flags(gateway) if fast else ())
            if fast:
                await streaming(gateway)
            return await work(gateway, phone)
        finally:
            await gateway.stop()
            adb.close()


def memory_rows():
    for path, fast in PATHS.items():
        for name, runs in wait_aio(measure(depot_phone(), visit_slow_screens, fast=fast)).items():
            new, known = ([mean(it) for it in zip(*rows, strict=True)] for rows in runs)
            yield (
                f"{path}: {name}",
                f"{new[0]:.0%}, {known[0]:.0%}",
                f"{new[1]:.1f}, {known[1]:.1f}",
                f"{new[2]:.2f}, {known[2]:.2f}",
            )


def step_rows():
    for path, fast in PATHS.items():
        work = partial(take_steps, count=STEPS if fast else STEPS // 4)
        *times, reads = zip(*wait_aio(measure(market_phone(), work, fast=fast)), strict=True)
        yield path, *map(spread, times), max(reads)


def main():
    title = f"A tap on a screen of {NODES} nodes"
    table((title, "Request to touch", "Last change to reply", "Tree reads"), *step_rows())
    title = f"A tap whose screen takes {SLOW_SECONDS} s, without and with memory"
    heads = "Results that show the finished screen", "Tree reads", "Seconds to the reply"
    table((title, *heads), *memory_rows())


if __name__ == "__main__":
    try:
        main()
    finally:
        stop()
