"""When a shared phone counts as put down, or as picked up, by a clock that the test owns."""

from types import SimpleNamespace

import pytest
from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.drivers.android.output.getevent import Contacts, Touchscreen
from pinky.drivers.android.output.use import parse_in_use
from pinky.gateway.tenure.lull import Lull
from pinky.gateway.tenure.signs import Signs
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.phones import App, Presence, Snapshot
from pinky.screen import parse_tree

SHOP, CHAT = App(id="shop", name="Shop"), App(id="chat", name="Chat")
HOME = App(id="home", name="Home", home=True)
IDLE = Presence(app=SHOP, locked=False)


class Waiting:
    def __init__(self, found):
        self.clock, self.found, self.left_open = Clock(), found, []
        self.lull = Lull(self.clock, 16, SHOP.id, self._look, self.left_open.append)

    async def _look(self):
        if isinstance(self.found, Refusal):
            raise self.found
        return await self.found if isinstance(self.found, Deferred) else self.found

    def after(self, seconds):
        self.clock.pump([1] * seconds)
        return self.left_open


@pytest.mark.parametrize(
    ("app", "seconds", "left_open"),
    [(SHOP, 18, ""), (HOME, 18, ""), (CHAT, 50, "chat"), (None, 50, "")],
)
def test_an_app_of_their_own_takes_longer_and_is_named(app, seconds, left_open):
    waiting = Waiting(evolve(IDLE, app=app))
    assert waiting.after(seconds - 1) == []
    assert waiting.after(1) == [left_open]
    assert waiting.clock.getDelayedCalls() == []


@pytest.mark.parametrize(
    "found",
    [evolve(IDLE, in_use=True), evolve(IDLE, locked=True), Refusal(Status.DEVICE_OFFLINE, "Gone.")],
)
def test_the_whole_quiet_time_follows_a_call_a_lock_or_an_outage(found):
    waiting = Waiting(IDLE)
    waiting.after(16)
    waiting.found = found
    assert waiting.after(600) == []
    waiting.found = IDLE
    assert waiting.after(17) == []
    assert waiting.after(1) == [""]


@pytest.mark.parametrize("cut_in", [Lull.stir, Lull.stop])
def test_a_touch_or_a_takeover_during_the_last_look_wins(cut_in):
    waiting = Waiting(IDLE)
    waiting.after(17)
    waiting.found = Deferred()
    waiting.after(1)
    cut_in(waiting.lull)
    waiting.found.callback(IDLE)
    assert waiting.left_open == []


def screen(texts, app=SHOP):
    nodes = "".join(f'<node text="{each}" bounds="[0,0][9,9]"/>' for each in texts)
    tree = parse_tree(f'<hierarchy><node bounds="[0,0][90,90]">{nodes}</node></hierarchy>'.encode())
    return Snapshot(size=Size(90, 90), app=app, tree=tree)


LOCKED = Snapshot(size=Size(90, 90), app=None, tree=None, locked=True)
UNREAD = evolve(LOCKED, locked=False)


@pytest.mark.parametrize(
    ("before", "after", "since_input", "yields"),
    [
        (screen("abcdef"), screen("abcdef", CHAT), 4, True),
        (screen("abcdef"), screen("abcdef", CHAT), 2, False),
        (screen("abcdef"), screen("abwxyz"), 4, True),
        (screen("abcdef"), screen("abcxyz"), 4, False),
        (screen("ab"), screen("uvwxyz"), 4, False),
        (LOCKED, screen("abcdef"), 4, True),
        (screen("abcdef"), LOCKED, 4, False),
        (screen("abcdef"), UNREAD, 4, False),
        (evolve(screen(""), pixels_only=True), UNREAD, 4, True),
    ],
)
def test_which_changes_are_taken_for_a_hand(before, after, since_input, yields):
    clock, used = Clock(), []
    lease = SimpleNamespace(acted_at=0, phone=SimpleNamespace(id="it"))
    signs = Signs(clock, None, SimpleNamespace(used=lambda *given: used.append(given)), lease)
    signs.stop()
    signs.saw(before)
    clock.advance(since_input)
    signs.saw(after)
    assert bool(used) is yields


@pytest.mark.parametrize(
    ("output", "in_use"),
    [
        ("mCallState=0\n- Actual mode = MODE_NORMAL\n  mWakeLockSummary=0x1", False),
        ("mCallState=0\nmCallState=2", True),
        ("- Actual mode = MODE_IN_COMMUNICATION", True),
        ("  mWakeLockSummary=0x23", True),
        ("Can't find service: audio", False),
    ],
)
def test_android_tells_of_calls_and_of_a_screen_that_is_held_on(output, in_use):
    assert parse_in_use(output) is in_use


@pytest.mark.parametrize(
    ("pressed", "down", "up"),
    [
        (False, "BTN_TOUCH DOWN", "BTN_TOUCH UP"),
        (None, "ABS_MT_TRACKING_ID 00000007", "ABS_MT_TRACKING_ID ffffffff"),
    ],
)
def test_a_resting_finger_is_down_until_it_lifts(pressed, down, up):
    contacts = Contacts(Touchscreen("/dev/input/event2", pressed))
    for line, expected in ((down, True), (up, False)):
        contacts.feed(line)
        contacts.feed("SYN_REPORT 00000000")
        assert contacts.down is expected
