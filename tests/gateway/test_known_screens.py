"""Refs on a screenshot and the screen memory, through a whole gateway."""

import base64
import re
from io import BytesIO

import pytest
from PIL import Image
from twisted.internet.task import Clock

from pinky.gateway.looking import screen_memory
from pinky.gateway.tools import calling
from pinky.video import stills
from tests.support.depot import DONE, Depot
from tests.support.gateway import eventually
from tests.support.loop import as_future, until

pytestmark = pytest.mark.aio


async def test_refs_are_drawn_for_the_call_that_asks_and_for_no_other_picture(
    gateway, brief_settling, monkeypatch
):
    drawn, draw_marks = [], stills.draw_marks
    monkeypatch.setattr(stills, "draw_marks", lambda *given: drawn.append(draw_marks(*given)))
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        listing, marked = (await agent.client.call_tool("phone_observe", {"refs": True})).content
        _, plain = (await agent.client.call_tool("phone_observe", {"screenshot": True})).content
        await agent.tap("Orders")

        async def stored():
            return [len(it["screenshots"]) for it in await gateway.owner.steps()] == [2, 2]

        await eventually(stored)

    (badges,) = drawn
    assert set(badges) == set(map(int, re.findall(r"^\[(\d+)\](?!.* covered)", listing.text, re.M)))
    assert marked.data != plain.data
    assert Image.open(BytesIO(base64.b64decode(marked.data))).size == (900, 2000)


async def test_a_screen_that_filled_in_late_once_is_waited_for_the_next_time(
    gateway, phone, brief_settling, monkeypatch
):
    for module in (calling, screen_memory):  # So that a slow machine is in time too.
        monkeypatch.setattr(module, "SETTLE_SECONDS", 30)
    monkeypatch.setattr(screen_memory, "_PROMPTLY", 30)
    clock = Clock()
    Depot.open_on(phone, clock, seconds=1)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Count the parcels")
        assert "Loading" in await agent.tap("Load 0")
        clock.advance(1)
        assert DONE in await agent.call("phone_observe")
        await agent.tap("Again")

        tapping = agent.begin("phone_tap", ref=agent.ref("Load 0"))
        await as_future(until(lambda: tapping.done() or clock.getDelayedCalls()))
        before = dumps(phone)
        await as_future(until(lambda: tapping.done() or dumps(phone) > before + 4))
        clock.advance(1)
        assert DONE in await tapping


def dumps(phone):
    return sum(words[0] == "uiautomator" for words in phone.commands)
