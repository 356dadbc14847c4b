"""Each limit, exactly at it and just past it. Afterwards the gateway must serve the next call."""

import base64
import json
import random
from io import BytesIO

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from pinky.model.clients import Link
from pinky.model.errors import PinkyError
from pinky.simulator.shell import capture
from tests.fuzz.capped import MIB
from tests.mcp.test_transfers import answer, raw
from tests.support import trees
from tests.support.folders import holding
from tests.support.gateway import PASSPHRASE
from tests.support.wire import exchange, key_socket, request

pytestmark = pytest.mark.aio
ACCEPT = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


def message(method, size, **params):
    """Of exactly that size, filled with what takes the most memory once it is parsed."""
    text = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    return text.replace('"FILL"', f"[{'{},' * ((size - len(text)) // 3)}0]").ljust(size)


@pytest.fixture
def show(monkeypatch, phone):
    """Makes the phone describe a window that holds these views, or this XML."""

    def show(*views, xml=""):
        dump = trees.dump(*views, package=phone.foreground).decode()
        dump = dump.replace("</node></hierarchy>", f"{xml}</node></hierarchy>")
        monkeypatch.setattr(capture, "hierarchy", lambda *_: dump)

    phone.open(phone.dinely.package)
    return show


async def test_an_mcp_request_of_4_mib(gateway):
    async with holding(gateway) as held:

        async def post(size):
            body = message("tools/call", size, name="phone_tap", arguments={"ref": "FILL"})
            return await held.http.post(gateway.status["mcp_url"], content=body, headers=ACCEPT)

        assert "ref must be a whole number" in (await post(4 * MIB)).text
        past = await post(4 * MIB + 1)
        assert (past.status_code, "limit of 4 MiB" in past.text) == (413, True)


async def test_an_rpc_message_of_4_mib(gateway):
    async with key_socket(gateway, gateway.home.client) as socket:
        reply = await exchange(socket, message("status.get", 4 * MIB, fill="FILL"))
        assert "Unknown parameter 'fill'" in reply["error"]["message"]
        with pytest.raises(ConnectionClosed, match=f"1009.* limit of {4 * MIB}"):
            await exchange(socket, message("status.get", 4 * MIB + 1, fill="FILL"))


async def test_an_upload_of_2_gib_is_judged_by_its_announced_size(gateway):
    async with holding(gateway) as held:

        async def announce(size):
            own = {"Authorization": f"Bearer {held.token}", "Expect": "100-continue"}
            async with raw(gateway, "PUT /files?path=a", Content_Length=size, **own) as ends:
                return await answer(ends[0])

        status, words = await announce(2048 * MIB + 1)
        assert (status, "limit of 2 GiB" in words) == (413, True)
        assert await announce(2048 * MIB) == (100, "")
    file = {"device": "SIM1", "name": "b"}
    with pytest.raises(PinkyError, match=f"0 to {2048 * MIB}"):
        await gateway.owner.call("uploads.begin", **file, size=2048 * MIB + 1)
    begun = await gateway.owner.call("uploads.begin", **file, size=2048 * MIB)
    await gateway.owner.call("uploads.cancel", **begun)


def rows(count):
    boxes = (f"[0,{200 + at % 2000}][900,{260 + at % 2000}]" for at in range(count))
    return "".join(f'<node text="Row" bounds="{box}"/>' for box in boxes)


def nested(count):
    return (
        '<node text="Row" clickable="true" bounds="[0,200][900,900]">' * count + "</node>" * count
    )


@pytest.mark.parametrize(
    ("make", "most", "words"), [(rows, 20_000, "20,000 nodes"), (nested, 500, "500 levels")]
)
async def test_a_tree(gateway, phone, show, make, most, words):
    async with holding(gateway) as held:
        show(xml=make(most - 1))  # The window is one too.
        seen = await held.call("phone_observe")
        assert seen.startswith("settled") and '"Row' in seen, seen
        show(xml=make(most))
        touches = len(phone.touches)
        assert words in await held.call("phone_observe")
        tap = held.begin("phone_tap", x=400, y=400)
        await gateway.owner.answer_during(tap, "deny")
        assert tap.result().startswith("screen_unreadable") and len(phone.touches) == touches


