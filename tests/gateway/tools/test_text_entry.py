import pytest

from pinky.gateway.tools.text_entry import shows
from tests.support.loop import as_future, until

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]


async def test_text_replaces_what_is_there_unless_appended(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        seen = []
        for arguments in (
            {"ref": agent.ref("Email"), "text": "first"},
            {"text": "a; reboot $(id) 100%s"},
            {"text": " more", "append": True},
            {"text": ""},
        ):
            assert (await agent.call("phone_type", **arguments)).startswith("settled")
            seen.append(phone.orbit.email.text)

    assert seen == ["first", "a; reboot $(id) 100%s", "a; reboot $(id) 100%s more", ""]


async def test_submit_sends_a_message(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Chatter")
        await agent.tap("Maya")
        result = await agent.call("phone_type", ref=agent.ref("Message"), text="At 3", submit=True)

    assert result.startswith("settled")
    assert len(phone.chatter.sent) == 1
    assert "At 3" in repr(phone.chatter.sent)


async def test_text_that_lost_letters_is_reported_and_not_submitted(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Chatter")
        await agent.tap("Maya")
        phone.faults.lost_characters = 2
        result = await agent.call(
            "phone_type", ref=agent.ref("Message"), text="harbour", submit=True
        )

    assert result.startswith("uncertain")
    assert '"rbour"' in result
    assert phone.chatter.sent == []


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("42号绿茶🍵", "unsupported"),
        ("a\tb", "invalid_arguments"),
        ("a" * 16385, "invalid_arguments"),
    ],
    ids=["Chinese", "tab", "too long"],
)
async def test_text_that_cannot_be_typed_touches_nothing(gateway, phone, text, status):
    async with gateway.agent() as agent:
        await agent.open("Orbit")

        assert (await agent.call("phone_type", ref=agent.ref("Email"), text=text)).startswith(
            status
        )

    assert phone.touches == []


async def test_a_space_with_no_input_focused_presses_nothing(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Settings")
        await agent.call("phone_key", key="tab")
        touches = len(phone.touches)

        assert (await agent.call("phone_type", text=" ")).startswith("not_found No input")

    assert len(phone.touches) == touches


@pytest.mark.parametrize(
    ("held", "typed", "same"),
    [
        ("(555) 010-0199", "5550100199", True),
        ("Hello", "hello ", True),
        ("50", ".50", False),
        ("5", "-5", False),
        ("old new", "new", False),
        ("no", "nono", False),
    ],
)
def test_a_field_may_dress_text_up_but_not_change_it(held, typed, same):
    assert shows(held, typed) is same


async def test_only_an_input_can_be_typed_into(gateway, phone):
    async with gateway.agent() as agent:
        result = await agent.call("phone_type", ref=await agent.walk_to_checkout(), text="x")

    assert result.startswith("invalid_arguments")
    assert phone.activations("Place order") == 0


@pytest.mark.parametrize("method", ["tasks.stop", "phones.pause"])
async def test_stop_and_pause_cut_long_text_short(gateway, phone, method):
    def pieces():
        return sum(touch.kind == "text" for touch in phone.touches)

    async with gateway.agent() as agent:
        await agent.open("Chatter")
        await agent.tap("Maya")
        call = agent.begin("phone_type", ref=agent.ref("Message"), text="%s" * 8000)
        await as_future(until(pieces))
        await gateway.owner.call(method, device="SIM1")
        at_stop = pieces()
        await call

    await gateway.stop()
    assert pieces() <= at_stop + 1  # One may have been on the wire.
