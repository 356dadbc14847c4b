"""Flows on the page."""

import pytest
from playwright.async_api import expect

from pinky.simulator import SimulatedPhone
from tests.gateway.tools.replay.conftest import no_waiting  # noqa: F401
from tests.support.flows import LUNCH, write_flow
from tests.support.gateway import PASSPHRASE, passphrase_of
from tests.support.loop import reactor
from tests.web.scenes import region, steps_in, unlocked

pytestmark = pytest.mark.aio


@pytest.fixture
def phones():
    return [SimulatedPhone(reactor), SimulatedPhone(reactor, "SIM2", "Work phone")]


async def open_flows(page):
    await page.go("Phones")
    await page.press("Flows")


async def open_flow(page, name):
    await open_flows(page)
    await region(page, "Flows").get_by_role("button", name=name).click()
    return region(page, "Flow")


async def test_a_flow_runs_on_two_phones_and_one_stops_at_a_mismatch(page, gateway, phones):
    write_flow(gateway, "lunch", LUNCH)
    write_flow(gateway, "broken", "steps:\n  - tpa: Cart")
    phones[1].dinely.menu = []
    await unlocked(page, gateway)
    flow = await open_flow(page, "broken")
    await expect(flow).to_contain_text("line 2: 'tpa' is not known here")
    await expect(flow.get_by_role("button", name="Run")).to_have_count(0)

    await open_flow(page, "lunch")
    await expect(steps_in(flow)).to_contain_text(["Open Dinely", "Check for Order placed"])
    await page.press("Run")
    await page.sheet.get_by_label("dish").fill("Miso ramen")
    await page.enter(PASSPHRASE, page.sheet)
    await expect(page.sheet).to_contain_text("Choose at least one phone.")
    for name in ("Pixel 9", "Work phone"):
        await page.sheet.get_by_label(name).check()
    await page.enter(PASSPHRASE, page.sheet)

    rows = page.page.get_by_role("group", name="Run of lunch").get_by_role("listitem")
    await expect(rows).to_contain_text(["Waiting for approvalStep 4 of 5", "FailedStep 2 of 5"])
    await expect(rows.last).to_contain_text("Nothing on the screen fits")
    await page.press("Open the task", rows.last)
    mismatch = region(page, "Task").locator("[aria-current=step]")
    await expect(mismatch).to_contain_text("Flow “lunch”, step 2 of 5")
    await expect(mismatch).to_contain_text("Nothing on the screen fits")
    await expect(region(page, "Task")).not_to_contain_text("Agent")
    await page.page.go_back()

    await page.press("Review", rows.first)
    await expect(page.page.get_by_role("group", name="The flow's words")).to_be_visible()
    await page.allow(PASSPHRASE)
    await open_flows(page)
    await expect(rows.first).to_contain_text("Ran to its end")
    assert [each.items for each in phones[0].dinely.orders] == [("Miso ramen",)]

    write_flow(gateway, "sign in", "steps: [key: home, hand_off: Sign in]")
    runs = page.page.get_by_role("group", name="Run of sign in")
    older = await gateway.owner.call("flows.run", name="sign in", devices=["SIM1"])
    await gateway.owner.call("flows.run", name="sign in", devices=["SIM2"])
    await expect(runs).to_contain_text(["Needs your hand"] * 2)
    await gateway.owner.call("flows.stop", run=older["run"])
    await expect(runs).to_contain_text(["Needs your hand", "A person stopped it."])


async def test_an_approver_stops_a_run_and_cannot_save_a_flow(page, gateway):
    write_flow(gateway, "sign in", "steps: [key: home, hand_off: Sign in]")
    await page.open(await gateway.join("Ana", "approver", ["SIM1"]), passphrase_of("Ana"))
    flow = await open_flow(page, "sign in")
    await page.press("Run")
    await page.enter(passphrase_of("Ana"), page.sheet)
    await expect(flow).to_contain_text("Needs your hand")

    await page.press("Stop", flow)

    await expect(flow).to_contain_text("A person stopped it.")
    await page.press("Open the task")
    await expect(page.page.get_by_role("button", name="Export")).to_be_visible()
    await expect(page.page.get_by_role("button", name="Save as flow")).to_be_hidden()


async def test_a_finished_task_is_saved_as_a_flow_unless_it_is_wiped_first(page, gateway):
    write_flow(gateway, "午饭", LUNCH)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Add a bowl", device="SIM1")
        await agent.call("phone_launch", app="Dinely")
        await agent.tap("Add Chicken rice bowl")
        await agent.call("phone_release", outcome="failed")
    await unlocked(page, gateway)
    await page.go("Activity")
    await page.page.get_by_role("button", name="Add a bowl").click()
    await page.press("Save as flow")
    draft = region(page, "Save as flow")
    await expect(draft).to_contain_text("so the flow may not finish the job")

    await page.press("Add a parameter")
    await page.sheet.get_by_label("Name").fill("dish")
    await page.sheet.get_by_label("The text").fill("Pizza")
    await page.press("Add", page.sheet)
    await expect(page.sheet).to_contain_text("No step of this task touched or typed")
    await page.sheet.get_by_label("The text").fill("Chicken rice bowl")
    await page.press("Add", page.sheet)
    await expect(steps_in(draft).last).to_have_text("Tap Add dish")

    await page.press("Name and save")
    await page.sheet.get_by_label("Name").fill("午饭")
    await page.enter(PASSPHRASE, page.sheet)
    await page.sheet.get_by_label("Replace that flow").check()
    assert (await gateway.owner.call("flows.get", name="午饭"))["text"] == LUNCH
    await page.enter(PASSPHRASE, page.sheet)

    await expect(steps_in(region(page, "Flow"))).to_have_count(2)
    await page.press("Back")
    await expect(region(page, "Activity")).to_be_visible()

    await page.press("Save as flow")
    await page.press("Name and save")
    (task,) = await gateway.owner.call("history.list")
    await gateway.owner.call("history.wipe", task=task["id"])
    await expect(page.sheet).to_contain_text("History was wiped")
    await page.press("Close")
    await expect(region(page, "Activity")).to_contain_text("Nothing has happened yet")
    assert "Chicken" not in await page.page.content()
    await expect(page.page.get_by_role("log")).to_contain_text("History was wiped")
