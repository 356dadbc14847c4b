"""Faults that users of similar tools have met with MCP clients, each over the wire."""

import json
import random
from io import BytesIO

import httpx2
import mcp_types as types
import pytest
from PIL import Image

from tests.mcp.hosting import APPS, picture
from tests.mcp.test_door import post
from tests.support.agent import approval_id
from tests.support.deadlines import left_pending
from tests.support.fast import start_fast
from tests.support.gateway import eventually

pytestmark = pytest.mark.aio


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def result_in(response):
    return json.loads(response.text.rpartition("data: ")[2])["result"]


def parts_of(schema):
    yield schema
    for each in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from parts_of(each)


async def test_the_tool_list_is_small_and_in_a_dialect_that_every_client_takes(gateway):
    url, token = gateway.status["mcp_url"], await gateway.token()
    envelope = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"extensions": APPS},
    }
    modern = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/list"}
    old = await post(url, token, json=rpc("tools/list"))
    with_apps = await post(url, token, json=rpc("tools/list", _meta=envelope), headers=modern)

    assert len(result_in(with_apps)["tools"]) == len(result_in(old)["tools"]) + 1
    for response in (old, with_apps):
        tools, size = result_in(response)["tools"], len(response.content)
        assert size <= 16_000
        for schema in (part for tool in tools for part in parts_of(tool["inputSchema"])):
            assert isinstance(schema["type"], str)
            assert not {"oneOf", "anyOf", "allOf", "$ref"} & schema.keys()


async def test_a_noisy_screen_fits_every_client_and_is_tapped_in_its_own_pixels(
    gateway, phone, monkeypatch
):
    noise = BytesIO()
    pixels = random.Random(1).randbytes(900 * 2000 * 3)
    coarse = Image.frombytes("RGB", (900, 2000), pixels).resize((1080, 2400), Image.NEAREST)
    coarse.save(noise, "png", compress_level=0)

    async def screenshot():
        return noise.getvalue()

    token = await gateway.token()
    async with gateway.agent(token=token) as agent:
        await agent.call("phone_connect", task="Look")
        with monkeypatch.context() as patch:
            patch.setattr(phone, "screenshot", screenshot)
            call = rpc("tools/call", name="phone_observe", arguments={"screenshot": True})
            response = await post(gateway.status["mcp_url"], token, json=call)
        tapped = await agent.call("phone_tap", **agent.place("Dinely"))

    image = types.ImageContent.model_validate(result_in(response)["content"][1])
    assert 300_000 < len(response.content) < 2**20
    assert picture(image).size == (900, 2000)
    assert "app: Dinely" in tapped


async def test_strings_and_placeholders_are_understood_and_a_real_conflict_is_not(fast_gateway):
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="Lunch")
        ref = agent.ref("Dinely")
        assert "ref must be a whole number" in await agent.call("phone_tap", ref="abc")
        assert "Give either ref" in await agent.call("phone_tap", ref=ref, x=5, y=9)
        filled = {"x": 0, "y": 0, "device": "", "approval_id": "", "handle": ""}
        assert "app: Dinely" in await agent.call("phone_tap", ref=ref, **filled)
        steps = [{"tool": "tap", "ref": str(agent.ref("Orders")), "long_press": "false"}]
        assert "Reorder" in await agent.call("phone_batch", steps=json.dumps(steps))


async def test_a_batch_that_runs_and_is_then_held_answers_in_time_and_resumes_in_a_new_session(
    timeouts, unstarted, phone
):
    gateway = await start_fast(unstarted, [phone])
    token = await gateway.token()
    async with gateway.agent(token=token, mode="legacy") as first:
        pay = await first.walk_to_checkout()
    steps = [
        {"tool": "type", "ref": first.ref("Note"), "text": "Hot", "append": True},
        {"tool": "key", "key": "back"},
        {"tool": "tap", "ref": pay},
    ]
    async with gateway.agent(token=token, mode="legacy") as second:
        held = await left_pending(gateway, second.begin("phone_batch", steps=steps))
    assert "rule: Payments" in held
    async with gateway.agent() as other:
        assert (await other.call("phone_connect", task="Dinner")).startswith("lease_held")
    await gateway.owner.call("approvals.allow", id=approval_id(held))
    async with gateway.agent(token=token, mode="legacy") as third:
        done = await third.call("phone_batch", steps=steps, approval_id=approval_id(held))

    assert done.startswith("settled all 3 steps") and '"Order placed"' in done
    tools = [step["tool"] for step in await gateway.owner.steps()]
    assert tools[4:] == ["phone_type", "phone_key", "phone_tap"]
    assert (phone.activations("Place order"), len(await gateway.owner.call("history.list"))) == (
        1,
        1,
    )


async def test_a_payment_whose_reply_was_dropped_is_told_again_and_made_once(fast_gateway, phone):
    gateway, token = fast_gateway, await fast_gateway.token()
    async with gateway.agent(token=token) as agent:
        pay = await agent.walk_to_checkout()
        headers = {
            "Authorization": f"Bearer {token}",
            "Accept": "application/json, text/event-stream",
        }
        call = rpc("tools/call", name="phone_tap", arguments={"ref": pay})

        async def paid():
            return phone.activations("Place order")

        async with (
            httpx2.AsyncClient(trust_env=False, headers=headers, timeout=60) as http,
            http.stream("POST", gateway.status["mcp_url"], json=call),
        ):
            card = await gateway.owner.card()
            await gateway.owner.call("approvals.allow", id=card["id"])
            await eventually(paid)
        resent = await agent.call("phone_tap", ref=pay, approval_id=card["id"])

    stored = (await gateway.owner.steps())[-1]
    assert resent.startswith(f"settled {stored['result']}") and '"Order placed"' in resent
    assert phone.activations("Place order") == 1
