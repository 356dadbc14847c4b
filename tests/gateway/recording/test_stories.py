"""Whole tasks on each backend, and every frame that was kept of them."""

import asyncio

import av
import pytest

from pinky.drivers.android.watching import testimony
from pinky.model.geometry import Point
from pinky.policy.redaction.own_page import MARKER
from tests.gateway.recording.viewing import BANK, DINELY, Viewing, shows_bank
from tests.support.fast import start_fast
from tests.support.gateway import GatewayProcess, eventually, with_iphones
from tests.support.iphone import full_iphone, wda_iphone
from tests.support.loop import reactor, wait_aio

pytestmark = pytest.mark.aio
TINY_VIDEO = 400


async def flash_the_bank(phone):
    """It is gone again before anything reads the screen, but not before it is filmed."""
    filmed = phone.scrcpy.last_change_at
    phone.open(BANK)
    while phone.scrcpy.last_change_at == filmed:
        await asyncio.sleep(0.005)
    phone.open(DINELY)


async def test_android_leaves_out_what_is_hidden_and_goes_on(
    unstarted, phones, phone, tmp_path, prompt, unanimated
):
    (key := tmp_path / "key").write_text("a key file that is long enough to be one: 0123456789")
    gateway = await start_fast(unstarted, phones, f"--secrets-key-file={key}", video=TINY_VIDEO)
    owner, film = gateway.owner, Viewing(gateway)
    await owner.call("credentials.add", name="Login", app="Orbit", secret="open sesame")
    phone.open(BANK)
    await film.until_mirror_shows_bank("SIM1")

    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await film.until_rolling()
        await agent.tap("Orders")

        await flash_the_bank(phone)
        await film.until_resumed(after=reactor.seconds())

        async def until_turned():
            return len(film.files()) > files

        files = len(film.files())
        phone.rotate()
        await eventually(until_turned)
        phone.rotate()
        phone.scrcpy.kill()
        await film.until_resumed(after=reactor.seconds())

        for reason, begin, end in (
            ("locked", phone.lock, phone.unlock),
            (
                "own_page",
                lambda: phone.browser.show("a.example", "Hi", MARKER),
                phone.screen.home,
            ),
        ):
            begin()
            await film.until_cut(reason)
            end()
            await film.until_rolling()

        await agent.call("phone_key", key="recents")
        await film.until_cut("recent_apps")
        await agent.call("phone_key", key="home")
        await film.until_rolling()

        await owner.call("phones.take_over", device="SIM1")
        await film.until_cut("person")
        await owner.call("phones.resume", device="SIM1")
        await agent.call("phone_observe")
        await agent.call("phone_launch", app="Orbit")
        await film.until_rolling()

        filling = agent.begin("phone_fill", name="Login", ref=agent.ref("Password"))
        await owner.answer_during(filling, "allow")
        await film.until_rolling()

        await owner.call("apps.block", app="Orbit")
        await film.until_cut("blocked_app")
        await agent.call("phone_release")

    recording, steps = await film.recording(), await owner.steps()
    reasons = [gap["reason"] for gap in recording["gaps"] if gap["reason"] != "unknown"]
    assert reasons[-8:] == [
        *("blocked_app", "no_video", "locked", "own_page", "recent_apps"),
        *("person", "credential", "blocked_app"),
    ]
    assert not any(map(shows_bank, film.images()))
    assert {frames[0].width > frames[0].height for frames in film.segments()} == {True, False}
    seconds = [marker["second"] for marker in recording["markers"]]
    assert [marker["step"] for marker in recording["markers"]] == [step["id"] for step in steps]
    assert seconds == sorted(seconds) and 0 == seconds[0] < seconds[-1] <= recording["duration"]

    assert await owner.call("history.wipe") == {"tasks": 1}
    assert not (gateway.home.media / film.task).exists()


