"""What a console hears of a task as it goes."""

import pytest

from pinky.gateway.looking.views import View
from pinky.gateway.steps.trails import trail_of
from pinky.model.effects import Action, Effect
from pinky.model.geometry import Point, Rect, Size
from pinky.model.inputs import Drag, Key, Pinch, Press, Swipe, Tap, Type, Waypoint
from pinky.model.phones import Snapshot
from tests.support.gateway import eventually

A, B, LOW = Point(10, 20), Point(30, 40), Point(500, 2000)


def heard(person, name):
    return [params for each, params in person.events if each == name]


def trail(input, *actions, **screen):
    snapshot = Snapshot(size=Size(1080, 2400), app=None, tree=None, **screen)
    view = View(read_at=0, snapshot=snapshot)
    found = trail_of("SIM1", input, view, Effect(frozenset(actions)), None)
    return found and (found.paths, found.seconds)


def test_each_gesture_has_a_path_for_each_finger():
    assert trail(Tap(A)) == (((A,),), 0)
    assert trail(Tap(A, long=True)) == (((A,),), 0.8)
    assert trail(Swipe(A, B, 400)) == (((A, B),), 0.4)
    assert trail(Drag(A, 600, (Waypoint(B, 100), Waypoint(A, 0)), 500)) == (((A, B, A),), 1.7)
    assert trail(Pinch(((A, B), (B, A)), 300)) == (((A, B), (B, A)), 0.3)


def test_nothing_that_spells_a_text_or_a_pin_leaves_a_trail():
    keyboard = {"keyboard_shown": True, "keyboard_area": Rect(0, 1500, 1080, 2400)}

    assert trail(Type("hello")) is trail(Press(Key.ENTER)) is None
    assert trail(Tap(A), Action.CREDENTIAL) is None
    assert trail(Tap(LOW), **keyboard) is trail(Swipe(LOW, A, 400), **keyboard) is None
    assert trail(Tap(LOW), keyboard_shown=True) is None
    assert trail(Tap(A), **keyboard)


@pytest.mark.aio
async def test_touches_and_steps_reach_only_those_who_may_watch_that_phone(two_phones):
    owner, locked = two_phones.owner, await two_phones.person()
    sam = await two_phones.visitor("Sam", "watcher", ["SIM2"])
    async with two_phones.agent() as agent:
        await agent.call("phone_connect", task="Look", device="SIM1")
        await agent.call("phone_launch", app="Dinely")
        await owner.call("status.get")
        statuses = len(heard(owner, "status.changed"))
        ref, place = agent.ref("Orders"), agent.place("Orders")
        await agent.tap("Orders")

        async def photographed():
            last = heard(owner, "step.changed")[-1]["step"]
            return last["number"] == 2 and len(last["screenshots"]) == 2

        await eventually(photographed)
        statuses = len(heard(owner, "status.changed")) - statuses
        (task,), steps = await owner.call("history.list"), await owner.steps()

    (touch,) = heard(owner, "phone.touched")
    ((at,),) = touch["paths"]
    assert (touch["ref"], touch["screen"]) == (ref, {"width": 1080, "height": 2400})
    assert {axis: round(at[axis] * 2000 / 2400) for axis in "xy"} == place
    assert Rect(**touch["target"]).contains(Point(**at))
    assert steps[0]["touch"] is None
    assert {**steps[1]["touch"], "device": "SIM1", "ref": ref} == touch
    told = [each for each in heard(owner, "step.changed") if each["step"]["number"] == 2]
    assert statuses < len(told)  # The driver may report a fallback at any time.
    assert told[0]["step"]["ended_at"] is None
    assert told[-1] == {"device": "SIM1", "task": task["id"], "step": steps[-1]}
    for other in (locked, sam):
        await other.call("status.get")
        assert {name for name, _ in other.events} == {"status.changed"}
