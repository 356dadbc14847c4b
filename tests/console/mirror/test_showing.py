"""What the window shows of a phone, and when it stops."""

from functools import partial
from math import inf

import miniaudio
import pytest
from PIL import Image

from pinky.client.media.frames import Developer, VideoDecoder
from pinky.client.media.sound import Sound
from pinky.client.person import desk
from pinky.home import Home
from tests.console.mirror.clips import KINDS, alike, colours_of, encode
from tests.console.mirror.looking import (
    click_at,
    colour_at,
    displays,
    drawn,
    is_near,
    logged,
    planes,
    shows_the_screen_of,
)
from tests.support.apks import apk
from tests.support.console import with_phones
from tests.support.gateway import passphrase_of
from tests.support.wire import enrol_at

pytestmark = pytest.mark.aio


def is_grey(image):
    inside = image.crop((20, 20, image.width - 20, image.height // 4))
    return inside.convert("HSV").getextrema()[1][1] == 0


def drop(ui, path, on=None):
    ui.xdotool("mousemove", *ui.point(on or displays(ui)[0]))
    ui.window.dispatch("on_drop_file", bytes(path), 0, 0)


async def test_every_kind_of_video_is_drawn_in_its_colours(window_ui):
    from pinky_console.kit import Row
    from pinky_console.mirror.planes import Planes

    pictures = {kind: Planes() for kind in KINDS}
    for kind, picture in pictures.items():
        format, (packet,) = encode(kind)
        picture.show(Developer().develop(VideoDecoder(format).decode(packet)))
    window_ui.show(Row(list(pictures.values())))
    assert window_ui.widgets(Planes)

    for kind, picture in pictures.items():
        image = drawn(window_ui, picture)
        assert alike(colours_of(image)), kind
        # The rows' padding is not drawn.
        assert alike([image.getpixel((99, 75))], colours_of(image)[3:]), kind


async def test_a_picture_that_is_not_live_says_so_and_takes_no_input(fast_ui, fast_gateway, phone):
    ui = fast_ui
    await ui.see("Live video")
    (display,) = displays(ui)

    phone.scrcpy.faults.corrupt_packet.arm(times=1)
    phone.open("com.dinely.app")
    await shows_the_screen_of(ui, display.planes, phone)

    ui.xdotool("windowunmap", ui.window_id)
    await ui.until(lambda: display.feed is None and display.planes.frame is None, "it to stop")
    ui.xdotool("windowmap", ui.window_id)
    await ui.see("Live video")

    phone.faults.screencap_fails.arm()
    phone.scrcpy.faults.fails_to_start.arm()
    phone.scrcpy.kill()
    await ui.see("Not live", "refused to capture")
    assert not ui.shows("Live video")
    assert is_grey(drawn(ui, display.planes))
    await click_at(ui, 0.5, 0.1)
    await ui.see("nothing was sent")

    phone.faults.clear()
    await ui.see("Live images")
    await shows_the_screen_of(ui, display.planes, phone)
    assert (await logged(ui, phone, lambda: click_at(ui, 0.5, 0.5, button=3))).key == "BACK"
    assert len(phone.touches) == 1

    await fast_gateway.owner.call("phones.disconnect", device="SIM1")
    await ui.until(lambda: ui.shows("Connection paused", display) and not display.planes.frame)
    await ui.click("Connect", near="Pinky leaves this phone alone")
    await ui.see("Live images")

    await ui.click("Lock the console")
    await ui.until(lambda: display.feed is None and display.planes.frame is None, "it to stop")


async def test_a_silent_gateway_is_not_live_long_before_it_is_lost(fast_ui, phone, monkeypatch):
    ui = fast_ui
    await ui.see("Live video")
    (display,) = displays(ui)
    feed, client = display.feed, ui.console.desk._client
    monkeypatch.setattr(desk, "_BEAT_SECONDS", 0.02)
    monkeypatch.setattr(desk, "_BEATS_TO_DROP", inf)
    ui.console.desk._timer.reset(0)

    client._wire.transport.pauseProducing()
    await ui.see("Not live", "The gateway is not answering.")
    assert not ui.shows("Live video")
    assert is_grey(drawn(ui, display.planes))
    await click_at(ui, 0.5, 0.1)
    await ui.see("nothing was sent")

    client._wire.transport.resumeProducing()
    await ui.see("Live video")
    assert display.feed is feed
    assert not phone.touches


async def test_files_screenshots_sound_and_the_lock(
    fast_ui, fast_gateway, phone, tmp_path, monkeypatch
):
    from pinky_console.kit.overlay import Sheet
    from pinky_console.mirror import screenshots, toolbar

    ui = fast_ui
    await ui.see("Live video")
    (display,) = displays(ui)

    (tmp_path / "菜单.txt").write_text("Lunch")
    drop(ui, tmp_path / "菜单.txt", on=ui.control("Pixel 9"))
    assert ui.shows("Drop the file on the screen") and not ui.shows("Sending")
    drop(ui, tmp_path / "菜单.txt")
    drop(ui, tmp_path)
    assert ui.shows("Sending 菜单.txt and 1 more")
    await ui.see("is a folder")
    (toast,) = ui.widgets(Sheet)
    assert toast.right <= display.x
    assert phone.files["/sdcard/Download/菜单.txt"] == b"Lunch"
    assert not ui.shows("Sending")

    phone.faults.hang.arm("pm")
    (tmp_path / "app.apk").write_bytes(apk())
    drop(ui, tmp_path / "app.apk")
    await ui.see("Installing app.apk")
    await ui.click("Stop sending")
    await ui.see("Stopped sending.")
    phone.faults.clear()

    monkeypatch.setattr(screenshots, "user_pictures_path", lambda: tmp_path / "菜单.txt")
    await ui.click("Save a screenshot")
    await ui.see("The screenshot was not saved")
    monkeypatch.setattr(screenshots, "user_pictures_path", lambda: tmp_path)
    await ui.click("Save a screenshot")
    await ui.see("Saved as")
    (saved,) = (tmp_path / "Pinky").glob("Pixel 9 *.png")
    with Image.open(saved) as image:
        assert image.width / image.height == 1080 / 2400

    monkeypatch.setattr(toolbar, "Sound", partial(Sound, outputs=[miniaudio.Backend.NULL]))
    (speaker,) = ui.widgets(toolbar.Speaker)
    await ui.click("Play the phone's sound")
    heard = []
    speaker.sound.buffer.add = heard.append
    await ui.until(lambda: any(map(any, heard)), "sound")

    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        phone.lock()
        await agent.call("phone_launch", app="Dinely")
        await ui.until(lambda: ui.shows("Locked", display))
        ui.xdotool("mousemove", *ui.point(display.planes))
        await ui.until(lambda: not ui.shows("Locked", display))
        await shows_the_screen_of(ui, display.planes, phone)
        bright = colour_at(ui, 0.1, 0.8)
        await ui.hover("Activity")
        await ui.until(lambda: ui.shows("Locked", display))
        assert is_near(colour_at(ui, 0.1, 0.8), [each / 2 for each in bright], by=6)

    await ui.click("Activity")
    await ui.until(lambda: speaker.sound is None and display.feed is None, "them to stop")


@with_phones(2)
async def test_a_watcher_sees_every_phone_and_steers_none(
    fast_gateway, open_console, phones, tmp_path
):
    home = Home(tmp_path / "Wren")
    await enrol_at(home.client, await fast_gateway.join("Wren", "watcher"))
    phones[1].open("com.dinely.app")
    ui = open_console(home, passphrase_of("Wren"))
    await ui.until(lambda: displays(ui))
    tiles = sorted(displays(ui), key=lambda it: it.device)
    for tile, phone in zip(tiles, phones, strict=True):
        await shows_the_screen_of(ui, tile.planes, phone)

    phones[0].unplug()
    await ui.until(lambda: ui.shows("Offline", tiles[0]) and not tiles[0].planes.frame)
    await ui.click(tiles[1].parent.parent)
    await ui.see("Live video", "You can watch this phone, but not use it.")
    assert (ui.console.selected, tiles[1].feed) == ("SIM2", None)

    calls, call = [], ui.console.desk.call
    ui.console.desk.call = lambda method, **params: calls.append(method) or call(method, **params)
    for button in (1, 2, 3, 5):
        await click_at(ui, 0.5, 0.5, button)
    ui.type("a")
    drop(ui, tmp_path)
    assert ui.control("Rotate") is None
    assert not [each for each in calls if each.startswith(("steer.", "uploads."))]
    assert planes(ui).frame
    assert not phones[1].touches


@with_phones(0)
async def test_with_no_phone_the_middle_offers_to_add_one(ui):
    await ui.until(lambda: ui.console.place.screen == "add_phone")
    ui.console.go("home")

    await ui.click("Add phone", near="its screen shows here")

    assert ui.console.place.screen == "add_phone"