@pytest.mark.parametrize("late_event_seconds", [0, 60], ids=["long after", "just after"])
async def test_a_bank_that_comes_back_unseen_after_it_left_is_left_out(
    unstarted, phones, phone, prompt, unanimated, monkeypatch, late_event_seconds
):
    monkeypatch.setattr(testimony, "_LATE_EVENT_SECONDS", late_event_seconds)
    film = Viewing(await start_fast(unstarted, phones, video=TINY_VIDEO))
    phone.open(BANK)
    async with film.gateway.agent() as agent:
        await agent.open("Dinely")
        await film.until_rolling()
        await flash_the_bank(phone)
        await film.until_resumed(after=reactor.seconds())
    await film.gateway.stop()

    assert not any(map(shows_bank, film.images()))


async def test_an_ordinary_task_is_whole_from_its_first_step(unstarted, phones, prompt):
    film = Viewing(await start_fast(unstarted, phones, video=TINY_VIDEO))
    async with film.gateway.agent() as agent:
        await agent.walk_to_checkout()

        async def past_the_last_step():
            now = await film.recording()
            return now["markers"] and now["markers"][-1]["second"] < now["duration"] and now

        recording = await eventually(past_the_last_step)

    seconds = [marker["second"] for marker in recording["markers"]]
    assert recording["gaps"] == []
    assert len(set(seconds)) == 4 and len(film.files()) == 1


async def test_a_background_task_is_recorded_while_the_owner_banks(
    unstarted, phones, phone, prompt, unanimated
):
    gateway = await start_fast(unstarted, phones, video=TINY_VIDEO)
    await gateway.owner.call("phones.set_options", device="SIM1", background=True)
    film = Viewing(gateway)
    phone.open(BANK)
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await film.until_rolling()
        phone.touch(Point(20, 300))
        phone.lock()
        await agent.tap("Orders")
        await film.until_rolling()
        await agent.call("phone_release")
    await gateway.stop()

    images = film.images()
    assert images and not any(map(shows_bank, images))


@pytest.fixture
def attached(request, tmp_path):
    phone = request.param()
    with with_iphones(tmp_path, [phone]) as gateway:
        yield wait_aio(gateway.start()), phone


@pytest.mark.parametrize(
    ("attached", "codec"), [(full_iphone, "hevc"), (wda_iphone, "mjpeg")], indirect=["attached"]
)
async def test_an_iphone_leaves_out_a_bank_that_comes_by_itself(attached, prompt, codec):
    gateway, phone = attached
    film = Viewing(gateway)
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await film.until_rolling()
        phone.open(BANK)
        await film.until_mirror_shows_bank(phone.udid)
        await asyncio.sleep(0.5)
        phone.open(DINELY)
        await film.until_cut("blocked_app", "unknown")
        await agent.call("phone_observe")
        await film.until_rolling()
    await gateway.stop()

    assert len(film.segments()) >= 2
    assert not any(map(shows_bank, film.images()))
    with av.open(str(film.files()[0])) as video:
        assert video.streams.video[0].codec_context.name == codec


@pytest.fixture
def twistd(unstarted):
    gateway = GatewayProcess(unstarted.folder, unstarted.variables["ANDROID_ADB_SERVER_PORT"])
    yield gateway
    wait_aio(gateway.stop())
    assert "Traceback" not in gateway.log


async def test_what_a_killed_gateway_had_recorded_still_plays(twistd, unstarted, phones):
    film = Viewing(await start_fast(twistd, phones, video=TINY_VIDEO))

    async def written():
        await film.recording()
        return any(file.stat().st_size for file in film.files())

    async with twistd.agent() as agent:
        await agent.open("Dinely")
        await eventually(written)
        await twistd.crash()
    (frames,) = film.segments()

    film.gateway = await unstarted.start("--record=off")
    recording = await film.recording()
    assert recording["missing"] is None
    assert recording["duration"] >= frames[-1].time and recording["duration"] > 0
    assert recording["size"] == film.files()[0].stat().st_size


@pytest.mark.parametrize(("flags", "reason"), [((), "no_video"), (("--record=off",), "off")])
async def test_a_task_without_video_says_why(unstarted, flags, reason):
    gateway = await unstarted.start(*flags)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
    await gateway.restart()

    recording = await Viewing(gateway).recording()
    assert (recording["missing"]["reason"], recording["duration"]) == (reason, 0)
