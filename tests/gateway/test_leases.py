from types import SimpleNamespace

import pytest
from attrs import evolve
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import Clock

from pinky.gateway.phones.attached import Phones
from pinky.gateway.signals import Chores, Events
from pinky.gateway.tenure.leases import Leases
from pinky.gateway.tenure.queueing import KEPT_SECONDS, MOST_WAITERS
from pinky.history.store import MIGRATIONS, SqlHistory
from pinky.model.agents import Agent, Scope
from pinky.model.errors import Refusal
from pinky.model.history import Outcome
from pinky.model.phones import Phone, PhoneState
from pinky.storage.database import Database
from pinky.storage.migrations import migrate
from pinky.threads import Threads

FIRST = Agent(id="a", name="First", scope=Scope())
SECOND = Agent(id="b", name="Second", scope=Scope())
THIRD = Agent(id="c", name="Third", scope=Scope())
UNUSED_DRIVER = SimpleNamespace(prefer=lambda preferences: None)


class Rig:
    def __init__(self, reactor, folder):
        migrate(folder / "history.sqlite", MIGRATIONS)
        database = Database(reactor, folder / "history.sqlite")
        self.history = SqlHistory(database, "g", folder, Threads(reactor, "disk", 1))
        self.clock, events = Clock(), Events()
        self.phones = Phones(events, store=None)
        self.leases = Leases(self.clock, self.phones, self.history, events, Chores(self.clock), 600)

    def plug(self, serial):
        phone = Phone(id=serial, name="Pixel", platform="p", backend="b", state=PhoneState.READY)
        self.phones.attached(phone, UNUSED_DRIVER)

    def refusal(self, agent, device=None):
        with pytest.raises(Refusal) as raised:
            self.leases.find(agent, device)
        return f"{raised.value.status} {raised.value}"

    async def outcomes(self):
        return sorted(task["outcome"] for task in await self.history.tasks(10))


@pytest.fixture
def rig(reactor, tmp_path):
    rig = Rig(reactor, tmp_path)
    rig.plug("one")
    return rig


