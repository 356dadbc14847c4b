"""What the panel's process may learn and ask, and what the tray and notifications say."""

from unittest.mock import Mock

import pytest
from attrs import evolve

from pinky.client.person.desk import Card, Connection, State


def phone(id, name, task=None, **more):
    usual = {"state": "ready", "locked": False, "needs": "", "handed_over": False, "paused": False}
    return {"id": id, "name": name, "task": task and {"id": id, "task": task}, **usual, **more}


def card(id, device):
    values = {"id": id, "kind": "step", "device": device, "action": "Pay the secret shop"}
    return Card(values=values, deadline=60, screenshot=b"\xff\xd8")


CARDS = card("a", "P1"), card("b", "P2")
STATE = State(
    connection=Connection.OPEN,
    me={"rights": ["watch", "answer"]},
    cards=CARDS,
    status={
        "waiting": [each.values for each in CARDS],
        "devices": [
            phone("P1", "Pixel\n\0\u202e\ud800", "Lunch\nQuit"),
            phone("P2", "长" * 500, "x" * 500),
            phone("P3", "Spare", "Wait", locked=True),
        ],
    },
)


@pytest.mark.parametrize(
    ("shown", "method", "params", "offered"),
    [
        ("a", "approvals.allow", {"id": "a", "lift": "once"}, True),
        ("a", "approvals.deny", {"id": "a"}, True),
        ("a", "phones.take_over", {"device": "P1"}, True),
        ("a", "approvals.allow", {"id": "b"}, False),
        ("a", "phones.take_over", {"device": "P2"}, False),
        ("a", "phones.unlock", {"device": "P1"}, False),
        ("a", "agents.add", {"id": "a", "device": "P1"}, False),
        ("task P3", "phones.unlock", {"device": "P3"}, True),
        ("task P3", "tasks.stop", {"device": "P3"}, True),
        ("task P3", "phones.resume", {"device": "P1"}, False),
        ("task P3", "approvals.allow", {"id": "task P3"}, False),
    ],
)
def test_the_panel_may_ask_only_what_its_card_offers(shown, method, params, offered):
    from pinky_console.desktop.needs import needs_of
    from pinky_console.desktop.relay import is_offered

    [need] = [each for each in needs_of(STATE) if each.id == shown]

    assert is_offered(STATE, need, method, params) is offered


def test_the_panel_is_told_of_one_card_and_its_phone():
    from pinky_console.desktop.needs import needs_of
    from pinky_console.desktop.relay import narrowed, packed, unpacked

    told = unpacked(packed(narrowed(STATE, needs_of(STATE)[0])))

    assert told.cards == CARDS[:1]
    assert [each["id"] for each in told.phones] == ["P1"]


def test_the_tray_has_short_lines_and_only_what_the_person_may_see_and_do():
    from pinky_console.desktop.menu import menu_of

    def rows(**changes):
        return [item.text for item in menu_of(evolve(STATE, **changes), Mock()).items if item.text]

    long = "长" * 39 + "…"
    needs = [
        "Needs you",
        "Pixel ?: A step waits for your approval",
        f"{long}: A step waits for your approval",
        "Spare: A task waits for it to be unlocked",
    ]
    tasks = ["Tasks", "Pixel ?: Lunch Quit", "Spare: Wait", f"{long}: {'x' * 47}…"]
    untold = ["Tasks", "Pixel ?: Working", "Spare: Working", f"{long}: Working"]

    assert rows() == [*needs, *tasks, "Stop all", "Open Pinky", "Lock", "Quit"]
    assert rows(connection=Connection.LOCKED) == [*needs, *untold, "Stop all", "Open Pinky", "Quit"]
    assert rows(me={"rights": ["watch"]}) == [*tasks, "Open Pinky", "Lock", "Quit"]
