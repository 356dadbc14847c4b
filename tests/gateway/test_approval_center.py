import pytest
from twisted.internet.task import Clock

from pinky.gateway.approvals.center import ApprovalCenter, Offer
from pinky.gateway.signals import Events
from pinky.model.approvals import TRANSITIONS, Card, Event, Kind, NotOpen, State
from pinky.model.geometry import Size

LUNCH = Card(
    id="ap_1",
    kind=Kind.STEP,
    rule="Payments",
    device="SIM1",
    device_name="Pixel 9",
    agent="Agent",
    task="Lunch",
    intent="",
    app="Dinely",
    action="Tap",
    payment=True,
    amount="$12.80",
    screen=Size(900, 2000),
    target=None,
)


def opened():
    clock = Clock()
    center = ApprovalCenter(clock, Events(), 60)
    return clock, center, center.open(LUNCH, None, Offer(), lambda: None)


def test_an_answer_after_the_deadline_allows_nothing():
    clock, center, approval = opened()
    clock.advance(59)
    assert center.waiting == [approval]
    clock.advance(1)

    with pytest.raises(NotOpen):
        center.allow("ap_1", "Owner")

    assert approval.state is State.EXPIRED
    assert clock.getDelayedCalls() == []


def test_an_allow_that_was_collected_in_time_outlasts_the_deadline():
    clock, center, approval = opened()
    clock.advance(59.9)
    center.allow("ap_1", "Owner")
    approval.stop_clock()
    clock.advance(5)

    assert approval.state is State.ALLOWED


def test_only_an_allow_leads_to_acting():
    def ways_into(state):
        return [source for source, target in TRANSITIONS.items() if target is state]

    assert ways_into(State.SPENT) == [(State.ALLOWED, Event.SPEND)]
    assert ways_into(State.ALLOWED) == [(State.OPEN, Event.ALLOW)]
    assert ways_into(State.OPEN) == []
