import pytest

from pinky.drivers.android.output.layers import Layer, foreign_areas, showing_through
from pinky.model.geometry import Rect, Size

SIZE = Size(1080, 2400)
WHOLE = Rect.of(SIZE)
SYSTEM_UI = "com.android.systemui"
BANNER = Rect(42, 0, 1038, 373)
CORNER = Rect(600, 1900, 1040, 2150)


def window(owner, kind, frame=WHOLE, *, flags="SPLIT_TOUCH", touch=None, shown=True):
    """`kind` may go on with a pixel format."""
    text = f"""
    mDisplayId=0 rootTaskId=1
    mOwnerUid=10139 showForAllUsers=true package={owner} appop=NONE
    mAttrs={{(0,0)(fillxfill) ty={kind}
      fl={flags}}}
    Frames: parent=[0,0][1080,2400] frame=[{frame.left},{frame.top}][{frame.right},{frame.bottom}]
    isVisible={str(shown).lower()}
"""
    if touch:
        box = f"{touch.left},{touch.top},{touch.right},{touch.bottom}"
        text += f"    touchable region=SkRegion(({box}))\n"
    return Layer(text)


NOTES = window("org.example.notes", "BASE_APPLICATION")
BANK = window("org.example.bank", "BASE_APPLICATION")
OVER = {
    "a banner": (window(SYSTEM_UI, "2040", touch=BANNER), BANNER),
    "a banner before Android 11": (window(SYSTEM_UI, "STATUS_BAR", touch=BANNER), BANNER),
    "a shade that is being pulled": (window(SYSTEM_UI, "2040"), WHOLE),
    "a bubble": (window(SYSTEM_UI, "APPLICATION_OVERLAY", touch=CORNER), CORNER),
    "picture-in-picture": (window("org.example.video", "BASE_APPLICATION", CORNER), CORNER),
    "an overlay that lets touches through": (
        window("org.example.float", "APPLICATION_OVERLAY", CORNER, flags="NOT_TOUCHABLE"),
        CORNER,
    ),
    "an overlay that draws more than it takes": (
        window("org.example.float", "APPLICATION_OVERLAY", touch=CORNER),
        WHOLE,
    ),
    "the Paste toolbar": (window("org.example.notes", "1005", touch=CORNER), CORNER),
    "a window that says nothing": (Layer("\n"), WHOLE),
    "a banner on Android 8": (
        Layer(
            f"    mOwnerUid=10031 package={SYSTEM_UI}\n"
            "    mAttrs=WM.LayoutParams{(0,0)(fillxfill) ty=2000 fl=#81840048 fmt=-3}\n"
            "    touchable region=SkRegion((42,0,1038,373))\n"
            "    mFrame=[0,0][1080,2400] last=[0,0][1080,63]\n"
        ),
        BANNER,
    ),
}
HARMLESS = {
    "the status bar": window(SYSTEM_UI, "STATUS_BAR", Rect(0, 0, 1080, 66)),
    "the navigation bar": window("org.example.launcher", "NAVIGATION_BAR", CORNER),
    "rounded corners": window(SYSTEM_UI, "NAVIGATION_BAR_PANEL", BANNER),
    "the keyboard": window("org.example.keys", "INPUT_METHOD", touch=CORNER),
    "the wallpaper": window("org.example.walls", "2013"),
    "the pointer's trace": window("android", "SECURE_SYSTEM_OVERLAY", flags="NOT_TOUCHABLE"),
    "a Samsung's clear system layer": window(SYSTEM_UI, "2228", flags="1800518"),
    "the app's own popup": window("org.example.notes", "APPLICATION_PANEL", CORNER),
    "a closed shade": window(SYSTEM_UI, "2040", shown=False),
}


@pytest.mark.parametrize("name", OVER)
def test_a_window_over_the_app_is_foreign(name):
    layer, area = OVER[name]
    assert foreign_areas([layer, NOTES], NOTES, SIZE) == (area,)


@pytest.mark.parametrize("name", HARMLESS)
def test_a_window_that_shows_no_other_app_is_not(name):
    assert foreign_areas([HARMLESS[name], NOTES], NOTES, SIZE) == ()


@pytest.mark.parametrize("order", [1, -1])
def test_the_other_half_of_a_split_screen_is_foreign_in_either_order(order):
    lower = Rect(0, 1210, 1080, 2400)
    notes = window("org.example.notes", "BASE_APPLICATION", Rect(0, 0, 1080, 1190))
    bank = window("org.example.bank", "BASE_APPLICATION", lower)
    assert foreign_areas([notes, bank][::order], notes, SIZE) == (lower,)


def test_an_app_behind_another_apps_dialog_is_foreign_all_around_it():
    dialog = window("android", "BASE_APPLICATION fmt=TRANSPARENT", Rect(90, 900, 990, 1500))
    assert set(foreign_areas([dialog, BANK], dialog, SIZE)) == {
        Rect(0, 0, 1080, 900),
        Rect(0, 900, 90, 1500),
        Rect(990, 900, 1080, 1500),
        Rect(0, 1500, 1080, 2400),
    }
    assert showing_through([dialog, BANK], dialog, SIZE) == ()


def test_an_app_behind_a_clear_sheet_shows_but_takes_no_touches():
    sheet = window("android", "BASE_APPLICATION fmt=TRANSLUCENT")
    assert foreign_areas([sheet, BANK], sheet, SIZE) == ()
    assert showing_through([sheet, BANK], sheet, SIZE) == (WHOLE,)


def test_an_open_shade_hides_the_app_behind_it():
    shade = window(SYSTEM_UI, "2040 fmt=TRANSLUCENT")
    assert foreign_areas([shade, BANK], shade, SIZE) == ()
    assert showing_through([shade, BANK], shade, SIZE) == ()


@pytest.mark.parametrize(
    "flags, secure",
    [
        ("LAYOUT_IN_SCREEN SECURE", True),
        ("#81812100", True),
        ("81812100\n      pfl=40", True),
        ("81810100\n      pfl=2000\n      sfl=2000", False),
        ("DIM_BEHIND\n      pfl=2000", False),
    ],
)
def test_flags_are_read_as_each_maker_prints_them(flags, secure):
    assert window("org.example.bank", "1", flags=flags).has_flag("SECURE") is secure


def test_a_title_that_is_quoted_further_down_says_nothing_of_the_window():
    title = "a isVisible=false fl=0 mFrame=[0,0][1,1]"
    listed = window("org.example.float", "APPLICATION_OVERLAY", CORNER, flags="SECURE")
    layer = Layer(f"    WindowStateAnimator{{28d52d6 {title}}}:{listed.text}")
    assert (layer.shown, layer.has_flag("SECURE"), layer.frame(WHOLE)) == (True, True, CORNER)
