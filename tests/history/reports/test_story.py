"""A task is filmed on a phone, kept encrypted, exported, and played in an offline Chromium."""

import base64
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.async_api import expect

from tests.gateway.recording.conftest import prompt  # noqa: F401
from tests.gateway.recording.viewing import Viewing
from tests.history.encryption.test_gateway import download
from tests.history.reports.test_page import opened
from tests.support.fast import start_fast
from tests.support.gateway import eventually, with_iphones
from tests.support.iphone import full_iphone
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio
SMALL = (45, 100)
SHOWN = """video => {
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
    canvas.getContext("2d").drawImage(video, 0, 0);
    return canvas.toDataURL().split(",")[1];
}"""


@pytest.fixture(params=["Android", "iPhone"])
def filming(request, tmp_path, phones, prompt):  # noqa: F811
    (key := tmp_path / "key").write_text("a key file that is long enough to be one: 0123456789")
    flags = "--encrypt-history=on", f"--secrets-key-file={key}"
    if request.param == "Android":
        yield wait_aio(start_fast(request.getfixturevalue("unstarted"), phones, *flags, video=400))
    else:
        with with_iphones(tmp_path, [full_iphone()]) as gateway:
            yield wait_aio(gateway.start(*flags))


def small(encoded):
    image = Image.open(BytesIO(base64.b64decode(encoded))).convert("RGB")
    return image.resize(SMALL, Image.Resampling.BOX)


def distance(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean)


async def test_each_marker_shows_the_screen_that_its_step_began_on(filming, browser, tmp_path):
    owner, film = filming.owner, Viewing(filming)

    async def filmed_until_now():
        began = (await film.recording())["duration"]

        async def grown():
            return (await film.recording())["duration"] > began + 0.6

        await eventually(grown)

    async with filming.agent() as agent:
        await agent.open("Dinely")
        for tab in ("Orders", "Account", "Home"):
            await filmed_until_now()
            await agent.tap(tab)
        await filmed_until_now()
        await agent.call("phone_release")

    _, *steps = await owner.steps()
    gaps = (await film.recording())["gaps"]
    shots = [await owner.call("history.screenshot", step=it["id"], moment="before") for it in steps]
    screens = [small(each["data"]) for each in shots]
    async with opened(browser, await download(owner, film.task, "html"), tmp_path) as page:
        video = page.locator("video")
        await video.evaluate("video => video.play()")
        await expect(video).not_to_have_js_property("currentTime", 0)
        await video.evaluate("video => video.pause()")
        for step, screen in zip(steps, screens, strict=True):
            # On a busy machine an iPhone's step may fall in a gap, and its marker is then the cut.
            at = step["started_at"]
            if any(it["started_at"] <= at <= (it["ended_at"] or at) for it in gaps):
                continue
            await page.get_by_role("button", name=f"Go to step {step['number']}").click()
            await expect(video).to_have_js_property("seeking", False)
            await expect(video).to_have_js_property("readyState", 4)
            frame = small(await video.evaluate(SHOWN))
            assert min(screens, key=lambda it: distance(it, frame)) is screen
