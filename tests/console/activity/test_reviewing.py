"""Searching, playing and exporting, in the real window."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from time import time

import pytest
from attrs import evolve
from twisted.internet.defer import Deferred

from pinky.history.search import searching
from pinky.history.store import SqlHistory
from pinky.history.wiping import Wiper
from pinky.model.errors import PinkyError
from pinky.model.history import Moment
from pinky.model.keeping import Remnant
from pinky.rpc.downloads import Download
from pinky_console.activity import listing
from pinky_console.activity.marked import Marked
from pinky_console.activity.player import Player, Screen
from pinky_console.activity.scrubber import Scrubber
from pinky_console.activity.shots import Thumbnail
from pinky_console.kit import Label, clipboard
from pinky_console.settings import remote
from tests.console.activity.records import add_task
from tests.history.reports import stored
from tests.support.deadlines import FAR
from tests.support.loop import as_future

pytestmark = pytest.mark.aio

DAY = 86_400


def highlighted(ui):
    return [it.text[start:end] for it in ui.widgets(Label) for start, end in it.marks]


def outlined(ui):
    cards = (it for it in ui.widgets() if getattr(it, "border", None) == "accent")
    return [words for card in cards for words in ui.words(card)]


def in_history(gateway, *statements):
    with closing(sqlite3.connect(gateway.home.history)) as history, history:
        for statement in statements:
            history.execute(statement)


class Hindrance:
    """Holds the next call of a method in the gateway, or has it fail."""

    def __init__(self, monkeypatch, owner, name):
        self.held, self.fault, self._wanted = None, "", False
        real = getattr(owner, name)

        async def hindered(*arguments, **named):
            if self.fault:
                raise PinkyError(self.fault)
            if self._wanted and self._wanted(*arguments):
                self._wanted, self.held = False, Deferred()
                await self.held
            return await real(*arguments, **named)

        monkeypatch.setattr(owner, name, hindered)

    def hold(self, when=lambda *arguments: True):
        self.held, self._wanted = None, when


async def test_a_search_narrows_pages_and_opens_its_step(ui, gateway, monkeypatch):
    monkeypatch.setattr(listing, "_TYPING_SECONDS", 0.05)
    search, now = Hindrance(monkeypatch, searching.Search, "page"), time()
    add_task(gateway, "点一碗拉面 😀 مطعم", now - 40 * DAY, outcome="failed")
    add_task(gateway, "A long errand", now - DAY, steps=45)
    news = []
    ui.console.desk.listen("history.changed", news.append)
    in_history(gateway, "INSERT INTO gateways (id, name) VALUES ('g', 'Attic')")
    await ui.until(lambda: news)  # Any later, it would start a search at a moment of its own.
    await ui.click("Activity")
    await ui.see("Claude · Attic gateway")

    search.hold(lambda self, query, *page: query.phrases[0].tokens == ("errand",))
    ui.press("ctrl+f")
    ui.type("errand")
    await ui.until(lambda: search.held)
    await ui.see("Searching…")
    await ui.fill("Search tasks, steps and screens", "拉面 مطعم")
    await ui.until(lambda: highlighted(ui) == ["拉面", "مطعم"])
    search.held.callback(None)
    await gateway.owner.call("history.search", query="errand")
    assert not ui.shows("A long errand")

    await ui.click("Filters")
    await ui.click("Any time")
    await ui.click("Other days…")
    ui.type(f"{date.today() - timedelta(days=29)}\n")
    await ui.see("Nothing was found", "Filters are narrowing")
    await ui.fill("Search tasks, steps and screens", "press")
    await ui.see("Step 45: Press key 45.")
    await ui.click("Earlier")
    await ui.click("Step 23: Press key 23.")
    await ui.until(lambda: "Press key 23." in outlined(ui))
    assert ui.shows("21 to 40 of 45") and ui.shows("No video. Recording was off.")
    await ui.click("Activity", near="Export…")
    await ui.see("Step 25: Press key 25.", "The last 30 days")

    search.fault = "The history is down."
    await ui.click("Later")
    await ui.see(search.fault)
    search.fault = ""
    monkeypatch.setattr(searching, "SECONDS_A_CALL", 0)
    monkeypatch.setattr(searching, "MOST_LOADED", 8)
    search.hold(lambda self, query, limit, cursor: cursor)
    await ui.click("Try again")
    await ui.see("Searching, back to ", "Step 38:")
    await ui.click("Stop")
    await ui.see("Stopped at ")
    await ui.click("Go on")
    await ui.see("Step 26:", "Earlier")
    search.held.callback(None)

    await ui.click("Clear the search")
    await ui.click("Any outcome")
    await ui.click("Failed")
    await ui.until(lambda: ui.shows("拉面") and not ui.shows("A long errand"))
    assert ui.shows("Any gateway")


async def filmed(gateway):
    """Red, green and blue for 2 seconds each, with 10 seconds cut out before the blue."""
    history = stored.history_of(gateway)
    await history.save_task(stored.task())
    await history.save_step(stored.step(1, at=0), [])
    await stored.save_steps(history, range(2, 22), at=2)
    await history.save_step(stored.step(22, at=14.5), [])
    await stored.film(history, 0, "red", "green")
    await stored.film(history, 14, "blue")
    await history.database.execute(
        """INSERT INTO cuts (id, gateway, task_id, started_at, reason)
           VALUES ('cut', 'gateway_1', :task, :at, 'blocked_app')""",
        task=stored.TASK,
        at=stored.START + 4,
    )
    await history.database.close()


async def test_a_recording_follows_its_steps_and_is_exported(ui, gateway, tmp_path, monkeypatch):
    await Deferred.fromCoroutine(filmed(gateway)).asFuture(asyncio.get_running_loop())
    ui.console.go("activity", task=stored.TASK)
    await ui.see("Play the recording · 0:06")

    async def shows(colour):
        (screen,) = ui.widgets(Screen)
        shade = stored.COLOURS[colour]

        def is_drawn():
            pixel = ui.screenshot().getpixel(ui.point(screen, 0.5, 0.3))
            return all(abs(one - other) < 12 for one, other in zip(pixel, shade, strict=False))

        await ui.until(is_drawn, colour)

    await ui.click("Tap 3")
    await shows("green")
    (player,) = ui.widgets(Player)
    assert (player.step, player.playback.playing) == (3, False)
    ui.press("Down")
    await ui.until(lambda: "Tap 4" in outlined(ui))
    ui.drag(ui.point(*ui.widgets(Scrubber), 0.1))
    await shows("red")
    ui.press("Right")
    await shows("blue")
    await ui.see("10 s left out here. An app that is hidden", "21 to 22 of 22")
    ui.press("space")
    await ui.see("0:06 of 0:06")
    await ui.until(lambda: "Tap 22" in outlined(ui) and not player.playback.playing)

    report, reading = tmp_path / "out" / "lunch.html", Hindrance(monkeypatch, Download, "read")
    report.parent.mkdir()
    reading.hold()
    await ui.click("Export…")
    await ui.see("The video is not covered")
    ui.field("File").value = str(report)
    await ui.click("Video")
    await ui.click("Export")
    await ui.see("Exporting lunch.mp4")
    await ui.until(lambda: reading.held)
    await ui.click("Cancel")
    await ui.until(lambda: not any(report.parent.iterdir()))
    reading.held.callback(None)

    await ui.click("Export…")
    await ui.click("With the video")
    await ui.gone("The video is not covered")
    ui.field("File").value = str(report)
    await ui.click("Export")
    await ui.see("Saved lunch.html", str(report.parent))
    assert "Tap 22" in report.read_text() and "<video" not in report.read_text()

    await gateway.owner.call("history.wipe", task=stored.TASK)
    await ui.until(lambda: player.playback.frame is None, "the wiped video to go")


async def test_a_task_comes_back_whole_after_an_outage(ui, gateway, monkeypatch):
    async def write(history):
        await history.save_task(stored.task())
        for step in map(stored.step, range(1, 13)):
            await history.save_step(step, [])
            await history.save_screenshot(step, Moment.BEFORE, stored.picture("red"))

    def announce():
        ui.console.desk._hear("history.changed", {})

    history = stored.history_of(gateway)
    await as_future(write(history))
    await as_future(history.database.close())
    export = Hindrance(monkeypatch, SqlHistory, "export")
    screenshot = Hindrance(monkeypatch, SqlHistory, "screenshot")
    screenshot.fault = "No picture now."
    ui.console.go("activity", task=stored.TASK)
    broken = await ui.until(lambda: ui.control(screenshot.fault))
    screenshot.fault = ""
    announce()
    await ui.until(lambda: ui.widgets(Marked, broken), "the picture that had failed")

    export.fault = "The history is down."
    announce()
    await ui.see(export.fault)
    export.fault = ""
    announce()
    await ui.hover("Enlarge: the screen before step 12")
    await ui.until(lambda: ui.widgets(Marked, ui.widgets(Thumbnail)[-1]), "the last picture")


async def test_privacy_tells_the_limits_and_what_a_wipe_left(ui, gateway, monkeypatch):
    async def leaving_some(*arguments, wipe=Wiper.wipe):
        remnant = Remnant("A replica has it.", "Rebuild the replica.")
        return evolve(await wipe(*arguments), remnants=(remnant,))

    monkeypatch.setattr(Wiper, "wipe", leaving_some)
    monkeypatch.setattr(remote, "_POLL_SECONDS", 0.2)
    monkeypatch.setattr(remote, "_SELDOM_POLL_SECONDS", FAR)
    in_history(gateway, "INSERT INTO gateways (id, name) VALUES ('g', 'Attic')")
    add_task(gateway, "An errand", time() - DAY, steps=77)
    size = Hindrance(monkeypatch, SqlHistory, "size")
    size.fault = "The history is down."
    ui.console.go("settings", section="privacy")
    await ui.see(size.fault)
    size.fault = ""
    await ui.see("180 days", "30 days", "SQLite", "can read the history", "Keep a video")
    assert ui.words().count("On") == ui.words().count("Off") == 1
    await ui.until(lambda: "77" in ui.words())
    await gateway.owner.call("history.wipe")
    await ui.until(lambda: "77" not in ui.words())
    await ui.click("Wipe…")
    await ui.see("This wipes the history of every gateway", "Attic")
    await ui.click("Wipe")
    await ui.see("Some of it may remain", "A replica has it.", "Rebuild the replica.")
    await ui.click("Copy")
    await ui.until(lambda: "Rebuild the replica." in clipboard.paste())
