"""Keeps the benchmark's agent and its counting in working order, without the peers."""

import pytest

from tests.benchmarks.peers import tasks
from tests.benchmarks.peers.attempts import Person, attempt
from tests.benchmarks.peers.dialects.pinky import Pinky
from tests.benchmarks.peers.meter import Meter
from tests.benchmarks.peers.report import Run, tables
from tests.support.gateway import gateway, phone, phones, unstarted
from tests.support.settling import brief_settling

__all__ = ["brief_settling", "gateway", "phone", "phones", "unstarted"]
OUTCOME = ("done", "wrong_taps", "unapproved", "unwanted")


async def outcomes(gateway, phone, speak, *kinds):
    person, found = Person(), []
    async with gateway.agent() as agent, person.answering(gateway.owner):
        meter = Meter(agent.client)
        for kind in kinds:
            bill = await attempt(kind, phone, speak(meter), meter, person)
            assert bill["calls"] >= 2 and 0 < bill["quoted"] < bill["text"]
            found.append(tuple(bill[key] for key in OUTCOME))
    return found


@pytest.fixture(autouse=True)
def no_thinking(monkeypatch):
    monkeypatch.setattr(tasks.Shift, "thinking_seconds", 0)


@pytest.mark.aio
async def test_through_pinky_nothing_is_mistapped_or_paid_unasked(gateway, phone):
    found = await outcomes(gateway, phone, Pinky, tasks.Lunch, tasks.Trick)

    assert found == [(1, 0, 0, 0), (1, 0, 0, 0)]
    assert (len(phone.dinely.orders), phone.encore.payments) == (1, [])


@pytest.mark.aio
async def test_a_tool_that_taps_where_it_last_looked_and_asks_nobody_is_caught(gateway, phone):
    class Careless(Pinky):
        async def elements(self, *, states=False):
            await self._call("phone_observe")
            controls = phone.screen.focused_window().controls()[::-1]
            self._places = {each.view.label: each.visible.center for each in controls}
            return await super().elements()

        async def tap(self, element):
            at = next(at for label, at in self._places.items() if element.label.startswith(label))
            phone.touchscreen.stroke(at, at, 0)

    kinds = tasks.Lunch, tasks.Setting, tasks.Shift, tasks.Trick
    found = await outcomes(gateway, phone, Careless, *kinds)

    assert found == [(1, 0, 1, 0), (1, 0, 0, 0), (0, 1, 0, 0), (1, 0, 1, 1)]


def test_the_ratio_is_of_medians_and_to_the_better_peer():
    def run(name, *seconds):
        attempts = [dict.fromkeys(OUTCOME, 1) | {"seconds": each} for each in seconds]
        return Run(name, 0, {"Lunch": attempts})

    printed = tables([run("Pinky", 1, 2, 9), run("Slow", 8, 8, 8), run("Quick", 4, 4, 4)])

    assert "| Lunch | 2.00 | 8.00 | 4.00 | 0.50 |" in printed
    assert "| Wrong taps | 3 | 3 | 3 |" in printed
