import base64
import json
import ssl
from io import BytesIO

import httpx2
import pytest
from PIL import Image

from tests.support.agent import mcp_client

pytestmark = pytest.mark.aio

MODES = {"legacy": "2025-11-25", "auto": "2026-07-28"}
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


async def post(url, token, **request):
    headers = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    async with httpx2.AsyncClient(trust_env=False) as http:
        return await http.post(url, headers=headers | request.pop("headers", {}), **request)


@pytest.mark.parametrize("mode", MODES)
async def test_both_revisions_get_the_tools_in_a_dialect_every_client_takes(gateway, mode):
    async with gateway.agent(mode=mode) as agent:
        assert agent.client.protocol_version == MODES[mode]
        tools = (await agent.client.list_tools()).tools

    names = (
        "connect release observe tap type swipe pinch drag gesture pick dismiss key launch apps "
        "batch flow read_list "
        "wait_for files app logs device fill request_approval handoff"
    )
    assert [tool.name for tool in tools] == [f"phone_{name}" for name in names.split()]
    for tool in tools:
        assert tool.output_schema is None
        assert not {"oneOf", "anyOf", "allOf"} & tool.input_schema.keys()
        assert all(
            isinstance(each["type"], str) for each in tool.input_schema["properties"].values()
        )


@pytest.mark.parametrize("mode", MODES)
async def test_a_screenshot_is_an_image_block_of_the_size_in_the_header(gateway, mode):
    async with gateway.agent(mode=mode) as agent:
        await agent.call("phone_connect", task="Look")
        result = await agent.client.call_tool("phone_observe", {"screenshot": "true"})

    text, image = result.content
    assert result.structured_content is None
    assert text.text.startswith("settled screen 900x2000")
    assert Image.open(BytesIO(base64.b64decode(image.data))).size == (900, 2000)


async def test_a_failed_screenshot_is_named_and_not_replaced(gateway, phone):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Look")
        phone.faults.screencap_fails.arm()
        (text,) = (await agent.client.call_tool("phone_observe", {"screenshot": True})).content

        assert (await agent.tap("Dinely")).startswith("settled")

    assert "\nno screenshot: " in text.text


async def test_errors_are_marked_and_statuses_are_not(gateway):
    async with gateway.agent() as agent:
        early = await agent.client.call_tool("phone_observe", {})
        unknown = await agent.client.call_tool("phone_approve", {})
        await agent.call("phone_connect", task="Look")
        blocked = await agent.client.call_tool("phone_launch", {"app": "Northbank"})

    assert (
        early.content[0].text
        == "not_connected This agent has no task. Call phone_connect to start one."
    )
    assert unknown.content[0].text.startswith('invalid_arguments There is no tool "phone_approve"')
    assert (early.is_error, unknown.is_error, blocked.is_error) == (True, True, False)


async def test_a_lease_follows_the_token_over_connections_ports_and_revisions(gateway, phone):
    token = await gateway.token()
    async with gateway.agent(token=token, mode="legacy") as first:
        await first.call("phone_connect", task="Lunch")
    async with mcp_client(gateway.status["web_url"] + "mcp", token) as second:
        assert (await second.call("phone_tap", ref=first.ref("Dinely"))).startswith("settled")
    async with gateway.agent() as other:
        assert (await other.call("phone_connect", task="Dinner")).startswith("lease_held")
        assert (await other.call("phone_release")).startswith("not_connected")


@pytest.mark.parametrize("token", [None, "pinky_wrong"])
async def test_a_wrong_token_is_told_the_fix(gateway, token):
    response = await post(gateway.status["mcp_url"], token, json=PING)

    assert response.status_code == 401
    assert "pinky agent add" in response.json()["error"]["message"]


@pytest.mark.parametrize("revision", MODES.values())
@pytest.mark.parametrize("body", [b'{"jsonrpc": ', b"\xff\xfe\x00", b"[" * 100_000, b"7"])
async def test_malformed_json_is_refused_and_the_gateway_goes_on(gateway, revision, body):
    url, token = gateway.status["mcp_url"], await gateway.token()

    response = await post(url, token, content=body, headers={"MCP-Protocol-Version": revision})

    assert response.status_code == 400
    assert response.json()["error"]["code"] in (-32700, -32600, -32602)
    assert ("This is not valid JSON: " in response.text) == (body != b"7")
    assert (await post(url, token, json=PING)).status_code == 200


async def test_only_an_agents_certificate_opens_the_tools_over_tls(gateway, tmp_path):
    link = await gateway.link(role="agent", name="Remote", scope="Dinely")
    enrolled = (await gateway.cli("enrol", link, "--json", PINKY_HOME=str(tmp_path / "far"))).json

    def context(folder):
        made = ssl.create_default_context(cafile=folder / "ca.pem")
        made.load_cert_chain(folder / "identity.pem")
        return made

    async with mcp_client(enrolled["url"], verify=context(tmp_path / "far" / "agent")) as agent:
        await agent.call("phone_connect", task="Look")
        assert (await agent.call("phone_launch", app="Chatter")).startswith("scope_denied")
    async with httpx2.AsyncClient(verify=context(gateway.home.client), trust_env=False) as http:
        assert (await http.post(enrolled["url"], content=json.dumps(PING))).status_code == 401
    assert (await gateway.owner.call("history.list"))[0]["agent"] == "Remote"