async def test_a_held_phone_names_the_task_that_holds_it(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")

    with pytest.raises(Refusal, match='held for the task "Lunch"') as raised:
        await rig.leases.acquire(SECOND, None, "Dinner")

    assert raised.value.status == "lease_held"
    assert rig.refusal(SECOND).startswith("not_connected")


async def test_the_same_task_continues_and_another_replaces_it(rig):
    first = await rig.leases.acquire(FIRST, None, "Lunch")

    assert await rig.leases.acquire(FIRST, None, "Lunch") is first
    assert await rig.leases.acquire(FIRST, None, "Dinner") is not first
    assert await rig.outcomes() == ["replaced", "running"]


async def test_idle_time_runs_only_between_calls(rig):
    lease = await rig.leases.acquire(FIRST, None, "Lunch")
    with rig.leases.in_use(lease):
        rig.clock.advance(1000)
    rig.clock.advance(599)
    assert rig.leases.find(FIRST, None) is lease

    rig.clock.advance(1)

    assert "sitting idle" in rig.refusal(FIRST)
    assert await rig.outcomes() == ["idle"]


async def test_a_lease_outlasts_a_short_absence_but_not_a_long_one(rig):
    lease = await rig.leases.acquire(FIRST, None, "Lunch")
    rig.phones.detached("one")
    rig.clock.advance(59)
    rig.plug("one")
    rig.clock.advance(59)
    assert rig.leases.find(FIRST, None) is lease

    rig.phones.detached("one")
    rig.clock.advance(60)

    assert rig.refusal(FIRST).startswith("device_offline")
    assert rig.clock.getDelayedCalls() == []


async def test_no_guess_is_made_between_two_phones(rig):
    rig.plug("two")
    for device in (None, "Pixel"):
        with pytest.raises(Refusal, match=r'"one" for "Pixel", "two" for "Pixel"'):
            await rig.leases.acquire(FIRST, device, "Lunch")

    one = await rig.leases.acquire(FIRST, "ONE", "Lunch")
    two = await rig.leases.acquire(FIRST, "two", "Lunch")
    assert rig.refusal(FIRST).startswith("invalid_arguments")

    rig.leases.end(one, Outcome.STOPPED)
    assert rig.refusal(FIRST, "one").startswith("stopped")
    assert rig.leases.find(FIRST, "two") is two


async def test_no_task_starts_during_shutdown(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    rig.leases.close()

    with pytest.raises(Refusal, match="shutting down"):
        await rig.leases.acquire(SECOND, None, "Dinner")
    assert await rig.outcomes() == ["interrupted"]


def begin(rig, agent, wait=30, task="Dinner"):
    return Deferred.fromCoroutine(rig.leases.acquire(agent, None, task, wait))


async def refused(work):
    with pytest.raises(Refusal) as raised:
        await work
    return f"{raised.value.status} {raised.value}"


def free(rig):
    rig.leases.end(rig.leases.on("one"), Outcome.DONE)
    rig.clock.advance(0)


async def test_waiters_start_in_order_of_arrival_and_the_last_holder_goes_to_the_back(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    second, third = begin(rig, SECOND), begin(rig, THIRD)

    rig.leases.end(rig.leases.on("one"), Outcome.DONE)
    assert "kept for the next" in await refused(begin(rig, FIRST, wait=0))
    first = begin(rig, FIRST)
    rig.clock.advance(0)

    for call, agent in ((second, SECOND), (third, THIRD), (first, FIRST)):
        assert await call is rig.leases.find(agent, None)
        free(rig)
    assert rig.clock.getDelayedCalls() == []


async def test_a_waiter_is_told_its_place_and_keeps_it_by_calling_again(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    second, third = begin(rig, SECOND, wait=1), begin(rig, THIRD, wait=2)
    rig.clock.advance(2)
    assert "number 1 in its queue" in await refused(second)
    assert "number 2 in its queue" in await refused(third)

    third = begin(rig, THIRD)
    free(rig)
    rig.clock.advance(KEPT_SECONDS - 1)

    assert (await begin(rig, SECOND)).agent == SECOND
    assert not third.called


async def test_a_waiter_that_never_calls_again_or_cancels_gives_way(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    gone = begin(rig, SECOND, wait=1)
    cancelled, last = begin(rig, evolve(SECOND, handle="h")), begin(rig, THIRD)
    rig.clock.advance(1)
    await refused(gone)
    cancelled.cancel()
    with pytest.raises(CancelledError):
        await cancelled

    free(rig)
    rig.clock.pump([KEPT_SECONDS, 0])

    assert (await last).agent == THIRD


async def test_a_holder_that_changes_its_task_keeps_the_phone(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    waiting = begin(rig, SECOND)

    await rig.leases.acquire(FIRST, None, "Coffee")
    rig.clock.advance(30)

    assert 'held for the task "Coffee"' in await refused(waiting)


async def test_a_resent_call_shares_one_place_and_one_lease(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    dropped, call, resent = (begin(rig, SECOND) for _ in range(3))
    dropped.addErrback(lambda failure: failure.trap(CancelledError)).cancel()
    assert len(rig.leases.queues.on("one")) == 1

    free(rig)

    assert await call is await resent


async def test_a_queue_has_a_limit_and_ends_with_the_gateway(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    calls = [begin(rig, evolve(SECOND, handle=f"h{n}")) for n in range(MOST_WAITERS)]
    assert "32 tasks wait" in await refused(begin(rig, THIRD))

    rig.leases.close()

    for call in calls:
        assert "shutting down" in await refused(call)
    assert rig.clock.getDelayedCalls() == []


async def test_a_waiter_does_not_start_on_a_phone_that_was_paused_meanwhile(rig):
    await rig.leases.acquire(FIRST, None, "Lunch")
    waiting = begin(rig, SECOND)
    rig.phones.paused.add("one")

    free(rig)

    assert (await refused(waiting)).startswith("paused")
    assert rig.leases.claims == []


async def test_each_conversation_hears_only_of_its_own_ending(rig):
    one, other = evolve(FIRST, handle="h_1"), evolve(FIRST, handle="h_2")
    rig.leases.end(await rig.leases.acquire(one, None, "Lunch"), Outcome.STOPPED)
    rig.leases.end(await rig.leases.acquire(other, None, "Lunch"), Outcome.IDLE)

    assert rig.refusal(one).startswith("stopped")
    assert "sitting idle" in rig.refusal(other)
    assert "has no task" in rig.refusal(FIRST)
    assert 'no handle "h_1"' in rig.refusal(evolve(SECOND, handle="h_1"))


async def test_a_change_of_phones_holds_for_a_call_that_came_in_before_it(rig):
    rig.leases.permits.change(FIRST.id, ("elsewhere",))

    for device in (None, "one"):
        assert "No phone is attached" in await refused(rig.leases.acquire(FIRST, device, "Lunch"))
