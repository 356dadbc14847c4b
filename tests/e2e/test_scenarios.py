"""What people use Pinky for, each from the first command to the result on the phone.

The fifth, ordering lunch, is test_lunch.py.
"""

import re

import pytest

from pinky.simulator import SimulatedPhone
from tests.e2e.scenario_apps import Airline, Calendar, Dashboards, install
from tests.support.gateway import PASSPHRASE, passphrase_of, with_iphones
from tests.support.iphone import wda_iphone
from tests.support.loop import reactor, wait_aio

pytestmark = pytest.mark.aio


@pytest.fixture
def with_both(tmp_path):
    with with_iphones(tmp_path, [wda_iphone()], [SimulatedPhone(reactor)]) as gateway:
        yield wait_aio(gateway.start(phones=2))


async def pinky(gateway, *arguments, **options):
    return (await gateway.cli(*arguments, "--json", **options)).json


async def test_a_reply_to_sam_is_typed_at_once_and_its_send_waits(twistd, phone, page):
    gateway = await twistd.start()
    phone.chatter.receive("Sam", "When can you come over?")
    await pinky(gateway, "rules", "set", "--preset", "messages")
    await page.open(await gateway.link(), PASSPHRASE)

    async with gateway.agent() as agent:
        await agent.open("Chatter", "Reply to Sam: Saturday at 3 works")
        await agent.tap("Sam")
        typed = await agent.call("phone_type", ref=agent.ref("Message"), text="Saturday at 3 works")
        assert typed.startswith("settled")

        sending = agent.begin("phone_tap", ref=agent.ref("Send"), intent="Answer Sam")
        card = await (await page.card()).inner_text()
        assert all(words in card for words in ("Send", "Chatter", "Messages"))
        assert phone.chatter.sent == []

        await page.allow(PASSPHRASE)
        assert (await sending).startswith("settled allowed once")

    assert [(it.chat, it.text) for it in phone.chatter.sent] == [("Sam", "Saturday at 3 works")]
    assert [step["description"] for step in (await gateway.owner.steps())[-2:]] == [
        "Tap “Message”, then type into “Message”",
        "Tap “Send”",
    ]


async def test_a_boarding_pass_is_only_read_and_its_gate_goes_into_the_calendar(twistd, phone):
    airline, calendar = install(phone, Airline), install(phone, Calendar)
    gateway = await twistd.start()
    await pinky(gateway, "apps", "read-only", "Skylark")

    async with gateway.agent() as agent:
        await agent.open("Skylark", "Check my boarding pass and add the gate to my calendar")
        gate = re.search(r"Gate \w+", await agent.tap("Lisbon"))[0]
        refused = await agent.tap("Cancel booking")
        assert refused.startswith("blocked_by_policy rule: Read-only apps")

        await agent.call("phone_launch", app="Calendar")
        await agent.tap("New event")
        await agent.call("phone_type", ref=agent.ref("Event title"), text=f"Lisbon, {gate}")
        assert (await agent.tap("Save")).startswith("settled")

    assert (airline.cancelled, calendar.events) == (False, ["Lisbon, Gate B42"])
    assert not any(step["approvals"] for step in await gateway.owner.steps())


async def test_onboarding_on_both_platforms_in_one_session_ends_as_bug_reports(with_both, page):
    gateway, names = with_both, ("iPhone 14", "Pixel 9")
    complaint = "That email and password do not match."

    async with gateway.agent() as agent:
        for name in names:
            await agent.call("phone_connect", task="Walk through onboarding", device=name)
        for name in names:
            await agent.call("phone_launch", app="Orbit", device=name)
            await agent.call("phone_type", ref=agent.ref("Email"), text="a@b.example", device=name)
            assert complaint in await agent.tap("Sign in", device=name, intent="With no password")
        for name in names:
            bug = f"{name} does not say that the password is missing"
            await agent.call("phone_release", outcome="failed", summary=bug, device=name)

    tasks = await pinky(gateway, "history", "list")
    assert sorted(task["device_name"] for task in tasks) == sorted(names)
    for task in tasks:
        report = gateway.folder / f"{task['id']}.html"
        await pinky(gateway, "history", "export", task["id"], "-o", report)
        await page.page.goto(report.as_uri())
        told = await page.page.locator("body").text_content()
        assert f"{task['device_name']} does not say that the password is missing" in told
        assert all(words in told for words in ("a@b.example", "With no password", complaint))
        assert await page.page.locator("figure svg").count() >= 3


async def test_dashboards_are_read_unasked_and_the_post_is_approved_from_elsewhere(twistd, phone):
    install(phone, Dashboards)
    await twistd.start()
    await pinky(twistd, "rules", "add", "Posts", "ask", "--app", "Chatter", "--action", "commit")
    added = await pinky(twistd, "people", "add", "Noor", "--role", "approver")
    laptop = {"PINKY_HOME": str(twistd.folder / "laptop"), "passphrase": passphrase_of("Noor")}
    await pinky(twistd, "enrol", added["link"], "--name", "Laptop", **laptop)
    phone.chatter.receive("Store team", "Good morning")

    async with twistd.agent("Tillpoint,Chatter") as agent:
        await agent.open("Tillpoint", "Read the dashboards and post a summary")
        figures = []
        for store in ("Harbour Street", "Old Town", "Airport"):
            figures.append(re.search(r"\$[\d,.]+", await agent.tap(store))[0])
            await agent.call("phone_key", key="back")
        await agent.call("phone_launch", app="Chatter")
        await agent.tap("Store team")
        summary = f"Yesterday we sold {', '.join(figures)}"
        await agent.call("phone_type", ref=agent.ref("Message"), text=summary)

        posting = agent.begin("phone_tap", ref=agent.ref("Send"))
        card = await twistd.owner.card()
        assert (card["rule"], phone.chatter.sent) == ("Posts", [])
        await pinky(twistd, "approvals", "allow", card["id"], **laptop)
        assert (await posting).startswith("settled allowed once")

    (post,) = phone.chatter.sent
    assert post.text == "Yesterday we sold $1,240.50, $980.00, $2,310.25"
    answers = [it["decided_by"] for step in await twistd.owner.steps() for it in step["approvals"]]
    assert answers == ["Noor (Laptop)"]
