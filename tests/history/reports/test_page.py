"""The report, opened from a file in a Chromium that is offline."""

import json
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from pinky import __version__
from pinky.model.approvals import State
from pinky.model.history import ApprovalRecord, Moment
from pinky.model.media import Codec
from pinky.model.verdicts import Lift
from tests.history.reports.stored import (
    START,
    colour_of,
    exported,
    film,
    on_sqlite,
    picture,
    step,
    task,
)
from tests.support.loop import as_future

pytestmark = [pytest.mark.aio, on_sqlite]

HOSTILE = '</pre></title>"\'><img src=x onerror="alert(1)"><script>alert(2)</script>&amp;{who}'
TOUCH = {
    "screen": {"width": 960, "height": 1920},
    "paths": [[{"x": 240, "y": 480}]],
    "target": None,
}
SHOWN = """video => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(video, 48, 96, 1, 1, 0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
}"""


@asynccontextmanager
async def opened(browser, report, folder, **options):
    """It fails if the page asks for anything, logs anything or shows a dialog."""
    file = folder / "report.html"
    file.write_bytes(report)
    async with await browser.new_context(offline=True, **options) as context:
        page, noticed = await context.new_page(), []
        page.on("request", lambda it: it.url.startswith("data:") or noticed.append(it.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda it: noticed.append(str(it)))
        await page.goto(file.as_uri())
        yield page
        assert noticed == [file.as_uri()]


@pytest.mark.parametrize("codec", [Codec.H264, Codec.HEVC])
async def test_its_video_plays_and_markers_seek(browser, history, exports, tmp_path, codec):
    async def report():
        await history.save_task(task())
        await film(history, 5, "red", "green", codec=codec)
        await film(history, 30, "blue", "red", codec=codec, each=10)
        for number, at in enumerate((1, 7.5, 33, 49.7), 1):
            await history.save_step(step(number, at), [])
            await history.save_screenshot(step(number), Moment.BEFORE, picture("red"))
        return await exported(exports, "html")

    async with opened(browser, await as_future(report()), tmp_path) as page:
        video = page.locator("video")

        async def after(control):
            await control.press("Enter")
            await expect(video).to_have_js_property("seeking", False)
            await expect(video).to_have_js_property("readyState", 4)
            at = await video.evaluate("video => video.currentTime")
            return at, colour_of(await video.evaluate(SHOWN))

        await expect(page.get_by_text("The recording is not covered")).to_be_visible()
        await expect(video).to_have_js_property("duration", 24)
        await video.evaluate("video => { video.playbackRate = 8; return video.play(); }")
        await expect(page.locator("[aria-current]")).to_have_text(re.compile("[234]"))
        await video.evaluate("video => video.pause()")
        assert await video.evaluate("it => it.getVideoPlaybackQuality().totalVideoFrames") >= 2

        assert await after(page.get_by_role("button", name="Go to step 3")) == (7, "blue")
        assert await after(page.get_by_role("link", name="0:02 in the")) == (2.5, "green")
        assert await after(page.get_by_role("button", name="Go to step 4")) == (23.7, "red")
        await expect(page.locator("[aria-current]")).to_have_text("4")

        await page.get_by_role("button", name="Enlarge: The screen before step 2").press("Enter")
        await expect(page.get_by_role("dialog").locator("use")).to_be_visible()


async def test_it_reads_without_script_and_text_stays_text(browser, history, exports, tmp_path):
    texts = dict.fromkeys(("intent", "description", "standing", "result"), HOSTILE)
    first = step(1, **texts, arguments=json.dumps({"text": HOSTILE}), touch=json.dumps(TOUCH))
    second = step(2, description="\u202eשלום 点餐", result="x" * 500)
    approval = ApprovalRecord(
        **dict.fromkeys(("rule", "amount", "decided_by", "note"), HOSTILE),
        id="approval_1",
        step_id=first.id,
        binding="",
        opened_at=START,
        state=State.SPENT,
        lift=Lift.ONCE,
        decided_at=START,
    )

    async def report():
        names = ("task", "agent", "device", "device_name", "summary")
        await history.save_task(task(**dict.fromkeys(names, HOSTILE)))
        await film(history, 0, "red")
        await history.save_step(first, [approval])
        await history.save_step(second, [])
        await history.save_screenshot(first, Moment.BEFORE, picture("red"))
        await history.save_screenshot(first, Moment.AFTER, picture("green"))
        await history.save_screenshot(second, Moment.BEFORE, picture("green"))
        await history.save_screenshot(second, Moment.AFTER, b"Not a picture.")
        return await exported(exports, "html", video=False)

    html = await as_future(report())
    small = {"viewport": {"width": 320, "height": 640}, "java_script_enabled": False}
    async with opened(browser, html, tmp_path, **small) as page:
        await page.get_by_text("Tool call and result").last.click()
        text = await page.locator("body").inner_text()

        assert text.count(HOSTILE) == 12
        assert f"Allowed once by {HOSTILE}" in text
        assert "2\nשלום 点餐" in text
        assert f"The recording was left out. Made by Pinky {__version__}" in text
        assert await page.title() == f"{HOSTILE} · Pinky"
        assert await page.locator("img, video").count() == 0
        assert await page.evaluate("document.documentElement.scrollWidth") == 320
        assert html.count(b"data:image/webp") == 2
        assert await page.get_by_text("This screenshot cannot be read.").count() == 1
        marked = page.get_by_role("img", name="before step 1, with the touch marked")
        frame, dot = await marked.bounding_box(), await page.locator("circle").last.bounding_box()
        across = (dot["x"] + dot["width"] / 2 - frame["x"]) / frame["width"]
        down = (dot["y"] + dot["height"] / 2 - frame["y"]) / frame["height"]
        assert (across, down) == pytest.approx((0.25, 0.25), abs=0.02)
