"""Damaged calls to a running gateway get an answer, and none of them meets a bug."""

import base64
import json

import pytest

from pinky.model.rpc import Code
from pinky.rpc.methods import METHODS
from tests.fuzz.mutation import damaged, reshaped
from tests.fuzz.test_limits import ACCEPT
from tests.support.folders import holding
from tests.support.gateway import PASSPHRASE
from tests.support.wire import ask, exchange, key_socket

pytestmark = pytest.mark.aio

# Those whose parameters have no fixed shape, or are parsed further. None takes an address.
RPC_CALLS = [
    ("history.search", {"query": '"place order" 12,50', "cursor": "1.5/3/t_1", "limit": 5}),
    ("inspect.screen", {"device": "SIM1", "target": {"label": "Dinely", "role": "button"}}),
    ("inspect.point", {"device": "SIM1", "x": 100, "y": 900}),
    ("flows.draft", {"task": "t_1", "parameters": {"dish": "Soup"}}),
    ("flows.save", {"name": "lunch", "text": "steps: [{tap: Cart}]"}),
    ("rules.try", {"file": base64.b64encode(b"rules: []").decode()}),
    ("rules.save", {"rules": [{"name": "A", "match": {"app": ["B"]}, "decision": "ask"}]}),
    ("rate_limits.set", {"limit": {"app": "Chatter", "most": 10, "per": "hour"}}),
    ("tasks.set_apps", {"device": "SIM1", "apps": ["Dinely"]}),
    ("passkeys.challenge", {"method": "status.get", "params": {}}),
]
MCP_CALLS = [
    ("tools/list", {}),
    ("tools/call", {"name": "phone_flow", "arguments": {"name": "a", "parameters": {"b": "c"}}}),
    ("tools/call", {"name": "phone_batch", "arguments": {"steps": [{"tool": "tap", "ref": 1}]}}),
    ("tools/call", {"name": "phone_connect", "arguments": {"task": "Lunch", "device": "None"}}),
    ("resources/read", {"uri": "pinky://tasks/t_1"}),
    ("notifications/cancelled", {"requestId": 1}),
    (
        "initialize",
        {
            "protocolVersion": "2025-11-25",
            "capabilities": {"extensions": {"io.modelcontextprotocol/ui": {"mimeTypes": ["a"]}}},
            "clientInfo": {"name": "A client", "version": "1"},
        },
    ),
]


def call(method, params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


async def test_damaged_rpc_parameters(gateway, dice, rounds):
    async with key_socket(gateway, gateway.home.client) as socket:
        await ask(socket, "session.unlock", passphrase=PASSPHRASE)
        for _ in rounds(150):
            method, params = dice.choice(RPC_CALLS)
            assert params.keys() <= {*METHODS[method].required, *METHODS[method].optional}
            if method == "rules.save":
                revision = (await ask(socket, "policy.get"))["result"]["revision"]
                params = {**params, "revision": revision, "confirm": True}
            reply = await exchange(socket, sent := call(method, reshaped(params, dice)))
            assert reply.get("error", {}).get("code") != Code.INTERNAL_ERROR, sent


async def test_damaged_mcp_requests(gateway, dice, rounds):
    async with holding(gateway) as held:
        await held.call("phone_release")
        for _ in rounds(150):
            body = damaged(json.dumps(call(*dice.choice(MCP_CALLS))).encode(), dice)
            got = await held.http.post(gateway.status["mcp_url"], content=body, headers=ACCEPT)
            is_bug = any(sign in got.text for sign in ("internal_error", "-32603"))
            assert got.status_code < 500 and not is_bug, (body[:500], got.text)
