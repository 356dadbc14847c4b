"""Searching the history on the page, and tasks of many steps."""

import re
import time

import pytest
from playwright.async_api import expect

from pinky.history.search import searching
from pinky.model.errors import PinkyError
from pinky.model.history import Outcome
from tests.history.reports.stored import START, save_steps, step, task
from tests.support.gateway import PASSPHRASE
from tests.web.scenes import SlowNetwork, locked, region, remember, steps_in, unlocked

pytestmark = pytest.mark.aio

MENU = '[7] button "🍜🍜 <b>味噌拉面</b> مطعم"'


def parts(page):
    activity = region(page, "Activity")
    results = activity.get_by_role("list", name="Results").get_by_role("listitem")
    return activity, activity.get_by_role("searchbox"), results


def queries(network):
    searches = (each for each in network.sent if each["method"] == "history.search")
    return list(dict.fromkeys(each["params"].get("query") for each in searches))


async def test_a_hit_is_marked_and_opens_its_task_at_that_step(page, gateway):
    async def write(history):
        await history.save_task(task())
        await save_steps(history, range(60, 180))  # As if the first could not be stored.
        await history.save_step(step(125, result=MENU), [])
        await history.save_task(task(id="task_2", task="اطلب من مطعم قريب", started_at=START + 9))

    await remember(gateway, write)
    await page.page.clock.install()
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)
    await page.go("Activity")
    activity, field, results = parts(page)

    keyboard = await page.page.context.new_cdp_session(page.page)
    composing = {"text": "la", "selectionStart": 2, "selectionEnd": 2}
    await field.focus()
    await keyboard.send("Input.imeSetComposition", composing)
    await page.page.clock.run_for(1000)
    await keyboard.send("Input.insertText", {"text": "拉面"})
    await expect(results.locator("mark")).to_have_text(["拉面"])
    await expect(results).to_contain_text("Step 125 · Tap 125On the screen: 🍜🍜 <b>味噌拉面</b>")
    assert queries(network) == ["拉面"]

    await results.get_by_role("button", name="Step 125").click()
    opened = region(page, "Task")
    sought = opened.locator("[aria-current=step]")
    await expect(sought).to_contain_text("Tap 125")
    await expect(sought).to_be_in_viewport()
    await expect(opened).to_contain_text("51–100 of 120 steps")
    for way, first in [("Later", 160), ("Earlier", 110), ("First", 60), ("Last", 130)]:
        await page.press(f"{way} steps")
        await expect(steps_in(opened).first).to_contain_text(f"Tap {first}")
    await page.page.go_back()
    await expect(field).to_have_value("拉面")

    network.hold_call("history.search")
    await field.fill("lunch")
    await network.held.wait()
    network.let_pass()
    await field.fill("مطعم")
    await expect(results.locator("mark")).to_have_text(["مطعم", "مطعم"])
    network.hold_replies('"field"')
    network.pass_held()
    await network.held.wait()
    network.release()
    await results.first.click()  # What this brings comes after the late reply.
    await expect(opened).to_contain_text("0 steps")
    await page.press("Back")
    await expect(results.locator("mark")).to_have_text(["مطعم", "مطعم"])

    await gateway.owner.call("history.wipe", task="task_2")
    await expect(results).to_have_count(1)
    view = await activity.element_handle()
    await network.cut()
    await expect(locked(page)).to_be_visible()
    assert not re.search("lunch|Helper", await view.text_content())
    await page.enter(PASSPHRASE, locked(page))
    await expect(field).to_have_value("")


async def test_a_teams_history_is_filtered_paged_and_followed(page, gateway):
    async def write(history):
        for number in range(25):
            outcome = Outcome.FAILED if number == 3 else Outcome.DONE
            errand = {"task": f"Errand {number}", "started_at": START - number, "outcome": outcome}
            await history.save_task(task(id=f"task_{number}", **errand))
        # Last, since the gateway tells its clients once it sees this.
        await history.database.execute(
            "INSERT INTO gateways (id, name) VALUES ('gateway_1', 'Berlin')"
        )

    await unlocked(page, gateway)
    await page.go("Activity")
    activity, field, results = parts(page)
    await expect(activity.get_by_text("Nothing has happened yet")).to_be_visible()
    await remember(gateway, write)
    await expect(activity.get_by_role("button", name="Errand 24")).to_contain_text("Berlin")

    await field.fill("erra")
    await expect(activity.get_by_role("status")).to_contain_text("20 results so far")
    await page.press("Search further")
    await expect(results).to_contain_text([f"Errand {number}" for number in range(25)])
    await expect(activity.get_by_role("status")).to_have_text("25 results.")

    await page.press("Filters")
    await activity.get_by_label("Agent").select_option("Helper")
    await activity.get_by_label("Outcome").select_option("Failed")
    await activity.get_by_label("Gateway").select_option("Berlin")
    await expect(results).to_contain_text(["Errand 3"])
    await expect(results).to_have_count(1)
    await activity.get_by_label("asked for approval").check()
    await expect(activity.get_by_role("status")).to_contain_text("Nothing found")
    await field.fill("🍜")
    await expect(activity.get_by_role("alert")).to_contain_text("Signs and emoji are not searched")

    await page.page.go_back()
    await expect(activity.get_by_role("button", name="Errand 24")).to_be_visible()
    await expect(activity.get_by_role("button", name="Filters", exact=True)).to_be_visible()


async def test_a_slow_search_says_why_and_a_failed_one_comes_back(page, gateway, monkeypatch):
    async def write(history):
        now = time.time()  # A gateway leaves another's latest tasks for that one to index.
        for number in range(30):
            await history.save_task(
                task(id=f"task_{number}", started_at=now - number, ended_at=now)
            )

    async def down(*_):
        raise PinkyError("The database is down.")

    await remember(gateway, write)
    monkeypatch.setattr(searching, "SECONDS_A_CALL", 0)
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)
    await page.go("Activity")
    activity, field, _ = parts(page)
    with monkeypatch.context() as outage:
        outage.setattr(searching.Search, "page", down)
        await field.fill("dinner")
        await expect(activity.get_by_role("alert")).to_have_text("The database is down.")

    network.hold_replies('"hits"')
    network.announce("history.changed")
    await network.held.wait()
    network.hold_call("history.search")
    network.hold_replies(None)
    network.pass_held()
    await expect(activity.get_by_role("status")).to_contain_text("Searching, back to")
    await expect(activity).to_contain_text("Pinky is still indexing 30 tasks.")
    await page.press("Stop searching")
    await expect(activity.get_by_role("status")).to_contain_text("0 results so far")
    network.release()
    await page.press("Search further")
    await expect(activity.get_by_role("status")).to_contain_text("Nothing found")


async def test_steps_too_large_for_one_reply_come_in_smaller_pages(page, gateway):
    async def write(history):
        await history.save_task(task())
        await save_steps(history, range(1, 51), result="." * 90_000)

    await remember(gateway, write)
    await unlocked(page, gateway)
    await page.go("Activity")
    await page.page.get_by_role("button", name="Order lunch").click()

    await expect(region(page, "Activity")).to_contain_text("1–10 of 50 steps")
    await page.press("Later steps")
    await expect(steps_in(page.page)).to_contain_text([f"Tap {each}" for each in range(11, 21)])
