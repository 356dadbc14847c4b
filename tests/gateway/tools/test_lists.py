"""phone_read_list, through MCP."""

import json
import re

import pytest

from pinky.gateway.tools.lists import read_list as lists
from pinky.simulator.apps.contacts import Contact
from pinky.simulator.system.gesture import TOUCH_SLOP
from pinky.simulator.ui.views import FILL, column, scroller, stack, text
from pinky.simulator.ui.widgets import page
from tests.ocr.drawn import needs_ocr
from tests.support.fast import fast_gateway, start_fast
from tests.support.gateway import eventually

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio
READ = "phone_read_list"


def rows(result):
    return [json.loads(found) for found in re.findall(r'^(?:ocr )?(".*")$', result, re.M)]


def continuation(result):
    return re.search(r"^continuation: (\w+)$", result, re.M)[1]


def names(phone):
    return [person.name for person in phone.contacts.people]


def draw_list(phone, words):
    """On a canvas, so that the tree says nothing of it."""
    game = phone.game
    lines = [column(text(word, 24, kind=""), kind="", height=110, padding=30) for word in words]
    game.go(
        lambda: stack(
            page(scroller(game.scroll, *lines, kind=""), kind=""),
            kind="android.view.SurfaceView",
            width=FILL,
            height=FILL,
        )
    )


async def test_all_300_contacts_come_once_each_and_in_order(unstarted, phone):
    fast_gateway = await start_fast(unstarted, [phone], video=400)
    phone.faults.overshoot = -TOUCH_SLOP
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        results = [await agent.call(READ, max_screens=15, scroll_percent=80, intent="Count them")]
        while "partial" in results[-1].partition("\n")[0]:
            more = continuation(results[-1])
            results.append(await agent.call(READ, continuation=more, max_screens=30))
        after = await agent.call("phone_key", key="dpad_left", settle_ms=0)

    assert results[-1].startswith("settled") and "complete" in results[-1]
    assert [row for result in results for row in rows(result)] == names(phone)
    assert len(names(phone)) == 300 > len(set(names(phone)))
    assert "gap:" not in "".join(results)
    assert "screen 900x2000" in after
    swipes = [step for step in await fast_gateway.owner.steps() if step["tool"] == "phone_swipe"]
    # If this machine stalls as a finger comes down, the phone takes it for a held one.
    assert len(swipes) == sum(touch.kind in ("swipe", "drag") for touch in phone.touches) > 25
    assert {step["status"] for step in swipes} == {"settled"}


async def test_a_continuation_goes_on_or_says_why_it_cannot(fast_gateway, phone, monkeypatch):
    scroll = phone.contacts.scroll
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        scroll.offset = 6000
        first = await agent.call(READ, direction="up", max_screens=1, ref=agent.ref("Ada"))
        assert first.startswith("not_found")
        shown = int(re.search(r"\[(\d+)\] list", first)[1])

        first = await agent.call(READ, direction="up", max_screens=1, ref=shown)
        assert "partial: max_screens" in first and not phone.touches
        again = {"continuation": continuation(first), "max_screens": 1}
        assert (await agent.call(READ, **again, direction="down")).startswith("invalid_arguments")
        await agent.call(READ, **again)  # As if this answer had been lost.
        second = await agent.call(READ, **again)
        read, last = rows(second) + rows(first), names(phone).index(rows(first)[-1])
        assert len(read) > 25 and "\n".join(read) in "\n".join(names(phone)[: last + 2])

        scroll.offset = 20_000
        moved = await agent.call(READ, continuation=continuation(second))
        assert moved.startswith("stale The list has moved") and "screen 900x2000" in moved
        assert (await agent.call(READ, continuation="list_0")).startswith("not_found")

        phone.faults.overshoot = 2000
        assert "\ngap:" in await agent.call(READ, max_screens=2)
        phone.faults.overshoot = 0
        monkeypatch.setattr(lists, "_MOST_CHARACTERS", 100)
        assert "partial: the result is full" in await agent.call(READ)
        monkeypatch.setattr(lists, "_FIRST_GUESS_SECONDS", 30)
        assert "partial: max_ms" in await agent.call(READ, max_ms=20_000)
        late = await agent.call(READ)
        assert "partial: the call's time is up" in late

        for bad in ("1,2,3", "0,900,900,300", "950,0,990,100", "0,900,900,950"):
            assert (await agent.call(READ, scroll_area=bad)).startswith("invalid_arguments"), bad

        phone.open(phone.dinely.package)
        gone = await agent.call(READ, continuation=continuation(late))
        assert gone.startswith("stale The list is no longer")


