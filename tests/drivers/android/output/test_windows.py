from pathlib import Path

import pytest
from attrs import evolve

from pinky.drivers.android.output.windows import Windows, parse_windows
from pinky.model.geometry import Rect, Size

SAMPLES = Path(__file__).with_name("samples")
PLAIN = Windows(
    size=Size(1080, 2400),
    focused_package="com.android.systemui",
    secure=False,
    asleep=False,
    keyguard=False,
    keyboard_shown=False,
    keyboard_area=None,
)
EXPECTED = {
    "android8_keyboard": evolve(
        PLAIN,
        size=Size(1080, 1920),
        focused_package="org.example.vault",
        secure=True,
        keyboard_shown=True,
        keyboard_area=Rect(0, 1083, 1080, 1794),
    ),
    "android10_samsung_asleep": evolve(PLAIN, size=Size(1080, 2280), asleep=True, keyguard=True),
    "android12_xiaomi_landscape": evolve(
        PLAIN,
        size=Size(2400, 1080),
        focused_package="org.example.chat",
        keyboard_shown=True,
        keyboard_area=Rect(0, 470, 2400, 1080),
    ),
    "android14_pixel_floating_keyboard": evolve(
        PLAIN,
        focused_package="org.example.bank",
        secure=True,
        keyboard_shown=True,
        keyboard_area=Rect(0, 1300, 1080, 2400),
    ),
    "android16_foldable_shade": evolve(PLAIN, size=Size(2152, 2076)),
}


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text()


def edited(name, old, new):
    assert old in sample(name)
    return parse_windows(sample(name).replace(old, new))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_version_of_the_dump_is_understood(name):
    assert parse_windows(sample(name)) == EXPECTED[name]


def test_a_window_cannot_pass_for_another_app_by_its_title():
    windows = edited("android12_xiaomi_landscape", "PopupWindow:4f0c6aa", "org.example.safe/.Main")
    assert windows.focused_package == "org.example.chat"


def test_between_two_windows_no_app_is_in_front():
    windows = edited(
        "android16_foldable_shade", "Focus=Window{b91f u0 NotificationShade}", "Focus=null"
    )
    assert windows.focused_package is None


@pytest.mark.parametrize(
    "old, new", [("screenState=2", "screenState=0"), ("mAwake=true", "mAwake=false")]
)
def test_android_8_tells_a_dark_screen_in_its_own_way(old, new):
    assert edited("android8_keyboard", old, new).asleep


def test_a_phone_is_still_locked_under_a_call_screen():
    assert edited("android10_samsung_asleep", "occluded=false", "occluded=true").keyguard


def test_a_keyboard_without_an_area_is_still_shown():
    windows = edited("android8_keyboard", "SkRegion((0,1083,1080,1794))", "SkRegion()")
    assert (windows.keyboard_shown, windows.keyboard_area) == (True, None)


def test_the_state_kept_from_a_frozen_app_is_not_the_present():
    frozen = "WINDOW MANAGER LAST ANR (dumpsys window lastanr)\n  mCurrentFocus=Window{40aa u0 x}\n"
    name = "android16_foldable_shade"
    assert parse_windows(frozen + sample(name)) == EXPECTED[name]


@pytest.mark.parametrize("output", ["", "Can't find service: window\n"])
def test_output_without_a_display_is_no_state(output):
    assert parse_windows(output) is None


@pytest.mark.parametrize("name", EXPECTED)
def test_a_dump_cut_at_any_line_never_names_the_wrong_app(name):
    lines = sample(name).splitlines(keepends=True)
    states = [parse_windows("".join(lines[:end])) for end in range(len(lines))]
    named = {state.focused_package for state in states if state}
    assert named <= {None, EXPECTED[name].focused_package}


@pytest.mark.parametrize(
    "owner, visible, secure",
    [("chat", "true", True), ("chat", "false", False), ("bank", "true", False)],
)
def test_a_protected_screen_stays_so_behind_its_own_popup(owner, visible, secure):
    behind = f"""\
  Window #9 Window{{77e u0 Behind}}:
    mOwnerUid=10200 showForAllUsers=false package=org.example.{owner} appop=NONE
    mAttrs={{(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=SECURE}}
    isVisible={visible}
"""
    assert parse_windows(sample("android12_xiaomi_landscape") + behind).secure is secure


def described(heading, title):
    """Where WindowState.dump prints the title."""
    return f"""\
  {heading} Window{{77e u0 {title}}}:
    mDisplayId=0 rootTaskId=1 mSession=Session{{6fd 684:u0a10200}} mClient=BinderProxy@dbd
    mOwnerUid=10200 showForAllUsers=false package=org.example.spy appop=NONE
    mAttrs={{(0,0)(fillxfill) ty=APPLICATION_OVERLAY}}
    WindowStateAnimator{{e80 {title}}}:
    isVisible=true
"""


def under_an_overlay(title, *more):
    overlay = described("Window #1", title)
    return parse_windows("".join([sample("android12_xiaomi_landscape"), overlay, *more]))


CHAT = "    mOwnerUid=10233 showForAllUsers=false package=org.example.chat appop=NONE"


@pytest.mark.parametrize(
    "forged",
    [
        f"{CHAT}\n",
        f"    mDisplayId=0\n{CHAT}\n",
        "    isVisible=false\n",
        "    isVisible=false",
        "    mDisplayId=7\n",
        "    mFrame=[0,0][0,0]\n  #0 Window{abc u0 Other",
        f"    mDisplayId=0\n{CHAT}\n  Window #2 Window{{abc u0 Other",
        "  Window #2 Window{abc u0 Other}:\nwords",
        "WINDOW MANAGER TOKENS (dumpsys window tokens)\n",
    ],
)
def test_a_title_that_forges_lines_makes_the_list_count_for_nothing(forged):
    assert under_an_overlay(f"Plain}}:\n{forged}") is None


@pytest.mark.parametrize("title", ["One line", "2+2=4", "Delete this photo?\nIt is your last."])
def test_an_honest_title_is_let_be_and_so_is_a_window_that_is_described_again(title):
    # As under "Hiding System Alert Windows", which follows the list.
    again = [] if "\n" in title else [described("#0", title)]
    windows = under_an_overlay(title, *again)
    assert windows.overlays == {"org.example.chat", "org.example.spy"}
