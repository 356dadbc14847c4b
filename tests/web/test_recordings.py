"""A task's video and its exports on the page."""

import json

import pytest
from playwright.async_api import expect

from tests.history.reports.stored import START, TASK, colour_of, film, step, task
from tests.history.reports.test_agents import record
from tests.history.reports.test_page import SHOWN
from tests.support.gateway import PASSPHRASE, eventually
from tests.web.scenes import SlowNetwork, locked, region, remember, toast, unlocked

pytestmark = pytest.mark.aio

# Counts the blobs that the page holds, and stands in for the system's share sheet.
WATCHING = """{
    const [held, { createObjectURL, revokeObjectURL }] = [(window.held = new Set()), URL];
    URL.createObjectURL = (blob) => [...held.add(createObjectURL(blob))].at(-1);
    URL.revokeObjectURL = (url) => (held.delete(url), revokeObjectURL(url));
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => (window.shared = [file.name, file.type]);
}"""


async def write_lunch(history):
    await history.save_task(task(id="task_2", task="Unfilmed", started_at=START - 60))
    await history.save_task(task())
    await film(history, 5, "red", "green", "blue", each=100)
    for number, at in enumerate((1, 2, 150, 250), 1):
        await history.save_step(step(number, at), [])


async def open_lunch(page, gateway):
    await remember(gateway, write_lunch)
    await page.page.add_init_script(WATCHING)
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)
    await page.go("Activity")
    await page.page.get_by_role("button", name="Order lunch").click()
    return network


async def holds(page, blobs):
    async def so_many():
        return await page.page.evaluate("held.size") == blobs

    await eventually(so_many)


async def test_a_recording_comes_when_asked_for_seeks_and_is_let_go(page, gateway):
    network = await open_lunch(page, gateway)
    activity, video = region(page, "Activity"), page.page.locator("video")
    play = activity.get_by_role("button", name="Play the recording 5:00")
    await expect(play).to_be_visible()
    assert "history.download" not in network.calls

    network.hold_call("downloads.read")
    await play.click()
    await network.held.wait()
    await expect(activity.get_by_role("progressbar")).to_be_visible()
    await page.press("Cancel")
    await eventually(lambda: called(network, "downloads.cancel"))
    network.release()

    await play.click()
    await page.page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
    await video.evaluate("video => video.pause()")
    for number, colour in [(4, "blue"), (3, "green"), (1, "red")]:
        await activity.get_by_role("button", name=f"Step {number}, at").click()
        await expect(video).to_have_js_property("seeking", False)
        await expect(activity).to_contain_text(f"Step {number} · Tap {number}")
        await eventually(lambda colour=colour: shows(video, colour))
    await video.evaluate("video => (video.currentTime = 200)")
    await expect(activity.locator("[aria-current=step]")).to_contain_text(["3", "Tap 3"])
    await holds(page, 1)
    await page.press("Close the video")
    await holds(page, 0)

    await play.click()
    await holds(page, 1)
    await activity.get_by_role("button", name="Unfilmed").click()
    await expect(activity).to_contain_text("No video. ")
    await network.cut()
    await expect(locked(page)).to_be_visible()
    await holds(page, 0)


async def test_a_wipe_reaches_a_video_that_is_out_of_sight(page, gateway):
    await open_lunch(page, gateway)
    await page.page.get_by_role("button", name="Play the recording").click()
    await holds(page, 1)
    activity = await region(page, "Activity").element_handle()
    await page.go("Phones")

    await gateway.owner.call("history.wipe", task=TASK)

    await holds(page, 0)
    assert "lunch" not in await activity.text_content()


async def called(network, method):
    return method in network.calls


async def shows(video, colour):
    pixel = await video.evaluate(SHOWN)
    return colour_of(pixel) == colour


async def test_a_task_is_saved_or_shared_and_video_comes_with_a_warning(page, gateway):
    network = await open_lunch(page, gateway)
    warning = page.sheet.get_by_text("The video is not covered")

    async def saved(kind):
        await page.press("Export")
        await page.sheet.get_by_role("radio", name=kind).first.check()
        await page.press("Make the file")
        async with page.page.expect_download() as saving:
            await page.sheet.get_by_role("link", name="Save").click()
        await expect(warning).to_be_visible(visible="video" in kind)
        download = await saving.value
        return download.suggested_filename, (await download.path()).read_text()

    name, report = await saved("Report")
    assert (name, "Tap 4" in report, "<video" in report) == (f"pinky-{TASK}.html", True, False)
    await page.press("Share")
    assert await page.page.evaluate("shared") == [name, "text/html"]
    await page.page.go_back()
    await holds(page, 0)

    assert "<video" in (await saved("Report with video"))[1]
    await page.press("Done")
    assert len(json.loads((await saved("JSON"))[1])["steps"]) == 4
    await network.cut()
    await expect(page.sheet).to_be_hidden()
    await holds(page, 0)


async def test_a_wipe_drops_a_file_that_waits_to_be_saved(page, gateway):
    await open_lunch(page, gateway)
    await page.press("Export")
    await page.press("Make the file")
    await holds(page, 1)

    await gateway.owner.call("history.wipe", task=TASK)

    await holds(page, 0)
    await expect(page.sheet).to_be_hidden()
    await expect(toast(page)).to_contain_text("History was wiped")


async def test_a_recording_can_be_watched_before_an_agent_gets_it(page, gateway):
    await unlocked(page, gateway)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Find the crash")
        await record(gateway)
        releasing = agent.begin("phone_release", report="video")
        await expect(await page.card()).to_contain_text("Nothing in a recording is covered.")

        await page.press("Watch it first")
        await page.page.get_by_role("button", name="Play the recording").click()
        await expect(page.page.locator("video")).to_have_js_property("videoWidth", 96)
        await page.page.go_back()
        await page.allow(PASSPHRASE)

        assert "recording: in the first download" in await releasing
        await expect(page.outcomes).to_contain_text("The agent can fetch the recording once")
