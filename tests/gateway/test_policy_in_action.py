"""The default rules and scopes, through MCP, checked against the phone's own log."""

import base64
from io import BytesIO

import pytest
from PIL import Image

pytestmark = pytest.mark.aio


def stored_bytes(gateway):
    return b"".join(path.read_bytes() for path in gateway.home.path.glob("history.sqlite*"))


async def test_a_bank_cannot_be_listed_launched_seen_or_touched(gateway, phone):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Look")
        assert "Northbank" not in await agent.call("phone_apps")
        launched = await agent.call("phone_launch", app="com.northbank.mobile")
        assert phone.foreground != "com.northbank.mobile"

        opened = await agent.tap("Northbank")
        observed = await agent.client.call_tool("phone_observe", {"screenshot": True})
        refused = [
            await agent.call("phone_tap", x=450, y=1000),
            await agent.call("phone_swipe", direction="up"),
            await agent.call("phone_type", text="1"),
            await agent.call("phone_key", key="enter"),
            await agent.call("phone_key", key="back"),
        ]
        assert [touch.target for touch in phone.touches] == ["Northbank"]
        assert "home screen" in await agent.call("phone_key", key="home")

    assert opened.splitlines()[1].startswith("withheld: rule: Finance apps")
    assert len(opened.splitlines()) == 2
    assert [block.type for block in observed.content] == ["text"]
    for result in (launched, observed.content[0].text, *refused):
        assert result.startswith("blocked_by_policy rule: Finance apps")
    steps = await gateway.owner.steps()
    assert list(steps[1]["screenshots"]) == ["before"]
    assert all(step["screenshots"] == {} for step in steps[2:-1])
    assert b"balance" not in stored_bytes(gateway).lower()


async def test_a_password_is_neither_typed_nor_kept(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        refused = [await agent.call("phone_type", ref=agent.ref("Password"), text="hunter2")]
        await agent.call("phone_type", ref=agent.ref("Email"), text="me@example.com")
        await agent.call("phone_key", key="tab")
        refused.append(await agent.call("phone_type", text="hunter2"))
        await agent.tap("Email")
        refused.append(await agent.call("phone_type", text="me@example.com\nhunter2"))

    for result in refused:
        assert result.startswith("blocked_by_policy rule: credentials")
    assert phone.orbit.password.text == ""
    assert b"me@example.com" in stored_bytes(gateway)
    assert b"hunter2" not in stored_bytes(gateway)


async def test_a_code_that_the_person_typed_is_hidden_in_text_and_in_pixels(gateway, phone):
    phone.orbit.email.text, phone.orbit.password.text = phone.orbit.EMAIL, phone.orbit.PASSWORD
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        await agent.tap('Sign in"')
        phone.orbit.code.text = phone.orbit.CODE

        text, image = (await agent.client.call_tool("phone_observe", {"screenshot": True})).content
        refused = await agent.call("phone_type", ref=agent.ref("Verification code"), text="1")
        row = agent.place("Verification code")["y"]

    assert phone.orbit.CODE not in text.text + agent.transcript
    assert refused.startswith("blocked_by_policy rule: credentials")
    field = Image.open(BytesIO(base64.b64decode(image.data))).crop((80, row - 25, 800, row + 25))
    darkest, lightest = field.convert("L").getextrema()
    assert lightest - darkest < 8
    assert phone.orbit.CODE.encode() not in stored_bytes(gateway)


async def test_a_read_only_agent_can_browse_and_search_but_not_pay_or_write(gateway, phone):
    async with gateway.agent("read-only") as agent:
        await agent.walk_to_checkout()
        refused = [
            await agent.tap("Place order"),
            await agent.tap("Remove"),
            await agent.call("phone_type", ref=agent.ref("Note"), text="Hi"),
        ]
        await agent.call("phone_launch", app="Contacts")
        searched = await agent.call("phone_type", ref=agent.ref("Search"), text="Amir")

    for result in refused:
        assert result.startswith("blocked_by_policy rule: Read-only")
    assert searched.startswith("settled")
    assert phone.activations("Place order") == phone.activations("Remove") == 0
    assert phone.dinely.note.text == ""


async def test_an_agent_scoped_to_apps_sees_and_touches_only_those(gateway, phone):
    async with gateway.agent("dinely, com.orbit.app") as agent:
        await agent.call("phone_connect", task="Look")
        listed = await agent.call("phone_apps")
        launched = await agent.call("phone_launch", app="Chatter")
        opened = await agent.tap("Chatter")
        tapped = await agent.call("phone_tap", x=450, y=339)

        assert "Orders" in await agent.call("phone_launch", app="Dinely")

    assert listed == 'settled apps: 2\n"Dinely" com.dinely.app\n"Orbit" com.orbit.app'
    assert launched.startswith("scope_denied")
    assert tapped.startswith("scope_denied")
    assert "Maya" not in opened
    assert [touch.target for touch in phone.touches] == ["Chatter"]
