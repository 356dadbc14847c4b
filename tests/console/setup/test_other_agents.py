import json
from functools import partial

import pytest

from pinky.client.agent.identity import access_of
from tests.support.agent import mcp_client
from tests.support.shim import shim_here

pytestmark = pytest.mark.aio


async def test_any_other_agent_gets_a_command_or_a_token_that_works(ui, gateway, user):
    from pinky_console.kit import clipboard

    async def add(name, kind):
        await ui.click("Another agent")
        await ui.click(kind)
        await ui.fill("Name", name)
        ui.press("Return")
        await ui.see(f"Connect {name}")
        await gateway.owner.call("agents.set_scope", agent=name, scope="read-only")

    async def copied(near):
        await ui.click("Copy", near=near)
        return clipboard.paste()

    ui.console.go("connect_agent")
    await add("Codex 编辑器", "A command")
    entry = json.loads(await copied("Add this MCP server"))
    assert entry["args"] == ["mcp", "--as", "codex-2"]  # `codex` is kept for Codex itself.
    assert entry["env"] == {"PINKY_HOME": str(gateway.home.path)}
    async with shim_here(partial(access_of, gateway.home, "codex-2")) as agent:
        assert "Pixel 9" in await agent.call("phone_connect", task="Look")
        await agent.call("phone_release")
    await ui.click("Done")

    await add("A script", "A URL and a token")
    async with mcp_client(await copied("URL on the"), await copied("Token")) as agent:
        assert "Pixel 9" in await agent.call("phone_connect", task="Look")
