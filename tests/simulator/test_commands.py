"""What the phone says about itself, and how apps are opened."""

import pytest

from tests.simulator.user import Output, bounds

HOME = "com.google.android.apps.nexuslauncher"
MAIN = "-a android.intent.action.MAIN -c android.intent.category"


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("getprop ro.build.version.sdk", "35"),
        ("getprop no.such.name", ""),
        ("settings get global device_name", "Pixel 9"),
        ("settings get secure enabled_accessibility_services", "null"),
        ("wm size", "Physical size: 1080x2400"),
        ("wm density", "Physical density: 420"),
        ("pm list packages -3 north", "package:com.northbank.mobile"),
        (
            f"cmd package resolve-activity --components {MAIN}.HOME",
            f"{HOME}/.NexusLauncherActivity",
        ),
        (
            "cmd package resolve-activity --brief com.orbit.app | tail -1",
            "com.orbit.app/.MainActivity",
        ),
        ("cmd package resolve-activity --brief com.missing", "No activity found"),
        (
            f"cmd package query-activities --brief {MAIN}.HOME | tail -1",
            "    com.android.settings/.FallbackHome",
        ),
    ],
)
def test_a_query_is_answered_in_androids_words(user, line, printed):
    assert user.sh(line) == Output(0, f"{printed}\n")


def test_every_listed_activity_can_be_started(user):
    components = user.sh(
        f"cmd package query-activities --components {MAIN}.LAUNCHER"
    ).stdout.split()
    opened = []
    for component in components:
        assert "Status: ok\nLaunchState: COLD" in user.sh(f"am start -W -n {component}").stdout
        opened.append(user.dump().find("node").get("package"))
    assert opened == [component.partition("/")[0] for component in components]
    assert set(opened) == user.phone.screen.apps.keys() - {user.phone.screen.launcher.package}
    brief = user.sh(f"cmd package query-activities --brief {MAIN}.LAUNCHER | head -1")
    assert brief.stdout == f"{len(opened)} activities found:\n"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("am start -n com.dinely.app/.Gone", "{com.dinely.app/com.dinely.app.Gone} does not exist"),
        (f"am start {MAIN}.LAUNCHER -p com.dinely.app", "unable to resolve Intent"),
        ("am start -n com.dinely.app", "Bad component name"),
        ("am start -W", "No intent supplied"),
        ("monkey -p com.missing 1", "No activities found to run"),
    ],
)
def test_a_launch_that_names_no_activity_opens_nothing(user, line, complaint):
    output = user.sh(f"{line} 2>&1")
    assert output.status != 0
    assert complaint in output.stdout
    assert user.phone.foreground == HOME


def test_an_app_resumes_where_it_was_unless_it_was_stopped(user):
    user.tap("Chatter", "Maya")
    user.sh(f"am start {MAIN}.HOME")
    assert "brought to the front" in user.sh("am start -n com.chatter.app/.MainActivity").stderr
    assert "Message" in user.texts()
    user.sh("am force-stop com.chatter.app")
    assert user.phone.foreground == HOME
    user.sh("monkey -p com.chatter.app 1")
    assert "Book club" in user.texts()


def test_the_focus_is_in_the_displays_section_and_not_in_windows(user):
    user.phone.open("com.dinely.app")
    focus = "u0 com.dinely.app/com.dinely.app.MainActivity}"
    for section in ("", "displays"):
        assert focus in user.sh(f"dumpsys window {section} | grep mCurrentFocus").stdout
    assert user.sh("dumpsys window windows | grep mCurrentFocus").status == 1
    resumed = user.sh("dumpsys activity activities | grep topResumedActivity").stdout
    assert "com.dinely.app/.MainActivity" in resumed


def test_a_turned_phone_says_so_everywhere_but_in_wm_size(user):
    user.phone.rotate()
    assert "cur=2400x1080" in user.sh("dumpsys window displays").stdout
    assert user.sh("wm size").stdout == "Physical size: 1080x2400\n"
    assert user.dump().get("rotation") == "1"
    assert bounds(user.dump().find("node")) == (0, 0, 2400, 1080)


def test_the_keyboard_shows_in_dumpsys_and_not_in_the_dump(user):
    ask = "dumpsys window | grep -m1 type=ime; dumpsys input_method | grep mInputShown"
    user.fill_the_cart()
    before, texts = user.sh(ask).stdout, user.texts()
    user.tap("Note for the restaurant")
    after = user.sh(ask).stdout
    assert "frame=[0,0][0,0] visible=false" in before
    assert "mInputShown=false" in before
    assert "frame=[0,1612][1080,2400] visibleFrame=[0,1612][1080,2400] visible=true" in after
    assert "mInputShown=true" in after
    assert user.texts() == texts


def test_a_locked_phone_shows_the_keyguard_and_takes_no_input(user):
    user.fill_the_cart()
    left, top, *_ = bounds(user.find("Place order · $12.80"))
    user.phone.lock()
    assert "KeyguardServiceDelegate\n      showing=true" in user.sh("dumpsys window policy").stdout
    assert "NotificationShade" in user.sh("dumpsys window | grep mCurrentFocus").stdout
    assert {node.get("package") for node in user.dump().iter("node")} == {"com.android.systemui"}
    user.input(f"tap {left + 99} {top + 9}")
    user.press("BACK")
    user.phone.unlock()
    assert "Place order · $12.80" in user.texts()


def test_the_power_key_turns_the_screen_off_and_wakes_it_locked(user):
    user.press("POWER")
    assert "mWakefulness=Asleep" in user.sh("dumpsys power").stdout
    user.press("WAKEUP")
    assert "mWakefulness=Awake" in user.sh("dumpsys power").stdout
    assert "Unlock to continue" in user.texts()


def test_a_socket_cannot_be_opened_as_dev_stdout_but_a_pipe_can(user):
    assert "<hierarchy" in user.sh("uiautomator dump /dev/stdout").stdout
    assert "<hierarchy" not in user.sh("uiautomator dump /dev/stdout", terminal=False).stdout
    assert "<hierarchy" in user.sh("uiautomator dump /dev/stdout | cat", terminal=False).stdout
