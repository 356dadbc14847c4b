"""Every gesture as an onlooker would tell it from the phone's log, and what it does there."""

import asyncio
import math

from attrs import frozen

from pinky.model.geometry import Point
from pinky.simulator import TouchKind
from pinky.simulator.apps.daybook import TODOS
from pinky.simulator.iphone import SimulatedIphone
from pinky.simulator.iphone.system.geometry import SCALE

FERNS, PARCEL, CHAIN, ATTIC, BREAD = TODOS
WORDS = "one two three four"


def _fresh(phone):
    phone.screen.home()
    phone.daybook.__init__(phone.screen)
    phone.open(phone.daybook.package)
    return phone.daybook


def todos(phone):
    _fresh(phone)


def long_list(phone):
    app = _fresh(phone)
    app.todos += [f"Chore {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    app.scroll.offset = 1200


def photo(phone):
    app = _fresh(phone)
    app.photo, app.zoom = "Harbour", 2
    app.switch_to(app.album)


def note(phone):
    app = _fresh(phone)
    app.switch_to(app.notepad)
    app.note.insert(WORDS)
    app.note.move_to(8)
    app.edit(app.note)
    phone.copy("five ")


def selection(phone):
    note(phone)
    phone.daybook.note.select_all()


def after_clock(phone):
    phone.open(phone.clock_app.package)
    todos(phone)


def back_in_clock(phone):
    after_clock(phone)
    phone.screen.switch_app(older=True)


def as_left(phone):
    pass


def has(**state):
    return lambda phone: all(getattr(phone.daybook, name) == it for name, it in state.items())


def writes(text, clipboard="five "):
    return lambda phone: (phone.daybook.note.text, phone.screen.clipboard) == (text, clipboard)


def shows(label):
    return lambda phone: any(it.view.label == label for it in phone.screen.active_window().walk())


def scrolled(sign):
    return lambda phone: sign * (phone.daybook.scroll.offset - 1200) > 600


def turned(degrees):
    return lambda phone: phone.daybook.turns["Harbour"] == degrees and phone.daybook.zoom == 2


@frozen
class Stop:
    name: str
    stage: object
    told: str  # With "/", Android's and then the iPhone's. Blank where it is unsupported.
    effect: object = None
    on: str = ""
    to: str = ""
    lifts: str = ""  # "at rest", or "thrown" for two screen widths a second and more.


# Seconds before the lift, where nothing else in the log tells one gesture from another.
RESTS = {
    "long_press": 0.8,
    "long_hold": 2,
    "two_finger_tap": 0,
    "two_finger_long_press": 0.8,
    "reorder": 0.3,
    "drag_into": 1.2,
    "home": 0,
    "app_switcher": 0.8,
}
PHOTO = "Harbour"
TOUR = [
    Stop("long_press", todos, "hold", on=PARCEL),
    Stop("long_hold", photo, "hold", on=PHOTO),
    Stop("double_tap", photo, "tap, tap again", has(zoom=1), PHOTO),
    Stop(
        "triple_tap",
        note,
        "tap, tap again, tap again",
        lambda it: it.daybook.note.all_selected,
        "Note",
    ),
    Stop("two_finger_tap", photo, "2 tap", has(zoom=1)),
    Stop("two_finger_double_tap", photo, "2 tap, 2 tap again"),
    Stop("two_finger_long_press", photo, "2 tap"),
    Stop("three_finger_tap", photo, "3 tap", has(zoom=2)),
    Stop("three_finger_double_tap", photo, "3 tap, 3 tap again"),
    Stop("scroll_down", long_list, "up", scrolled(1), lifts="at rest"),
    Stop("scroll_up", long_list, "down", scrolled(-1), lifts="at rest"),
    Stop("scroll_right", photo, "left", lifts="at rest"),
    Stop("scroll_left", photo, "right", lifts="at rest"),
    Stop("flick_up", long_list, "up", scrolled(1), lifts="thrown"),
    Stop("flick_down", long_list, "down", scrolled(-1), lifts="thrown"),
    Stop("flick_left", photo, "left", lifts="thrown"),
    Stop("flick_right", photo, "right", lifts="thrown"),
    Stop("next_page", photo, "far left", has(photo="Campfire")),
    Stop("previous_page", photo, "far right", has(photo="Pine forest")),
    Stop("pull_to_refresh", todos, "far down", shows("Feed the cat"), lifts="at rest"),
    Stop("scroll_to_top", long_list, "/tap at the top", shows(FERNS)),
    Stop("two_finger_swipe_up", photo, "2 up"),
    Stop("two_finger_swipe_down", photo, "2 down"),
    Stop("two_finger_swipe_left", photo, "2 left"),
    Stop("two_finger_swipe_right", photo, "2 right"),
    Stop("three_finger_swipe_up", photo, "3 up"),
    Stop("three_finger_swipe_down", photo, "3 down"),
    Stop("swipe_row_left", todos, "left", has(revealed=(CHAIN, "Delete")), CHAIN, lifts="at rest"),
    Stop("swipe_row_right", todos, "right", has(revealed=(BREAD, "Star")), BREAD, lifts="at rest"),
    Stop("full_swipe_left", todos, "far left", has(deleted=[PARCEL]), PARCEL),
    Stop("full_swipe_right", todos, "far right", has(done=[ATTIC]), ATTIC),
    Stop(
        "reorder", todos, "hold up", has(todos=[FERNS, BREAD, PARCEL, CHAIN, ATTIC]), BREAD, PARCEL
    ),
    Stop("drag_into", todos, "hold down", None, FERNS, CHAIN, "at rest"),
    Stop("slide", todos, "up", has(todos=list(TODOS)), BREAD, PARCEL, "at rest"),
    Stop("select_rows", todos, "2 down", has(selected=[PARCEL, CHAIN, ATTIC]), PARCEL, ATTIC),
    Stop("toss_up", photo, "up", on=PHOTO, lifts="thrown"),
    Stop("pull_down", photo, "down", on=PHOTO),
    Stop("zoom_in", photo, "2 spread", has(zoom=4), PHOTO),
    Stop("zoom_out", photo, "2 close", has(zoom=1)),
    Stop("rotate_clockwise", photo, "2 turn", turned(90)),
    Stop("rotate_anticlockwise", photo, "2 turn", turned(270)),
    Stop("double_tap_drag_down", photo, "tap, down again", lambda it: it.daybook.zoom > 3),
    Stop("double_tap_drag_up", photo, "tap, up again", has(zoom=1)),
    Stop("select_range", note, "tap, down again", None, "Note", "Photos", "at rest"),
    Stop("cursor_left", note, "left/hold left", lambda it: it.daybook.note.cursor < 8),
    Stop("cursor_right", note, "right/hold right", lambda it: it.daybook.note.cursor > 8),
    Stop("copy", selection, "/3 close", writes(WORDS, WORDS)),
    Stop("cut", selection, "/3 close, 3 close again", writes("", WORDS)),
    Stop("paste", note, "/3 spread", writes("one two five three four")),
    Stop("undo", note, "/3 left", writes("")),
    Stop("redo", as_left, "/3 right", writes(WORDS)),
    Stop("back", photo, "right at the left/far right at the left", shows(FERNS)),
    Stop("right_edge_swipe", photo, "left at the right/far left at the right"),
    Stop("home", todos, "up at the bottom", lambda it: it.screen.on_home_screen, lifts="thrown"),
    Stop(
        "app_switcher", todos, "up at the bottom", lambda it: not it.screen.launcher.on_first_page
    ),
    Stop(
        "previous_app",
        after_clock,
        "far right at the bottom",
        lambda it: it.screen.front is it.clock_app,
    ),
    Stop("next_app", back_in_clock, "far left at the bottom", shows(FERNS)),
    Stop(
        "notifications",
        todos,
        "far down at the top",
        lambda it: it.shade.is_open and it.shade.on_first_page,
    ),
    Stop(
        "quick_settings", todos, "2 far down at the top/far down at the top", shows("Airplane mode")
    ),
]


async def visit(agent, phone, stop, *, timed):
    """`timed` says that the wire carries the times, so that a busy machine cannot change them."""
    is_iphone = isinstance(phone, SimulatedIphone)
    expected = stop.told.split("/")[-is_iphone]
    stop.stage(phone)
    phone.touchscreen.double_tap_seconds = 0.3 if timed else 30
    phone.touchscreen.tap_by_hand(Point(-1, 500))  # So that no tap follows the last stop's.
    phone.touches.clear()
    phone.changes.poke()
    aim = {"ref": stop.on, "to_ref": stop.to}
    places = [_place(phone, label) for label in aim.values() if label]
    if places or stop.name.startswith("cursor"):
        await agent.call("phone_observe")
    refs = {name: agent.ref(f'{label}"') for name, label in aim.items() if label}
    result = await agent.call("phone_gesture", name=stop.name, **refs, settle_ms=0)
    if not expected:
        assert result.startswith("unsupported") and not phone.touches, (stop.name, result)
        return
    assert result.startswith("settled"), (stop.name, result)
    async with asyncio.timeout(10):
        while len(phone.touches) <= expected.count(","):
            await asyncio.sleep(0.005)

    scale, size = SCALE if is_iphone else 1, phone.screen.size
    paths = [_paths(touch, scale) for touch in phone.touches]
    told = [_tell(*each, size) for each in zip(phone.touches, paths, strict=True)]
    assert ", ".join(told) == expected, stop.name
    ends = (_middle(paths[0], 0), _middle(paths[-1], 1))
    assert all(box.contains(at) for box, at in zip(places, ends, strict=False)), stop.name
    assert stop.effect is None or stop.effect(phone), stop.name
    if timed and stop.name in RESTS:
        assert abs(phone.touches[-1].still - RESTS[stop.name]) < 0.1, stop.name
    if timed and stop.lifts:
        speed = phone.touches[-1].speed / size.width
        assert speed >= 2 if stop.lifts == "thrown" else speed == 0, stop.name


def _place(phone, label):
    touchable = (
        it for it in phone.screen.active_window().walk() if it.view.is_control or it.view.on_motion
    )
    return [it for it in touchable if it.view.label == label][-1].bounds


def _paths(touch, scale):
    fingers = touch.fingers or [(touch.at, touch.end or touch.at)]
    return [[Point(at.x * scale, at.y * scale) for at in finger] for finger in fingers]


def _middle(paths, end):
    points = [path[end] for path in paths]
    return Point(
        sum(at.x for at in points) // len(points), sum(at.y for at in points) // len(points)
    )


def _tell(touch, paths, size):
    start, end = _middle(paths, 0), _middle(paths, 1)
    dx, dy = end.x - start.x, end.y - start.y
    if math.hypot(dx, dy) > 30:
        ways = ("left", "right") if abs(dx) > abs(dy) else ("up", "down")
        is_far = abs(dx) > size.width / 2 or abs(dy) > size.height / 2
        what = "far " * is_far + ways[max(dx, dy, key=abs) > 0]
    elif paths[0][0].distance_to(paths[0][1]) > 30:
        growth = paths[0][1].distance_to(end) / paths[0][0].distance_to(start)
        what = "spread" if growth > 1.5 else "close" if growth < 0.67 else "turn"
    else:
        what = "" if touch.kind is TouchKind.LONG_PRESS else "tap"
    edges = {
        "top": start.y < 60,
        "bottom": start.y > size.height - 40,
        "left": start.x < 10,
        "right": start.x > size.width - 10,
    }
    words = (
        str(len(paths)) * (len(paths) > 1),
        "hold" * (touch.kind in (TouchKind.LONG_PRESS, TouchKind.DRAG)),
        what,
        "again" * (touch.taps > 1),
        *(f"at the {edge}" for edge, is_there in edges.items() if is_there),
    )
    return " ".join(filter(None, words))
