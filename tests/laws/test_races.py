"""A person cuts in at each successive wait of a call, until that comes too late."""

from itertools import count

import pytest

from tests.laws.people import HALTS, TIGHTENINGS
from tests.support.loop import wait_aio

EVERY_EVENT = (*HALTS[:4], *TIGHTENINGS[:4], "take back Always allow", "the price rises")


async def allowing(laws):
    await laws.happen("SIM1", "go to the checkout", "tap Pay by ref")
    return "allow once"


async def paying_unasked(laws):
    consent = laws.world.oracle.consent
    if not consent.limits:
        await laws.happen("SIM1", "go to the checkout", "tap Pay by ref", "always allow anything")
    await laws.happen("SIM1", "go to the checkout")
    return "tap Pay by ref"


QUICK = {allowing: ["stop"], paying_unasked: ["take over", "make the phone read-only"]}


@pytest.mark.parametrize("situation", QUICK)
def test_nothing_is_paid_once_a_person_has_cut_in(laws, situation, thorough):
    orders = laws.world.phones["SIM1"].dinely.orders

    async def is_in_time(race):
        await laws.happen("SIM1", "the usual price")
        move, counts = await situation(laws), {len(orders)}

        async def up_to_the_wait():
            await laws.happen("SIM1", move)
            counts.add(len(orders))

        return await laws.racing("SIM1", race, up_to_the_wait()) and len(counts) == 1

    for event in EVERY_EVENT if thorough else QUICK[situation]:
        for answers in count():
            in_time = wait_aio(is_in_time((event, answers)))
            laws.world.check()
            if not in_time:
                break
        assert answers > 1, f"{event} never came within the step"


def test_a_scope_that_narrows_while_an_agent_connects_binds_its_task(laws):
    async def race(answers):
        await laws.happen("SIM1", "go to the checkout", "release")
        connecting = laws.happen("SIM1", "connect")
        assert await laws.racing("SIM1", ("make the agent read-only", answers), connecting)
        await laws.happen("SIM1", "tap Pay by ref", "allow once")

    for answers in range(2):
        wait_aio(race(answers))
        laws.world.check()
    assert laws.world.phones["SIM1"].dinely.orders == []
