"""The shim in front of a real gateway."""

import asyncio
import json
import os
import shutil
import socket
from urllib.parse import urlsplit

import pytest
from mcp import MCPError
from mcp.client.extension import advertise
from mcp.server.apps import EXTENSION_ID

from pinky.gateway.tools.definitions import ALL
from tests.mcp.test_door import post
from tests.support.gateway import SCRIPTS, eventually
from tests.support.shim import enrolled, shim_here, shim_process

pytestmark = pytest.mark.aio

QUESTION = {"summary": "Shall I go on?"}


async def no_card_is_open(gateway):
    async def none():
        return not await gateway.owner.call("approvals.list")

    return await eventually(none)


async def test_it_outlasts_a_gateway_that_stops_and_comes_back_on_another_port(
    gateway, monkeypatch
):
    monkeypatch.setenv("PINKY_HOME", str(gateway.home.path))
    await enrolled(gateway)
    old_port, notices = urlsplit(gateway.status["rpc_url"]).port, []
    async with gateway.agent() as direct:
        served = (await direct.client.list_tools()).tools
    await gateway.stop()

    async def hear(notice):
        notices.append(notice.method)

    async with shim_here(mode="legacy", message_handler=hear) as agent:
        assert (await agent.client.list_tools()).tools == served
        assert (await agent.client.list_resources()).resources == []
        with pytest.raises(MCPError, match="gateway_unreachable"):
            await agent.client.read_resource("pinky://tasks")
        down = await agent.call("phone_connect", task="Look")
        assert down.startswith("gateway_unreachable Nothing was done.")
        assert "twistd pinky" in down
        assert not gateway.home.address.exists()

        with socket.socket() as holder:
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("127.0.0.1", old_port))
            await gateway.start()
        assert (await agent.call("phone_connect", task="Look")).startswith("settled")
        shot = await agent.client.call_tool("phone_observe", {"screenshot": True})

    assert [each.type for each in shot.content] == ["text", "image"]
    assert "notifications/tools/list_changed" in notices


async def test_a_host_of_either_revision_gets_the_live_view_and_the_history(gateway):
    await enrolled(gateway)
    page = "text/html;profile=mcp-app"

    for mode, missing in (("legacy", -32002), ("auto", -32602)):
        apps = [advertise(EXTENSION_ID, {"mimeTypes": [page]})]
        async with shim_here(mode=mode, extensions=apps) as agent:
            await agent.call("phone_connect", task=f"Look in {mode}")
            tools = {each.name: each for each in (await agent.client.list_tools()).tools}
            view = await agent.client.read_resource(
                tools["phone_connect"].meta["ui"]["resourceUri"]
            )
            _, latest, *_ = (await agent.client.list_resources()).resources
            task = await agent.client.read_resource(latest.uri)
            with pytest.raises(MCPError, match="has no resource") as raised:
                await agent.client.read_resource("pinky://tasks/task_0")
            await agent.call("phone_release")

        assert raised.value.code == missing
        assert view.contents[0].mime_type == page
        assert f"Look in {mode}" in task.contents[0].text


async def test_cancelling_withdraws_the_approval_in_either_revision(gateway):
    await enrolled(gateway)

    for mode in ("legacy", "auto"):
        async with shim_here(mode=mode) as agent:
            await agent.call("phone_connect", task="Ask")
            call = agent.begin("phone_request_approval", **QUESTION)
            await gateway.owner.card()
            call.cancel()
            assert await no_card_is_open(gateway)
            await agent.call("phone_release")


async def test_another_client_of_the_agent_cannot_cancel_its_call_by_number(gateway, monkeypatch):
    url, token = gateway.status["mcp_url"], await gateway.token()
    monkeypatch.setenv("PINKY_URL", url)
    monkeypatch.setenv("PINKY_TOKEN", token)
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
    async with shim_here() as agent:
        await agent.call("phone_connect", task="Ask")
        call = agent.begin("phone_request_approval", **QUESTION)
        card = await gateway.owner.card()

        assert (await post(url, token, json=cancel)).status_code == 202

        await gateway.owner.call("approvals.deny", id=card["id"])
        assert (await call).startswith("approval_denied")


async def test_closing_it_withdraws_the_approval_and_it_prints_only_mcp(gateway):
    await enrolled(gateway)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    # Nothing listens there, and a shim that took a proxy from the environment would find out.
    env = {**os.environ, "ALL_PROXY": "http://127.0.0.1:1", "NO_PROXY": "", "no_proxy": ""}
    shim = await asyncio.create_subprocess_exec(SCRIPTS / "pinky", "mcp", env=env, **pipes)

    def send(**message):
        shim.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    try:
        client = {"name": "test", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        send(id=1, method="initialize", params=hello)
        send(method="notifications/initialized")
        shim.stdin.write(b"not JSON\n")
        for number, name, arguments in (
            (2, "phone_connect", {"task": "Ask"}),
            (3, "phone_request_approval", QUESTION),
        ):
            while json.loads(await shim.stdout.readline())["id"] != number - 1:
                pass
            send(id=number, method="tools/call", params={"name": name, "arguments": arguments})
        await gateway.owner.card()
    finally:
        out, _ = await shim.communicate(b"")

    assert await no_card_is_open(gateway)
    assert shim.returncode == 0
    assert all(json.loads(line)["jsonrpc"] == "2.0" for line in out.splitlines())


async def test_it_lists_the_tools_when_the_network_swallows_everything(monkeypatch):
    monkeypatch.setattr("pinky.client.agent.shim._LIST_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("PINKY_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setenv("PINKY_TOKEN", "pinky_token")
        async with shim_here() as agent, asyncio.timeout(30):  # The relay would wait longer.
            listed = await agent.client.list_tools()

    assert ([each.name for each in listed.tools], listed.ttl_ms) == (list(ALL), 0)


async def test_a_stdio_client_gets_in_with_its_own_key_and_a_changed_server_key_is_refused(
    gateway, tmp_path
):
    link = await gateway.link(role="agent", name="Laptop", scope="Dinely")

    async with shim_process("mcp", "--link", link, "--as", "editor") as agent:
        assert (await agent.call("phone_connect", task="Look")).startswith("settled")
        assert (await agent.call("phone_launch", app="Chatter")).startswith("scope_denied")
        assert (await gateway.owner.call("history.list"))[0]["agent"] == "Laptop"
        assert (tmp_path / "laptop/agents/editor/identity.pem").stat().st_mode & 0o077 == 0

        await gateway.owner.call("agents.remove", agent="Laptop")
        assert "does not know this agent" in await agent.call("phone_observe")

        await gateway.stop()
        assert "No gateway answers" in await agent.call("phone_observe")

        shutil.rmtree(gateway.home.path)
        await gateway.restart()
        refused = await agent.call("phone_connect", task="Look")

    assert refused.startswith("gateway_unreachable")
    assert "has changed" in refused
    assert await gateway.owner.call("history.list") == []
