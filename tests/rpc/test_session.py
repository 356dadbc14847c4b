import pytest
from websockets.exceptions import ConnectionClosedError

from pinky.model.rpc import Code
from tests.support.gateway import PASSPHRASE
from tests.support.wire import ask, exchange, key_socket

pytestmark = pytest.mark.aio


def call(method, params):
    return {"jsonrpc": "2.0", "id": 7, "method": method, "params": params}


BAD_MESSAGES = [
    ('{"jsonrpc": ', Code.PARSE_ERROR, "not valid JSON"),
    (b"\xff\xfe\x00", Code.PARSE_ERROR, "not valid JSON"),
    ("[" * 100_000, Code.PARSE_ERROR, "not valid JSON"),
    (call("approvals.deny", {"id": "\ud800"}), Code.PARSE_ERROR, "not valid JSON"),
    ("[]", Code.INVALID_REQUEST, "1 to 50"),
    ("7", Code.INVALID_REQUEST, "an object"),
    ({"id": 1, "method": "status.get"}, Code.INVALID_REQUEST, '"jsonrpc": "2.0"'),
    (call("status.set", {}), Code.METHOD_NOT_FOUND, "'status.set'"),
    (call("approvals.deny", ["ap_1"]), Code.INVALID_PARAMS, "by name"),
    (call("approvals.deny", {}), Code.INVALID_PARAMS, "id is missing"),
    (call("approvals.deny", {"id": 5}), Code.INVALID_PARAMS, "id must be text"),
    (call("tasks.stop_all", {"device": "SIM1"}), Code.INVALID_PARAMS, "Unknown parameter"),
    (call("agents.add", {"name": "a\nb", "scope": "x"}), Code.INVALID_PARAMS, "one line"),
    (call("agents.add", {"name": "a", "scope": " , "}), Code.REFUSED, "not a scope"),
    (call("links.create", {"role": "owner", "scope": "x"}), Code.REFUSED, "Only an agent's link"),
    (call("agents.add", {"name": "a", "scope": "everythin"}), Code.REFUSED, "not a scope"),
    (call("policy.set", {"mask_codes": "no"}), Code.INVALID_PARAMS, "true or false"),
    (call("tasks.set_apps", {"device": "SIM1", "apps": [""]}), Code.INVALID_PARAMS, "200 names"),
    (call("rate_limits.set", {"limit": {"app": {}}}), Code.REFUSED, "has no most"),
    (call("rules.try", {"file": "not base64"}), Code.REFUSED, "must be base64"),
    (call("tasks.stop", {"device": "Nokia"}), Code.REFUSED, '"SIM1" for "Pixel 9"'),
    (call("history.export", {"id": "x' OR '1"}), Code.REFUSED, "No task has the id"),
    (call("session.unlock", {"passphrase": "wrong"}), Code.WRONG_PASSPHRASE, "Wrong passphrase"),
]


async def test_each_bad_message_is_named_and_the_connection_goes_on(gateway):
    async with key_socket(gateway, gateway.home.client) as socket:
        await ask(socket, "session.unlock", passphrase=PASSPHRASE)
        for message, code, words in BAD_MESSAGES:
            error = (await exchange(socket, message))["error"]
            assert error["code"] == code, message
            assert words in error["message"]

        assert (await ask(socket, "status.get"))["result"]["protocol"] == 1


async def test_a_batch_answers_its_requests_and_not_its_notifications(gateway):
    pause = {"jsonrpc": "2.0", "method": "phones.pause", "params": {"device": "SIM1"}}
    async with key_socket(gateway, gateway.home.client) as socket:
        (reply,) = await exchange(socket, [pause, call("status.get", {})])

    assert reply["id"] == 7
    assert reply["result"]["devices"][0]["paused"] is True


async def test_a_message_past_the_limit_closes_only_its_own_connection(gateway):
    async with key_socket(gateway, gateway.home.client, compression=None) as socket:
        with pytest.raises(ConnectionClosedError) as raised:
            await exchange(socket, " " * (4 * 1024 * 1024 + 1))

    assert raised.value.rcvd.code == 1009
    assert "4194304" in raised.value.rcvd.reason
    assert await gateway.owner.call("tasks.stop_all") == {"stopped": 0}
