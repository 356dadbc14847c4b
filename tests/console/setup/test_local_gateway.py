import json
import os
import socket
from pathlib import Path

import pytest

from pinky.client.person.local import LocalGateway
from pinky.home import Home
from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.support.fast import placeholder_server
from tests.support.loop import as_future, reactor, wait
from tests.support.shim import shim_process

pytestmark = pytest.mark.aio

CHOSEN = "nobody else has this"


@pytest.fixture
def local(tmp_path, user, monkeypatch):
    """A folder with only settings: a port that is taken, and nothing to download."""
    gateway = LocalGateway(reactor, Home(tmp_path / "data"))
    phone = SimulatedPhone(reactor, "CABLE1", "On the cable")
    adb = reactor.listenTCP(0, adb_host_factory([phone]), interface="127.0.0.1")
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(adb.getHost().port))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.setenv("PINKY_PASSPHRASE", CHOSEN)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        gateway.home.path.mkdir(mode=0o700)
        gateway.home.settings.write_text(
            f"port: {taken.getsockname()[1]}\nweb_port: 0\nmcp_port: 0\nocr: off\n"
            "companion: off\niphones: off\n"
            f"scrcpy_server: {placeholder_server(tmp_path)}\n"
        )
        yield gateway
    if gateway.pid:
        wait(gateway.stop())
    adb.stopListening()


@pytest.mark.timeout(400)  # It starts the gateway three times.
async def test_from_no_gateway_to_an_agent_on_a_phone_and_back_after_a_stop(
    local, open_console, user
):
    (user / ".cursor").mkdir()
    (user / ".cursor/mcp.json").write_text('{"mcpServers": {"other": {"command": "x"}}}')
    (user / ".claude.json").write_text("// not JSON")

    ui = open_console(local.home, None)
    await ui.click("I understand")
    await ui.click("Start a gateway here")
    await ui.click("A simulated phone")
    await ui.click("Start")
    await ui.see("at least 8 characters")
    for then in ("Tab", "Return"):
        ui.type(CHOSEN)
        ui.press(then)
    await ui.see("is in use on 127.0.0.1")
    await ui.click("Use any free ports")
    await ui.click("Start")

    await ui.until(lambda: ui.shows("Pixel 9 is ready"), "the checks", seconds=90)
    assert os.getsid(local.pid) == local.pid
    inherited = [Path(f"/proc/{local.pid}/{name}") for name in ("environ", "cmdline")]
    written = [each for each in local.home.path.rglob("*") if each.is_file()]
    assert [it for it in inherited + written if CHOSEN.encode() in it.read_bytes()] == []

    await ui.click("Connect an agent")
    await ui.see(".claude.json cannot be edited", "Found on this computer")
    await ui.click("Connect Cursor")
    await ui.see("Restart Cursor")
    servers = json.loads((user / ".cursor/mcp.json").read_text())["mcpServers"]
    assert servers["other"] == {"command": "x"}
    assert "untrusted" in (user / ".cursor/skills/pinky/SKILL.md").read_text()
    entry, desk = servers["pinky"], ui.console.desk
    async with shim_process(*entry["args"], command=entry["command"], **entry["env"]) as agent:
        connecting = agent.begin("phone_connect", task="Say hello")
        (card,) = await ui.until(lambda: desk.state.cards, "the agent to ask for a scope")
        assert card["agent"].startswith("Cursor on ")
        await as_future(desk.allow(card.id, scope="everything"))
        if not (await connecting).startswith("settled"):  # It may have given up waiting.
            assert (await agent.call("phone_connect", task="Say hello")).startswith("settled")

    first = local.pid
    ui = open_console(local.home, CHOSEN)  # The gateway has outlived a console.
    await ui.until(lambda: ui.console.desk.state.is_open)
    assert local.pid == first
    ui.console.go("connect_agent")
    await ui.see("It has Pinky's tools")
    await ui.click("Add phone")
    await ui.see("sees no real ones")

    ui.console.go("settings", section="advanced")
    await ui.click("Stop the gateway")
    await ui.see("Stop the gateway?")
    await ui.click("Stop")
    await ui.gone("Stop the gateway?")
    ui.console.go("add_phone")
    await ui.click("Start the gateway")
    await ui.click("My own phones")
    await ui.click("Start")
    await ui.gone("It keeps running")
    await ui.see("On the cable")
    assert local.pid not in (None, first)

    from pinky_console.setup.entry import remedy

    ui.show(remedy(ui.console))  # As for a gateway that hangs.
    await ui.click("Start the gateway")
    await ui.click("Start")
    await ui.see("It is running already.")
