"""Activity and developer mode, in the real window."""

import json
from time import time

import pytest

from pinky.home import Home
from pinky.model.geometry import Point, Rect
from pinky_console.activity.marked import Marked
from pinky_console.activity.shots import Thumbnail
from pinky_console.developer.inspector import Pickable
from pinky_console.kit import Dialog
from tests.console.activity.records import add_task
from tests.support.console import with_phones
from tests.support.gateway import passphrase_of
from tests.support.wire import enrol_at

pytestmark = pytest.mark.aio

DAY = 86_400


async def pictures(ui, within, count):
    def drawn():
        found = [each for each in ui.widgets(Marked, within()) if each.image]
        return len(found) == count and found

    return await ui.until(drawn, f"{count} pictures")


def dialog(ui):
    return next(iter(ui.widgets(Dialog)), None)


async def test_a_lunch_is_inspected_paid_reviewed_and_wiped(ui, gateway, phone):
    ui.console.preferences.set("developer", True)
    await ui.click("Activity")
    await ui.see("Nothing has happened yet")
    async with gateway.agent(name="Claude") as agent:
        pay = await agent.walk_to_checkout()
        touches = list(phone.touches)
        await ui.click("Details")
        await ui.click("phone_launch")
        await ui.see('{"app": "Dinely"')
        await ui.click("What the agent sees")
        await ui.see("As Claude gets it.", f'[{pay}] button "Place order')

        await ui.click("Inspect elements")
        await ui.fill("Find", "place order")
        await ui.click(f"[{pay}]")
        await ui.see("Asks under “Payments”", "Actions: commit, payment")
        (picture,) = await pictures(ui, lambda: dialog(ui), 1)
        button = Rect(**picture.touch["target"])
        ui.drag(ui.point(picture, 0.5, 0.7))
        await ui.see("Allowed", "Actions: none")
        ui.drag(ui.point(*ui.widgets(Pickable), 0.5, button.center.y / 2400))
        await ui.see("Asks under “Payments”")
        ui.press("Escape")
        assert (phone.touches, await gateway.owner.call("approvals.list")) == (touches, [])

        await ui.click("Running", near="Wipe…")
        await ui.see("4 steps so far")
        paying = agent.begin("phone_tap", ref=pay, intent="Pay for lunch")
        card = await gateway.owner.card()
        await ui.see("Step 5", "Waiting for an answer")
        await gateway.owner.call("approvals.allow", id=card["id"])
        await paying
        await agent.call("phone_release", outcome="done", summary="It is on its way")

    (answer,) = (await gateway.owner.steps())[-1]["approvals"]
    await ui.see(f"Allowed once by {answer['decided_by']}", f"Payments · {card['amount']}")
    await ui.see("The agent says: It is on its way")
    await ui.hover("Enlarge: the screen after step 5")
    row = ui.widgets(Thumbnail)[-1].parent
    before, after = await pictures(ui, lambda: row, 2)
    assert before.image.tobytes() != after.image.tobytes()
    assert button.contains(Point(**before.touch["paths"][0][0]))
    assert after.touch is None
    await ui.click("Enlarge: the screen before step 5")
    large, _ = await pictures(ui, lambda: dialog(ui), 2)
    assert large.frame[3] > 3 * before.frame[3]
    ui.press("Escape")

    assert list(gateway.home.media.rglob("*.webp"))
    await ui.click("Wipe…")
    await ui.click("Wipe")
    await ui.see("Nothing has happened yet")
    assert list(gateway.home.media.iterdir()) == []
    for file in gateway.home.path.glob("history.sqlite*"):
        assert b"Pay for lunch" not in file.read_bytes()


@with_phones(2)
async def test_a_long_history_comes_in_pages_and_goes_in_parts(
    ui, gateway, phones, open_console, tmp_path
):
    now = time()
    long = add_task(gateway, "A long errand", now - 2 * DAY, device="SIM2", steps=2000)
    for number in range(31):
        add_task(gateway, f"Old errand {number}.", now - 40 * DAY - number)
    await ui.click("Activity")
    await ui.see("A long errand", "Old errand 28.")
    assert not ui.shows("Old errand 29.")
    await gateway.owner.call("phones.resume", device="SIM1", note="All yours")
    await ui.click("Earlier")
    await ui.see("Old errand 30.")
    await ui.click("Later")
    await ui.see("handed back Pixel 9", "All yours")

    await ui.click("All phones", near="Wipe…")
    await ui.click("Work phone")
    await ui.see("A long errand")
    assert not ui.shows("Old errand")
    assert not ui.shows("handed back")
    await ui.click("A long errand")
    await ui.see("2,000 steps in 2 min", "Press key 1.")
    await ui.click("Last steps")
    await ui.see("1,981 to 2,000 of 2,000", "Press key 2000.")
    assert sum("Press key" in each for each in ui.words()) == 20
    assert not ui.shows("phone_key")

    taken, saved = tmp_path / "taken", tmp_path / "saved"
    taken.write_text("mine")
    await ui.click("Export…")
    await ui.click("JSON")
    for path, said in ((taken, "exists already"), (taken / "x", "cannot be written")):
        ui.field("File").value = str(path)
        await ui.click("Export")
        await ui.see(said)
    ui.field("File").value = str(saved)
    await ui.click("Export")
    await ui.see("Saved saved")
    assert json.loads(saved.read_bytes()) == await gateway.owner.call("history.export", id=long)
    assert taken.read_text() == "mine"

    await ui.click("Activity", near="Export…")
    await ui.see("Phone SIM2")
    await ui.click("Wipe…")
    await ui.see("It holds 32 tasks, 2,000 steps")
    await ui.click("Wipe")
    await ui.gone("Wipe the history")
    assert [each["id"] for each in await gateway.owner.call("history.list")] == [long]

    sams = Home(tmp_path / "sam")
    await enrol_at(sams.client, await gateway.join("Sam", "watcher"))
    open_console(sams, passphrase_of("Sam"))
    await ui.until(lambda: ui.console.desk.state.is_open)
    await ui.click("Activity")
    await ui.see("A long errand")
    assert not ui.shows("Wipe…")

    open_console(gateway.home)
    await ui.until(lambda: ui.console.desk.state.is_open)
    await ui.click("Activity")
    await ui.click("Wipe…")
    await ui.click("Everything")
    await ui.click("Wipe")
    await ui.see("Nothing has happened yet")


async def test_a_phone_with_no_task_can_be_inspected(ui, gateway, phone):
    await ui.see("Pixel 9")
    assert not ui.control("Inspect elements")
    ui.console.preferences.set("developer", True)
    await ui.click("Inspect elements")
    await ui.click("Dinely")
    await ui.see("Allowed", "A tap on “Dinely”")

    phone.open("com.dinely.app")
    phone.rotate()
    await ui.click("Dinely")
    await ui.see("The screen has turned")
    await ui.until(lambda: ui.widgets(Pickable)[0].frame[2] > ui.widgets(Pickable)[0].frame[3])

    phone.lock()
    await ui.click("Read again")
    await ui.see("The agent sees nothing")
    assert phone.touches == await gateway.owner.call("history.list") == []
