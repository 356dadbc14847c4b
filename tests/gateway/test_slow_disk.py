"""The screen changes while the gateway waits for its disk."""

import asyncio
import os
import sqlite3
from contextlib import closing, contextmanager

import pytest

from pinky.gateway.steps.step import FRESH_SECONDS
from pinky.history.store import SqlHistory
from pinky.model.geometry import Point, Scale, Size
from tests.support.adb import run_adb
from tests.support.loop import as_future, until

pytestmark = pytest.mark.aio


@contextmanager
def busy_history(gateway):
    """Hold the history's write lock. Yields a wait that ends once a send is stuck behind it."""
    statuses, save = [], SqlHistory.save_step

    def watched(history, step, approvals):
        statuses.append(step.status)
        return save(history, step, approvals)

    with (
        pytest.MonkeyPatch.context() as patch,
        closing(sqlite3.connect(gateway.home.history)) as database,
    ):
        patch.setattr(SqlHistory, "save_step", watched)
        database.execute("BEGIN IMMEDIATE")
        yield lambda: as_future(until(lambda: "uncertain" in statuses))


async def test_a_tap_is_judged_again_after_a_slow_write(gateway, phone):
    async with gateway.agent() as agent:
        await agent.walk_to_checkout()
        where_pay_will_be = agent.place("Place order")
        await agent.call("phone_key", key="back")
        cart = Scale.fitting(Size(1080, 2400)).to_phone(Point(**agent.place("Cart · 1")))
        with busy_history(gateway) as stuck:
            call = agent.begin("phone_tap", **where_pay_will_be)
            await stuck()
            await asyncio.sleep(FRESH_SECONDS)
            await as_future(
                run_adb(
                    {**os.environ, **gateway.variables}, "shell", f"input tap {cart.x} {cart.y}"
                )
            )

        assert (await call).startswith("stale")

    assert phone.activations("Place order") == 0


async def test_an_allowed_tap_is_checked_after_a_slow_write_and_not_before(gateway, phone):
    async with gateway.agent() as agent:
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        card = await gateway.owner.card()
        await gateway.owner.steps()
        with busy_history(gateway) as stuck:
            await gateway.owner.call("approvals.allow", id=card["id"])
            await stuck()
            phone.dinely.set_delivery_fee(9999)

        assert (await call).startswith("stale")

    assert phone.activations("Place order") == 0