async def test_a_listing_of_200_elements_and_policy_beyond_them(gateway, show):
    buttons = [trees.button(f"Dish {n}", (0, 200 + 9 * n, 900, 209 + 9 * n)) for n in range(200)]
    async with holding(gateway) as held:
        show(*buttons)
        assert '"Dish 199"' in (await held.call("phone_observe")).split("\n")[-1]
        show(*buttons, trees.button("Pay $12.80", (0, 2100, 1080, 2300)))
        first = await held.call("phone_observe")
        assert first.endswith("\n1 more: call phone_observe with offset: 200")
        assert "Pay" not in first and "Pay" in await held.call("phone_observe", offset=200)
        tap = held.begin("phone_tap", x=450, y=1830)
        assert await gateway.owner.answer_during(tap, "deny") == ["Payments"]


def flow(size):
    return "steps: [{tap: Cart}]\n#".ljust(size, "x")


def aliases(size):
    """Scalars count a character more than they have, and each collection counts as one."""
    words = "x" * 1022
    return f"[&a {words}, {'*a, ' * 1023}{'y' * (size - 2 - 1024 * 1023)}]"


@pytest.mark.parametrize(
    ("make", "at_it"), [(flow, "'steps' is not known here"), (aliases, "expected `key: value`")]
)
async def test_a_yaml_file_of_1_mib(gateway, make, at_it):
    """At the limit it is read, and found to hold no rules."""
    for size, words in ((MIB, at_it), (MIB + 1, "limit of 1 MiB")):
        with pytest.raises(PinkyError, match=words):
            await gateway.owner.call(
                "rules.try", file=base64.b64encode(make(size).encode()).decode()
            )


async def test_a_flow_of_1_mib(gateway):
    await gateway.owner.call("flows.save", name="large", text=flow(MIB))
    laughs = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    for text in (flow(MIB + 1), flow(MIB - 1) + "é", laughs):
        with pytest.raises(PinkyError, match=f"limit of 1 MiB|0 to {MIB} characters"):
            await gateway.owner.call("flows.save", name="larger", text=text)


async def test_a_batch_of_50_steps(gateway, show):
    show(trees.text("Ready", (0, 200, 900, 300)))
    step = {"tool": "wait_for", "text": "Ready"}
    async with holding(gateway) as held:
        past = await held.call("phone_batch", steps=[step] * 51)
        assert past.startswith("invalid_arguments") and "at most 50" in past
        done = await held.call("phone_batch", steps=[step] * 50)
        assert done.startswith("settled") and "\nstep 50 " in done, done


async def test_a_screenshot_of_pure_noise_fits_2000_px_and_700_kb(gateway, phone, monkeypatch):
    noise = Image.frombytes("RGB", (1080, 2400), random.Random(1).randbytes(1080 * 2400 * 3))
    noise.save(file := BytesIO(), "PNG", compress_level=0)

    async def screenshot():
        return file.getvalue()

    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        monkeypatch.setattr(phone, "screenshot", screenshot)
        result = await agent.client.call_tool("phone_observe", {"screenshot": True})
    data = base64.b64decode(result.content[1].data)
    assert 100_000 < len(data) <= 700_000 and Image.open(BytesIO(data)).size == (900, 2000)


async def test_five_wrong_passphrases_a_minute_shut_out_only_that_client(gateway):
    guesser = await gateway.visitor("Sam", "watcher")
    for words in [*["wrong|not the"] * 5, "limit is 5 wrong tries a minute"]:
        with pytest.raises(PinkyError, match=f"(?i){words}") as refusal:
            await guesser.call("session.unlock", passphrase="a guess")
        assert ("limit" in str(refusal.value)) == ("limit" in words)
    await gateway.person(passphrase=PASSPHRASE)


async def test_five_wrong_codes_a_minute(gateway):
    guess = {"code": Link.parse(await gateway.link()).code[::-1], "name": "A browser"}
    url = gateway.status["web_url"] + "pair"
    answers = [await request(gateway, "POST", url, json=guess) for _ in range(6)]
    assert ["5 wrong tries a minute" in each.text for each in answers] == [False] * 5 + [True]
    assert not any(each.is_success for each in answers)
