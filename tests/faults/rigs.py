"""A real `twistd pinky` with tripwires, its phone and its stores."""

import asyncio
import os
import sqlite3
import sys
from contextlib import AsyncExitStack, asynccontextmanager, closing
from subprocess import DEVNULL

from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.protocols import amp

from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.faults import tripwires
from tests.support import forks
from tests.support.fast import SMALL_VIDEO, fast_flags, streaming
from tests.support.gateway import GatewayProcess, eventually
from tests.support.iphone import UsbmuxdServer, wda_iphone
from tests.support.loop import as_future, reactor
from tests.support.postgres import shared_server

PATIENCE = 90


class _Line(amp.AMP):
    """The test's end."""

    def __init__(self, rig):
        super().__init__()
        self._rig = rig

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)
        self._rig.line = self

    @tripwires.Reach.responder
    def reach(self, name, writes, calls):
        deciding = asyncio.ensure_future(self._rig.on_reach(name, writes, calls))
        return Deferred.fromFuture(deciding).addCallback(lambda fail: {"fail": bool(fail)})


class Rig(GatewayProcess):
    """`on_reach` is awaited at each point while it is armed, and says whether a write fails."""

    line = on_reach = line_port = None

    def __init__(self, folder, adb_port, phone, path, history_url, knocked_out):
        super().__init__(folder, adb_port)
        self.phone, self.path, self.history_url = phone, path, history_url
        self._knocked_out = knocked_out
        self.flags = (
            f"--iphones={'on' if path == 'iphone' else 'off'}",
            "--approval-timeout=600",
            *(fast_flags(self) if path == "fast" else ()),
            *([f"--history-url={history_url}"] if history_url else ()),
        )

    async def launch(self, flags):
        self.line = None
        self.home.address.unlink(missing_ok=True)
        with (self.folder / "twistd.out").open("ab") as out:
            self.process = await forks.start(
                forks.GATEWAY,
                *(sys.executable, "-P", tripwires.__file__, str(self.line_port)),
                *(self._knocked_out, "-n", "pinky", *flags),
                env={**os.environ, **self.variables},
                cwd=self.folder,
                stdin=DEVNULL,
                stdout=out,
                stderr=out,
            )
        await eventually(self._is_listening, PATIENCE)

    async def _is_listening(self):
        return await super()._is_listening() and self.line

    async def is_ready(self):
        devices = (await self.owner.call("status.get"))["devices"]
        return [each["state"] for each in devices] == ["ready"]

    async def until_ready(self):
        await eventually(self.is_ready, PATIENCE)
        if self.path == "fast":
            await streaming(self)

    async def tell(self, command, **arguments):
        return await as_future(self.line.callRemote(command, **arguments))

    async def until_no(self, *kinds):
        """Of "calls" and "steps"."""

        async def none():
            under_way = await self.tell(tripwires.Count)
            return not any(under_way[kind] for kind in kinds)

        await eventually(none, PATIENCE)

    def rows(self, sql, store="history"):
        """Read by the database's own client, so that Pinky's word is not taken for it."""
        if self.history_url and store == "history":
            return shared_server().sql(sql, self.history_url)
        uri = f"{getattr(self.home, store).as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=PATIENCE)) as database:
            return database.execute(sql).fetchall()


@asynccontextmanager
async def rigged(folder, path="adb", engine="sqlite", knocked_out="none"):
    """`path` is how the phone is driven: "adb", "fast" or "iphone"."""
    async with AsyncExitStack() as stack:

        def listen(factory):
            listener = reactor.listenTCP(0, factory, interface="127.0.0.1")
            stack.callback(listener.stopListening)
            return listener.getHost().port

        url = stack.enter_context(shared_server().database()) if engine == "postgres" else ""
        phone = wda_iphone() if path == "iphone" else SimulatedPhone(reactor)
        adb_port = listen(adb_host_factory([] if path == "iphone" else [phone]))
        rig = Rig(folder, adb_port, phone, path, url, knocked_out)
        rig.line_port = listen(Factory.forProtocol(lambda: _Line(rig)))
        if path == "iphone":
            usbmuxd = UsbmuxdServer([phone])
            stack.push_async_callback(lambda: as_future(usbmuxd.stop()))
            rig.variables["USBMUXD_SOCKET_ADDRESS"] = usbmuxd.address
        else:
            phone.scrcpy.encoder_limit = SMALL_VIDEO
        stack.push_async_callback(rig.stop)
        await rig.start(phones=0)
        await rig.until_ready()
        rig.agent_token = await rig.token()
        yield rig
