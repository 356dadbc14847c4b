"""Starts each MCP server for a phone behind an adb server, and ends all that it started."""

import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.benchmarks.peers.install import MODULES, node
from tests.benchmarks.peers.standins.device_server import device_server
from tests.benchmarks.peers.standins.snapshot_helper import snapshot_helper
from tests.support.adb import adb_binary, adb_environment
from tests.support.fast import start_fast
from tests.support.gateway import GatewayProcess, eventually


@asynccontextmanager
async def pinky(phone, adb_port, folder, person):
    gateway = GatewayProcess(folder, adb_port)
    try:
        await start_fast(gateway, [phone])
        async with gateway.agent() as agent, person.answering(gateway.owner):
            yield agent.client
    finally:
        await gateway.stop()


@asynccontextmanager
async def mobile_mcp(phone, adb_port, folder, person):
    env = _environment(adb_port, folder) | {
        "MOBILEMCP_DISABLE_TELEMETRY": "1",
        "MOBILECLI_HOME": str(folder / "mobilecli"),
    }
    (mobilecli,) = MODULES.glob("@mobilenext/mobilecli-*/mobilecli-*")
    with (folder / "daemon.log").open("w") as log, device_server(phone):
        daemon = await asyncio.create_subprocess_exec(
            mobilecli, "daemon", "start", env=env, stdout=log, stderr=log
        )

        async def listening():
            assert daemon.returncode is None, "mobilecli's daemon exited"
            return any(each.is_socket() for each in folder.rglob("*"))

        try:
            await eventually(listening)
            async with _client(folder, env, "@mobilenext/mobile-mcp/lib/index.js") as client:
                yield client
        finally:
            if daemon.returncode is None:
                daemon.terminate()
            await daemon.wait()


@asynccontextmanager
async def agent_device(phone, adb_port, folder, person):
    state = folder / "state"
    env = _environment(adb_port, folder) | {
        "AGENT_DEVICE_NO_UPDATE_NOTIFIER": "1",
        "AGENT_DEVICE_STATE_DIR": str(state),
    }
    with snapshot_helper(phone):
        try:
            async with _client(folder, env, "agent-device/bin/agent-device.mjs", "mcp") as client:
                yield client
        finally:
            if (record := state / "daemon.json").exists():
                daemon = json.loads(record.read_text())["pid"]
                os.kill(daemon, signal.SIGTERM)
                await asyncio.to_thread(os.waitpid, daemon, 0)  # An orphan here is our child.


def _environment(adb_port, folder):
    """A whole one, so that no token, proxy or setting of this machine's reaches a peer."""
    tools = folder / "platform-tools"
    tools.mkdir()
    (tools / "adb").symlink_to(adb_binary())
    return adb_environment(adb_port, folder) | {
        "ANDROID_HOME": str(folder),
        "PATH": os.pathsep.join((str(tools), str(node().parent), os.defpath)),
        "USBMUXD_SOCKET_ADDRESS": f"{os.devnull}/usbmuxd",  # Nothing can be there.
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={os.devnull}/bus",  # Nor a keyring.
    }


@asynccontextmanager
async def _client(folder, env, script, *arguments):
    server = StdioServerParameters(
        command=str(node()), args=[str(MODULES / script), *arguments], env=env, cwd=folder
    )
    with (folder / "server.log").open("w") as log:
        async with Client(stdio_client(server, errlog=log)) as client:
            yield client
