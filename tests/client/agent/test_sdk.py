"""Scripts against a whole gateway."""

import asyncio
import os
import re
import signal
import socket
import sys

import httpx2
import pytest

from pinky.client import sdk
from pinky.client.agent.calls import AgentConnection
from tests.client.agent.scripting import be_an_agent, example, start
from tests.support.deadlines import FAR, timeouts
from tests.support.fast import fast_gateway
from tests.support.gateway import eventually, gateway, phone, phones, unstarted
from tests.support.loop import as_future, until

__all__ = ["fast_gateway", "gateway", "phone", "phones", "timeouts", "unstarted"]

pytestmark = pytest.mark.aio


def spy(monkeypatch):
    sent, send = [], AgentConnection.send

    def noted(self, tool, arguments):
        sent.append((tool, arguments))
        return send(self, tool, arguments)

    monkeypatch.setattr(AgentConnection, "send", noted)
    return sent


async def outcomes(gateway):
    async def ended():
        tasks = await gateway.owner.call("history.list")
        return all(each["outcome"] for each in tasks) and [each["outcome"] for each in tasks]

    return await eventually(ended)


async def test_the_manuals_example_pays_once_allowed(fast_gateway, phone, monkeypatch, capsys):
    await be_an_agent(fast_gateway, monkeypatch)

    running = asyncio.create_task(asyncio.to_thread(exec, example("python"), {}))
    card = await fast_gateway.owner.card()
    assert phone.dinely.note.text == "No onions"
    await fast_gateway.owner.call("approvals.allow", id=card["id"])
    await running

    assert (capsys.readouterr().out, len(phone.dinely.orders)) == ("Ordered.\n", 1)
    assert await outcomes(fast_gateway) == ["done"]


async def test_ctrl_c_withdraws_the_approval_even_if_the_task_goes_on(gateway, monkeypatch):
    await be_an_agent(gateway, monkeypatch)
    code = """
from pinky.client.sdk import connect
with connect("A script") as phone:
    try:
        phone.request_approval("Go on?")
    except KeyboardInterrupt:
        input()
        raise
"""

    async def withdrawn():
        return await gateway.owner.call("approvals.list") == []

    pipes = dict.fromkeys(("stdin", "stderr"), asyncio.subprocess.PIPE)
    script = await asyncio.create_subprocess_exec(sys.executable, "-c", code, **pipes)
    await gateway.owner.card()
    script.send_signal(signal.SIGINT)
    await eventually(withdrawn)

    assert (await script.communicate(b"\n"))[1].endswith(b"\nKeyboardInterrupt\n")
    assert await outcomes(gateway) == ["cancelled"]


async def test_the_screen_follows_actions_batches_and_waits(fast_gateway, monkeypatch):
    await be_an_agent(fast_gateway, monkeypatch)
    sent = spy(monkeypatch)

    def script(it):
        it.launch("Dinely")
        it.tap("Orders")
        it.batch([{"tool": "tap", "ref": it.screen.find("Reorder · Chicken rice bowl").ref}])
        it.tap("Cart")
        it.wait_for("Place order")
        it.type("Hot", "Note for the restaurant")
        followed = it.screen
        assert "phone_observe" not in dict(sent)
        assert it.observe(screenshot=True).screenshot.startswith(b"\xff\xd8")
        assert set(followed.elements) == set(it.screen.elements)
        assert (followed.app, followed.keyboard_shown) == ("Dinely", True)
        it.apps()
        return it.screen.find("Note for the restaurant").value

    assert await start(script) == "Hot"


async def test_a_held_call_is_resumed_by_its_id_and_never_by_another_calls(
    timeouts, gateway, monkeypatch
):
    await be_an_agent(gateway, monkeypatch)
    sent = spy(monkeypatch)

    def script(it):
        timeouts.call = 0.1
        with pytest.raises(sdk.Pending) as held:
            it.request_approval("Go on?")
        with pytest.raises(sdk.Pending) as other:
            it.key("back")
        with pytest.raises(sdk.Pending, match="did nothing"):
            other.value.resume()
        timeouts.call = FAR
        return held.value.resume()

    running = start(script, wait=False)
    card = await gateway.owner.card()
    await as_future(until(lambda: running.done() or "approval_id" in sent[-1][1]))
    await gateway.owner.call("approvals.allow", id=card["id"])

    assert "said yes" in (await running).text
    assert [tool for tool, given in sent if "approval_id" in given] == ["phone_request_approval"]


async def test_a_script_waits_through_pending_and_hears_of_a_no(timeouts, gateway, monkeypatch):
    await be_an_agent(gateway, monkeypatch)
    sent = spy(monkeypatch)

    def script(it):
        timeouts.call = 0.1
        try:
            it.request_approval("Go on?")
        finally:
            timeouts.call = FAR

    running = start(script)
    card = await gateway.owner.card()
    await as_future(until(lambda: len(sent) > 3))
    await gateway.owner.call("approvals.deny", id=card["id"], note="Not today")

    with pytest.raises(sdk.Denied, match="Not today"):
        await running
    assert {given["approval_id"] for _, given in sent[2:-1]} == {card["id"]}
    assert await outcomes(gateway) == ["cancelled"]


