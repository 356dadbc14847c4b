"""What a call that follows another at once is spared, and what it is not."""

import asyncio
from base64 import b64decode
from io import BytesIO
from unittest.mock import Mock

import pytest
from PIL import Image
from twisted.internet.defer import Deferred

from pinky.drivers.android.activity import Activity
from pinky.drivers.android.driver import AndroidDriver
from pinky.drivers.android.lookout import Lookout
from pinky.drivers.android.plain import phone as plain
from pinky.gateway.looking import eyes, sight
from pinky.gateway.looking.sight import Sight
from pinky.gateway.steps.step import Step
from pinky.video.stills import Stills
from tests.gateway.test_fast_path import kept_both, plain_commands
from tests.support.deadlines import FAR, begun, run_out, timers_of
from tests.support.fast import fast_gateway
from tests.support.gateway import eventually

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio


def hold_next(monkeypatch, kind, name, once=lambda: True):
    """Keep back the method's next result. Return a sign that it is held, and what lets it go."""
    usual, held, gate = getattr(kind, name), asyncio.Event(), Deferred()

    async def gated(*arguments):
        if not once():
            return await usual(*arguments)
        monkeypatch.setattr(kind, name, usual)
        result = await usual(*arguments)
        held.set()
        await gate
        return result

    monkeypatch.setattr(kind, name, gated)
    return held, lambda: gate.callback(None)


def shots_developed(monkeypatch):
    shots, develop = [], Sight.develop

    def noted(self, shot, *arguments, **options):
        shots.append(shot)
        return develop(self, shot, *arguments, **options)

    monkeypatch.setattr(Sight, "develop", noted)
    return shots


async def test_a_step_takes_over_only_a_read_that_began_after_its_call(
    fast_gateway, phone, monkeypatch
):
    def hold_picture_after(tap):
        return hold_next(monkeypatch, AndroidDriver, "screenshot", lambda: phone.activations(tap))

    reads, read = [], Sight.read
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        monkeypatch.setattr(Sight, "read", lambda *it: reads.append(it) or read(*it))
        monkeypatch.setattr(sight, "NEWS_SECONDS", FAR)

        photographed, go_on = hold_picture_after("Orders")
        await agent.tap("Orders")
        await photographed.wait()
        reads.clear()
        waiting = await begun(agent, "phone_tap", ref=9999)
        go_on()
        assert (await waiting).startswith("not_found")
        assert len(reads) == 1

        photographed, go_on = hold_picture_after("Account")
        monkeypatch.setattr(AndroidDriver, "changed_since", lambda *_: None)
        await agent.tap("Account")
        await photographed.wait()
        was_read, finish = hold_next(monkeypatch, Sight, "read")
        go_on()
        await was_read.wait()
        phone.open("com.chatter.app")
        too_late = await begun(agent, "phone_tap", ref=9999)
        finish()
        assert "app: Chatter" in await too_late


async def test_a_read_is_not_taken_over_across_another_step(fast_gateway, phone, monkeypatch):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        photographed, go_on = hold_next(
            monkeypatch, AndroidDriver, "screenshot", lambda: phone.activations("Orders")
        )
        await agent.tap("Orders")
        await photographed.wait()
        listed, finish = hold_next(monkeypatch, Step, "run_errand")
        errand = await begun(agent, "phone_files")
        tap = await begun(agent, "phone_tap", ref=9999)
        go_on()
        await listed.wait()
        phone.open("com.chatter.app")
        finish()
        await errand
        assert "app: Chatter" in await tap


async def test_a_picture_of_a_changing_screen_is_not_the_next_steps_first(
    fast_gateway, phone, monkeypatch
):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        developed = shots_developed(monkeypatch)
        photographed, go_on = hold_next(
            monkeypatch, AndroidDriver, "screenshot", lambda: phone.activations("Orders")
        )
        await agent.tap("Orders")
        await photographed.wait()
        phone.open("com.chatter.app")
        tap = await begun(agent, "phone_tap", ref=9999)
        go_on()
        await tap

        async def pictured_afresh():
            return any(shot.picture.app_id == "com.chatter.app" for shot in developed)

        await eventually(pictured_afresh)


async def test_only_the_historys_pictures_give_way_to_steps(gateway, monkeypatch):
    def noted(*arguments, urgent):
        urgencies.append(urgent)
        return develop(*arguments, urgent=urgent)

    urgencies, develop = [], Stills.develop
    monkeypatch.setattr(Stills, "develop", noted)
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(gateway))
        assert urgencies == [False, False]

        await agent.client.call_tool("phone_observe", {"screenshot": True})
        assert urgencies[2:] == [True]

        await gateway.owner.call("policy.set", preset="everything")
        await gateway.owner.answer_during(agent.begin("phone_key", key="home"), "deny")
        assert urgencies[3] is True