async def test_its_swipe_causes_no_fling(gateway, phone):
    phone.faults.fling = True
    async with gateway.agent() as agent:
        await agent.open("Contacts")
        result = await agent.call(READ, max_screens=2)
    [swipe] = phone.touches
    assert phone.contacts.scroll.offset == swipe.at.y - swipe.end.y - TOUCH_SLOP
    assert rows(result) == names(phone)[:19]


async def test_a_list_under_the_keyboard_is_read_as_it_grows_with_its_codes_masked(gateway, phone):
    contacts = phone.contacts
    late = [*contacts.people[11:14], Contact("Your code is 482913", "")]
    contacts.people = contacts.people[:11]
    first_page = contacts.view

    def growing():
        if contacts.scroll.offset and len(contacts.people) == 11:
            contacts.people += late
        return first_page()

    contacts.view = growing
    contacts.edit(contacts.search)
    async with gateway.agent() as agent:
        assert "keyboard shown" in await agent.open("Contacts")
        result = await agent.call(READ, scroll_area="0,0,900,2000")
    assert rows(result) == [*names(phone)[:-1], "Your code is ••••"]
    assert "complete" in result and contacts.search.text == ""


async def test_what_does_not_scroll_or_would_ask_is_not_swiped(fast_gateway, phone):
    phone.contacts.people = phone.contacts.people[:3]
    draw_list(phone, ["Ruby", "Opal"] * 10)
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        short = await agent.call(READ)
        assert "nothing here scrolls" in short and rows(short) == names(phone)

        await agent.call("phone_launch", app="Gemfall")
        off = await agent.call(READ, ocr=True)
        assert off.startswith("unsupported") and "--ocr=on" in off
        asks = await agent.call(READ, scroll_area="0,200,900,1800")
        assert asks.startswith("blocked_by_policy") and continuation(asks)

        phone.open(phone.northbank.package)
        hidden = await agent.call(READ)
        assert hidden.startswith("blocked_by_policy") and not rows(hidden)
    assert phone.touches == []
    assert not [name for name, _ in fast_gateway.owner.events if "approval" in name]


async def test_a_pause_a_takeover_and_stop_each_end_it_with_nothing_more(fast_gateway, phone):
    owner = fast_gateway.owner

    async def cut_in(agent, method, **params):
        before = len(phone.touches)
        reading = agent.begin(READ, max_screens=30, scroll_percent=20)

        async def swiped():
            return len(phone.touches) > before

        await eventually(swiped)
        await owner.call(method, **params)
        sent = len(phone.touches)
        result = await reading
        assert len(phone.touches) <= sent + 1 and not rows(result)  # One may have been under way.
        return result.split()[0]

    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        assert await cut_in(agent, "phones.pause", device="SIM1") == "paused"
        await owner.call("phones.resume", device="SIM1")
        assert await cut_in(agent, "phones.take_over", device="SIM1") == "user_took_over"
        await owner.call("phones.resume", device="SIM1")
        await agent.call("phone_observe")
        assert await cut_in(agent, "tasks.stop_all") == "stopped"


@needs_ocr
async def test_a_drawn_list_is_read_from_its_pixels(unstarted, phone):
    gems = ["Ruby", "Opal", "Amber", "Jade", "Pearl", "Topaz", "Garnet", "Quartz", "Coral", "Agate"]
    draw_list(phone, gems)
    gateway = await start_fast(unstarted, [phone], "--ocr=on")
    async with gateway.agent() as agent:
        await agent.open("Gemfall")
        result = await agent.call(READ, ocr=True, scroll_percent=30, max_screens=2)
    assert rows(result) == gems[:9], result


async def test_one_screen_that_holds_too_much_is_cut_too(fast_gateway, phone, monkeypatch):
    people = phone.contacts.people
    phone.contacts.people = people[:4]
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        _, *whole = (await agent.call(READ)).splitlines()
        monkeypatch.setattr(lists, "_MOST_CHARACTERS", len("\n".join(whole)))
        first, *cut = (await agent.call(READ)).splitlines()
        assert "partial: the result is full. Nothing here scrolls" in first
        assert cut == whole[:-1]

        phone.contacts.people = people[:18]
        monkeypatch.setattr(lists, "_MOST_CHARACTERS", 30)
        results = [await agent.call(READ)]
        while "partial" in results[-1].partition("\n")[0]:
            results.append(await agent.call(READ, continuation=continuation(results[-1])))
    assert max(len(rows(result)) for result in results) == 2
    assert [row for result in results for row in rows(result)] == names(phone)