async def test_a_task_that_begins_on_a_locked_phone_can_wait_for_the_person(
    gateway, phone, monkeypatch
):
    await be_an_agent(gateway, monkeypatch)
    sent = spy(monkeypatch)
    phone.lock()

    def script(it):
        with pytest.raises(sdk.NeedsPerson):
            it.observe()
        it.handoff("Unlock it")
        return it.screen.find("Dinely")

    running = start(script)
    await as_future(until(lambda: running.done() or "phone_handoff" in dict(sent)))
    phone.unlock()

    assert (await running).ref


async def test_a_second_script_of_one_agent_neither_ends_the_first_nor_stays_in_the_queue(
    gateway, monkeypatch
):
    await be_an_agent(gateway, monkeypatch)

    def script(it):
        with pytest.raises(sdk.Unavailable, match="lease_held"), sdk.connect("Next", wait_ms=50):
            pass
        it.apps()
        it.release()
        with sdk.connect("Third") as third:
            return third.screen.width

    assert await start(script) == 900


async def test_a_file_goes_up_and_comes_back_and_a_failed_download_spoils_nothing(
    gateway, monkeypatch, tmp_path
):
    await be_an_agent(gateway, monkeypatch)
    folder = tmp_path / "local"
    folder.mkdir()
    content = os.urandom(8_000_000)
    (folder / "a").write_bytes(content)

    def script(it):
        assert it.upload(folder / "a", "menu & más/#1.bin") == len(content)
        assert it.download("menu & más/#1.bin", folder / "b") == len(content)
        with pytest.raises(sdk.NotFound):
            it.download("absent", folder / "b")
        with pytest.raises(sdk.NotSettled, match="invalid_arguments"):
            it.upload(folder / "a", "../out")
        with pytest.raises(sdk.PinkyError, match="not a regular file"):
            it.upload(folder)
        with pytest.raises(sdk.PinkyError, match="a folder that exists"):
            it.download("a", folder / "no" / "b")

    await start(script)

    assert {each.name: each.read_bytes() for each in folder.iterdir()} == dict.fromkeys(
        "ab", content
    )


async def test_a_gateway_that_dies_leaves_its_call_uncertain_and_the_next_unreachable(
    gateway, monkeypatch
):
    await be_an_agent(gateway, monkeypatch)
    port, writers = int(re.search(r":(\d+)/", gateway.status["mcp_url"])[1]), []

    async def pump(reader, writer):
        writers.append(writer)
        while data := await reader.read(65536):
            writer.write(data.replace(b":%d" % relay_port, b":%d" % port))
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    def script(it):
        with pytest.raises(sdk.Uncertain):
            it.request_approval("Go on?")
        it.key("back")

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    relay_port = server.sockets[0].getsockname()[1]
    monkeypatch.setenv("PINKY_URL", f"http://127.0.0.1:{relay_port}/mcp")
    running = start(script)
    await gateway.owner.card()
    server.close()
    for writer in writers:
        writer.close()

    with pytest.raises(sdk.Unreachable):
        await running

    monkeypatch.setenv("PINKY_URL", gateway.status["mcp_url"])
    monkeypatch.setenv("PINKY_TOKEN", "wrong")
    with pytest.raises(sdk.PinkyError, match="does not know this agent"):
        await start(script)


async def test_with_no_gateway_the_error_says_where_it_looked(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("PINKY_URL", url)
        monkeypatch.setenv("PINKY_TOKEN", "any")

        with pytest.raises(sdk.Unreachable, match=f"No gateway answers at {url}"):
            await start(print)


async def test_a_tunnel_with_no_gateway_behind_it_is_unreachable_and_not_uncertain(monkeypatch):
    async with await asyncio.start_server(lambda _, it: it.close(), "127.0.0.1", 0) as tunnel:
        monkeypatch.setenv("PINKY_URL", f"http://127.0.0.1:{tunnel.sockets[0].getsockname()[1]}")
        monkeypatch.setenv("PINKY_TOKEN", "any")

        with pytest.raises(sdk.Unreachable, match="broke before it answered"):
            await start(print)


async def test_a_proxy_that_gives_up_on_a_call_leaves_it_uncertain(gateway, monkeypatch):
    await be_an_agent(gateway, monkeypatch)
    send, statuses = httpx2.HTTPTransport.handle_request, [413, 504]

    def proxy(self, request):
        if b"phone_key" in request.content:
            return httpx2.Response(statuses.pop(), html="<h1>The proxy's own page</h1>")
        return send(self, request)

    def script(it):
        with pytest.raises(sdk.Uncertain):
            it.key("back")
        with pytest.raises(sdk.PinkyError, match="HTTP 413"):
            it.key("back")

    monkeypatch.setattr(httpx2.HTTPTransport, "handle_request", proxy)
    await start(script)
