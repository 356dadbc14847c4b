"""`twistd pinky` with default settings behind a real adb server, and what its clients do."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pinky.rpc.framing import Kind
from tests.benchmarks.market import REFRESH
from tests.benchmarks.meters import Meter
from tests.support.adb import AdbServer
from tests.support.fast import fast_flags, streaming
from tests.support.gateway import PASSPHRASE, GatewayProcess
from tests.support.iphone import UsbmuxdServer
from tests.support.loop import as_future
from tests.support.wire import ask, key_socket

_KIND = 4  # Its place in a stream's message.


@asynccontextmanager
async def metered_gateway(phones, cores):
    """Since taskset starts it on those cores, it is no fork that shares the memory of another."""
    async with AsyncExitStack() as stack:
        adb, usbmuxd = AdbServer(), UsbmuxdServer()
        stack.callback(adb.close)
        stack.push_async_callback(lambda: as_future(usbmuxd.stop()))
        adb.start()
        for phone in phones:
            await as_future(adb.connect(phone))
        gateway = GatewayProcess(Path(stack.enter_context(TemporaryDirectory())), adb.port)
        gateway.wrapper = "taskset", "--cpu-list", ",".join(map(str, cores))
        gateway.variables["USBMUXD_SOCKET_ADDRESS"] = usbmuxd.address
        gateway.flags = "--iphones=on", "--ocr=on"
        stack.push_async_callback(gateway.stop)
        await gateway.start(*fast_flags(gateway), phones=len(phones))
        await streaming(gateway)
        gateway.meter, gateway.adb_meter = Meter(gateway.process.pid), Meter(adb.pid)
        yield gateway


class Viewer:
    frames = size = 0

    async def count(self, socket):
        async for message in socket:
            if isinstance(message, bytes) and message[_KIND] == Kind.PACKET:
                self.frames += 1
                self.size += len(message)


@asynccontextmanager
async def viewer_of(gateway, phone):
    """On a TLS connection of its own."""
    viewer = Viewer()
    async with key_socket(gateway, gateway.home.client, compression=None, max_size=None) as socket:
        assert "result" in await ask(socket, "session.unlock", passphrase=PASSPHRASE)
        request = {"method": "streams.watch", "params": {"device": phone.name}}
        await socket.send(json.dumps({"jsonrpc": "2.0", "id": 2, **request}))
        counting = asyncio.create_task(viewer.count(socket))
        try:
            yield viewer
        finally:
            counting.cancel()


async def connect(agent, phone):
    result = await agent.call("phone_connect", task="Benchmark", device=phone.name)
    assert result.startswith("settled"), result


async def step(agent, phone, label=REFRESH):
    """Tap, and return how many seconds that took."""
    ref, taps = agent.ref(label), phone.taps
    agent.transcript = f'[{ref}] button "{label}"\n'  # A result need not list it again.
    began = time.perf_counter()
    result = await agent.call("phone_tap", ref=ref)
    seconds = time.perf_counter() - began
    assert result.startswith("settled"), result
    assert phone.taps == taps + 1
    phone.may_scroll = True
    return seconds
