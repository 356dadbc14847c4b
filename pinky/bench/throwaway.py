"""A gateway that lasts for one run, and finds only the harness's simulated phones."""

import os
import secrets
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from twisted.internet.task import deferLater

from pinky.bench.family import apart
from pinky.bench.simulated import SimulatedPhones
from pinky.bench.stage import Stage
from pinky.client.blocking import in_thread
from pinky.client.person.local import LocalGateway
from pinky.client.person.rpc import RpcClient, Unreachable, locate
from pinky.home import Home, write_private
from pinky.model.errors import PinkyError

FLAGS = ("--port=0", "--web-port=0", "--mcp-port=0", "--record=off")

_START_SECONDS = 90
_STOP_SECONDS = 30


@asynccontextmanager
async def throwaway_stage(reactor: Any, platform: str) -> AsyncIterator[Stage]:
    if platform == "ios" and not find_spec("pymobiledevice3"):
        raise PinkyError("A simulated iPhone needs the ios extra: pip install 'pinky[ios]'.")
    with (
        TemporaryDirectory(prefix="pinky-bench-", ignore_cleanup_errors=True) as folder,
        closing(SimulatedPhones(reactor, platform)) as phones,
    ):
        home, passphrase = Home(Path(folder)), secrets.token_hex(16)
        await LocalGateway(reactor, home).make_owner(passphrase)
        process = _spawn(home, phones)
        try:
            with closing(await _connect(reactor, home, process)) as client:
                await client.call("session.unlock", passphrase=passphrase)
                yield Stage(client, *locate(home), phones)
        finally:
            await in_thread(reactor, lambda: _stop(process))


def _spawn(home: Home, phones: SimulatedPhones) -> subprocess.Popen[bytes]:
    server = home.path / "scrcpy-server"
    write_private(server, b"A simulated phone takes any file for scrcpy's server.\n")
    command = [sys.executable, "-P", "-m", "pinky.bench.tethered", "--log-level=critical", "pinky"]
    command += [*FLAGS, f"--scrcpy-server={server}", f"--iphones={phones.platform == 'ios'}"]
    own = {"PINKY_HOME": str(home.path), "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring"}
    with (home.path / "start.log").open("wb") as log:
        return subprocess.Popen(
            command,
            cwd=home.path,
            env={**os.environ, **phones.variables, **own},
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            **apart(),
        )


async def _connect(reactor: Any, home: Home, process: subprocess.Popen[bytes]) -> RpcClient:
    deadline = reactor.seconds() + _START_SECONDS
    while process.poll() is None and reactor.seconds() < deadline:
        with suppress(Unreachable):
            return await RpcClient.connect(reactor, *locate(home))
        await deferLater(reactor, 0.1)
    said = (home.path / "start.log").read_text(errors="replace").strip().rpartition("\n")[2]
    raise PinkyError(f"The run's gateway did not start. {said.removeprefix('pinky: ')}")


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.communicate(timeout=_STOP_SECONDS)
    process.kill()
    process.wait()
