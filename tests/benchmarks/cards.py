"""Times a card's way to many clients: python -m tests.benchmarks.cards

docs/performance.md has the method and the figures.
"""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.loop import stop, wait_aio  # isort: skip

from tests.benchmarks.tables import table
from tests.support.gateway import GatewayProcess, passphrase_of
from tests.support.wire import ask, enrol_at, key_socket

CLIENTS, CARDS = 50, 21


async def connect(gateway, stack, name):
    """Each is a person of their own, so that the gateway can share no message between two."""
    await enrol_at(gateway.folder / name, await gateway.join(name, "approver"))
    socket = await stack.enter_async_context(
        key_socket(gateway, gateway.folder / name, compression=None, max_queue=None)
    )
    await ask(socket, "session.unlock", passphrase=passphrase_of(name))
    return socket


async def arrival(socket):
    while (message := json.loads(await socket.recv())).get("method") != "approval.opened":
        pass
    return time.time(), message["params"]["id"]


async def slowest_arrivals(gateway, agent, ref, sockets):
    delays = []
    for _ in range(CARDS):
        paying = agent.begin("phone_tap", ref=ref)
        last, id = max(await asyncio.gather(*map(arrival, sockets)))
        await gateway.owner.call("approvals.deny", id=id)
        await paying
        (approval,) = (await gateway.owner.steps())[-1]["approvals"]
        assert approval["id"] == id
        delays.append(last - approval["opened_at"])
    return delays


async def measure():
    with TemporaryDirectory() as folder:
        gateway, sockets, rows = GatewayProcess(Path(folder), 0), [], {}
        async with AsyncExitStack() as stack:
            stack.push_async_callback(gateway.stop)
            await gateway.start("--demo")
            agent = await stack.enter_async_context(gateway.agent())
            ref = await agent.walk_to_checkout()
            for count in (1, CLIENTS):
                while len(sockets) < count:
                    sockets.append(await connect(gateway, stack, f"Person {len(sockets)}"))
                rows[count] = await slowest_arrivals(gateway, agent, ref, sockets)
    return rows


def main():
    rows = (
        (count, f"{1000 * median(delays):.1f} ms", f"{1000 * max(delays):.1f} ms")
        for count, delays in wait_aio(measure()).items()
    )
    table(("Clients", "From a card's opening until the last has it", "At worst"), *rows)


if __name__ == "__main__":
    try:
        main()
    finally:
        stop()