async def test_what_changes_under_a_screenshot_unannounced_is_covered(
    fast_gateway, phone, monkeypatch
):
    async def picture():
        _, image = (await agent.client.call_tool("phone_observe", {"screenshot": True})).content
        return Image.open(BytesIO(b64decode(image.data))).convert("L")

    def just_as_a_code_comes(*arguments):
        monkeypatch.setattr(Lookout, "fresh_frame", fresh_frame)
        with phone.screen.acting():
            phone.chatter.receive("Maya", "Your verification code is 482913")
        return fresh_frame(*arguments)

    fresh_frame = Lookout.fresh_frame
    async with fast_gateway.agent() as agent:
        await agent.open("Chatter")
        await eventually(lambda: kept_both(fast_gateway))
        monkeypatch.setattr(Activity, "stir", lambda _: None)
        monkeypatch.setattr(Lookout, "fresh_frame", just_as_a_code_comes)
        developed = shots_developed(monkeypatch)
        image = await picture()

    (shot,) = developed
    assert not shot.before.redacted.covers
    share = image.width / shot.after.snapshot.size.width
    box = shot.after.redacted.covers[0]
    edges = box.left + 20, box.top + 20, box.right - 20, box.bottom - 20
    darkest, lightest = image.crop([round(it * share) for it in edges]).getextrema()
    assert lightest - darkest < 16


async def idling():
    return timers_of()


@pytest.mark.parametrize("news", [False, True])
async def test_with_no_call_waiting_a_picture_is_followed_by_a_read_only_on_news(
    fast_gateway, monkeypatch, news
):
    reads, read = [], Sight.read
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        monkeypatch.setattr(sight, "NEWS_SECONDS", FAR)
        monkeypatch.setattr(AndroidDriver, "changed_since", lambda *_: False)
        await agent.call("phone_launch", app="Dinely")
        await eventually(idling)
        monkeypatch.setattr(Sight, "read", lambda *it: reads.append(it) or read(*it))
        monkeypatch.setattr(AndroidDriver, "changed_since", lambda *_: news)
        await run_out()
        await eventually(lambda: kept_both(fast_gateway))
        assert len(reads) == news


@pytest.mark.parametrize("during", ["the picture", "the wait after it"])
async def test_a_task_released_at_once_keeps_its_last_picture_with_no_slow_read(
    fast_gateway, phone, monkeypatch, during
):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        photographed, go_on = hold_next(
            monkeypatch, Lookout, "fresh_frame", lambda: phone.activations("Orders")
        )
        await agent.tap("Orders")
        await photographed.wait()
        if during == "the picture":
            await agent.call("phone_release")
            go_on()
        else:
            monkeypatch.setattr(sight, "NEWS_SECONDS", FAR)
            monkeypatch.setattr(AndroidDriver, "changed_since", lambda *_: False)
            go_on()
            await eventually(idling)
            await agent.call("phone_release")
        await eventually(lambda: kept_both(fast_gateway))

    async def stopped():
        return not phone.companion.running

    await eventually(stopped)
    assert plain_commands(phone) == []


async def test_only_the_bottom_of_a_list_that_moved_holds_no_later_action(
    fast_gateway, phone, monkeypatch
):
    phone.contacts.people = phone.contacts.people[:16]
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        with monkeypatch.context() as patch:
            patch.setattr(eyes, "SETTLE_SECONDS", FAR)  # How long a late effect is waited for.
            assert "complete" in await agent.call("phone_read_list")
            assert (await agent.call("phone_tap", ref=9999)).startswith("not_found")

        monkeypatch.setattr(Step, "expect_nothing", Mock())
        assert "complete" in await agent.call("phone_read_list")
        Step.expect_nothing.assert_not_called()


@pytest.mark.parametrize(("trusted_for", "listings"), [(FAR, 1), (-1, 2)])
async def test_a_launch_lists_the_apps_again_only_if_the_list_is_old(
    gateway, phone, monkeypatch, trusted_for, listings
):
    monkeypatch.setattr(plain, "_LISTING_SECONDS", trusted_for)
    async with gateway.agent() as agent:
        assert "app: Dinely" in await agent.open("Dinely")
    assert sum("query-activities" in words for words in phone.commands) == listings
