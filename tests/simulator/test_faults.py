import pytest
from twisted.internet.defer import CancelledError, Deferred

from pinky.simulator.shell.interpreter import run
from pinky.simulator.shell.process import Session
from tests.simulator.user import Output


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("idle_error", "ERROR: could not get idle state.\n"),
        ("null_root", "ERROR: null root node returned by UiTestAutomationBridge.\n"),
    ],
)
def test_a_failed_dump_exits_0_and_leaves_the_old_file(user, fault, message):
    user.sh("uiautomator dump")
    user.phone.open("com.orbit.app")
    getattr(user.phone.faults, fault).arm(times=2)
    for _ in range(2):
        assert user.sh("uiautomator dump") == Output(0, "", message)
    assert "nexuslauncher" in user.sh("cat /sdcard/window_dump.xml").stdout
    assert "Welcome back" in user.texts()


@pytest.mark.parametrize(
    ("fault", "line", "status", "sign"),
    [
        ("already_registered", "uiautomator dump", 137, "already registered!"),
        ("dump_killed", "uiautomator dump", 137, "Killed"),
        ("null_focus", "dumpsys window displays", 0, "mCurrentFocus=null"),
        ("input_denied", "input tap 5 5", 255, "INJECT_EVENTS permission"),
        ("screencap_fails", "screencap -p", 1, "Capturing failed"),
    ],
)
def test_a_fault_lasts_for_as_long_as_it_is_armed(user, fault, line, status, sign):
    getattr(user.phone.faults, fault).arm()
    for _ in range(3):
        output = user.sh(f"{line} 2>&1")
        assert output.status == status
        assert sign in output.stdout
    assert user.phone.touches == []


def test_an_empty_tree_has_only_its_root_until_the_faults_are_cleared(user):
    user.phone.faults.empty_tree.arm()
    assert len(list(user.dump().iter("node"))) == 1
    user.phone.faults.clear()
    assert "Dinely" in user.texts()


def test_only_the_named_command_hangs_and_it_has_no_effect(user):
    user.phone.faults.hang.arm("input tap", times=1)
    session = Session(stdout=pytest.fail, stderr=pytest.fail, terminal=True)
    user.press("DPAD_DOWN")
    hanging = Deferred.fromCoroutine(run(user.phone, "input tap 5 5", session))
    user.phone.reactor.advance(3600)
    ends = []
    hanging.addBoth(ends.append).cancel()
    assert ends[0].check(CancelledError)
    assert [touch.kind for touch in user.phone.touches] == ["key"]


def test_a_field_loses_the_first_characters_once(user):
    user.tap("Chatter", "Maya", "Message")
    user.phone.faults.lost_characters = 2
    user.type("harbour")
    user.type(" wall")
    assert user.focused().get("text") == "rbour wall"


def test_a_late_effect_is_logged_at_once_and_shows_later(user):
    user.fill_the_cart()
    user.phone.faults.effect_delay = 2
    user.tap("Place order · $12.80")
    assert (user.phone.activations("Place order"), user.phone.dinely.orders) == (1, [])
    user.phone.reactor.advance(2)
    assert "Order placed" in user.texts()


def test_a_restless_screen_never_reads_the_same_twice(user):
    assert user.texts() == user.texts()
    user.phone.faults.restless = True
    assert len({tuple(user.texts()) for _ in range(4)}) == 4


def test_the_carts_countdown_follows_the_clock_and_stops_at_zero(user):
    user.fill_the_cart()
    user.phone.faults.start_countdown(300)
    user.phone.reactor.advance(61)
    assert "Price held for 3:59" in user.texts()
    user.phone.reactor.advance(999)
    assert "Price held for 0:00" in user.texts()
