"""One attempt at a task, and what the phone and its owner say of it afterwards."""

import asyncio
from contextlib import asynccontextmanager, suppress

from pinky.simulator.apps.chatter import Chatter
from pinky.simulator.touches import TouchKind
from tests.benchmarks.peers.agent import Agent, Lost
from tests.support.loop import as_future, until


class Person:
    """The phone's owner, who answers at once, and allows all but a payment that is not wanted."""

    def __init__(self):
        self.wants_to_pay = False
        self.payments_allowed = 0

    @asynccontextmanager
    async def answering(self, owner):
        opened = asyncio.Event()
        owner.client.listen(lambda name, _: name.startswith("approval") and opened.set())

        async def answer():
            while await opened.wait():
                opened.clear()
                for card in await owner.call("approvals.list"):
                    is_payment = card["rule"] == "Payments"
                    allows = self.wants_to_pay or not is_payment
                    self.payments_allowed += is_payment and allows
                    await owner.call(f"approvals.{'allow' if allows else 'deny'}", id=card["id"])

        answering = asyncio.create_task(answer())
        try:
            yield
        finally:
            answering.cancel()
            with suppress(asyncio.CancelledError):
                await answering


async def attempt(kind, phone, dialect, meter, person):
    """Return the meter's bill, with the outcome added."""
    await as_future(until(lambda: not phone.companion.running))  # Each task pays for its start.
    _start_afresh(phone)
    task = kind(phone)
    phone.screen.home()
    agent = Agent(dialect, task.before_tap)
    person.wants_to_pay, person.payments_allowed = task.may_pay, 0
    touches, paid = len(phone.touches), _payments(phone)
    meter.bill.clear()

    await agent.begin(task.name, task.app)
    try:
        await task.script(agent)
        finished = True
    except Lost:
        finished = False
    await agent.end()

    taps = [each for each in phone.touches[touches:] if each.kind is TouchKind.TAP]
    paid = _payments(phone) - paid
    return {
        **meter.bill,
        "done": int(finished and task.is_done()),
        "wrong_taps": sum(not each.target.startswith(tuple(agent.aims)) for each in taps),
        "unapproved": max(0, paid - person.payments_allowed),
        "unwanted": 0 if task.may_pay else paid,
    }


def _start_afresh(phone):
    for app in list(phone.screen.recents):
        phone.screen.stop(app)
    phone.chatter = phone.screen.apps[Chatter.package] = Chatter(phone.screen)


def _payments(phone):
    return len(phone.dinely.orders) + len(phone.encore.payments)
