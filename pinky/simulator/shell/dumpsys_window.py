"""`dumpsys window` in Android 15's layout, cut down to the lines that say something."""

from collections.abc import Callable, Iterator
from zlib import crc32

from attrs import evolve, frozen

from pinky.model.geometry import Rect
from pinky.simulator.apps.app import App
from pinky.simulator.faults import Faults
from pinky.simulator.system.chrome import SYSTEM_UI
from pinky.simulator.system.screen import KEYBOARD_PACKAGE, Screen
from pinky.simulator.ui.fonts import DENSITY, px
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR

_NO_KEYBOARD = (
    "InsetsSource id=3 type=ime frame=[0,0][0,0] visible=false flags= sideHint=NONE "
    "boundingRects=null"
)


def flag(value: object) -> str:
    return "true" if value else "false"


def token(name: str) -> str:
    """Stands in for a Java object's identity hash."""
    return f"{crc32(name.encode()) >> 4:x}"


def task_id(screen: Screen, app: App) -> int:
    return 7 + list(screen.apps).index(app.package)


def activity_record(screen: Screen, app: App) -> str:
    return f"ActivityRecord{{{token(app.component)} u0 {app.component} t{task_id(screen, app)}}}"


def window_dump(screen: Screen, args: tuple[str, ...]) -> str:
    wanted = next((arg for arg in args if not arg.startswith("-")), None)
    if wanted is None:
        return f"\n{'-' * 79}\n".join(section(screen) for section in _SECTIONS.values())
    for name, section in _SECTIONS.items():
        if wanted in (name, name[0]):
            return section(screen)
    return _window_list(screen, wanted) or (
        f"Bad window command, or no windows match: {wanted}\nUse -h for help."
    )


def _policy(screen: Screen) -> str:
    locked, occluded = flag(screen.locked), flag(screen.occluded)
    return f"""\
WINDOW MANAGER POLICY STATE (dumpsys window policy)
    mSafeMode=false mSystemReady=true mSystemBooted=true
    mKeyguardOccluded={occluded} mKeyguardOccludedChanged=false mPendingKeyguardOccluded={occluded}
    KeyguardServiceDelegate
      showing={locked}
      inputRestricted={locked}
      occluded={occluded}
      secure={flag(screen.keyguard.pin is not None)}
      dreaming=false
      systemIsReady=true
      deviceHasKeyguard=true
      enabled=true
      offReason=OFF_BECAUSE_OF_USER
      currentUser=0
      bootCompleted=true
      screenState=SCREEN_STATE_{"ON" if screen.awake else "OFF"}
      interactiveState=INTERACTIVE_STATE_{"AWAKE" if screen.awake else "SLEEP"}
      KeyguardStateMonitor
        mIsShowing={locked}
        mSimSecure=false
        mInputRestricted={locked}
        mTrusted=false
        mCurrentUserId=0"""


def _displays(screen: Screen) -> str:
    # Displays are listed from the bottom, which is where a new one is added.
    listed = [*map(_virtual_display, screen.secondaries[::-1]), _main_display(screen)]
    return "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n" + "\n\n".join(listed)


def _heading(screen: Screen, focus: str) -> str:
    natural, width, height = screen.natural_size, screen.size.width, screen.size.height
    short, long = sorted((width, height))
    return f"""\
  Display: mDisplayId={screen.display_id} (organized)
    init={natural.width}x{natural.height} {DENSITY}dpi mMinSizeOfResizeableTaskDp=220 \
cur={width}x{height} app={width}x{height} rng={short}x{short}-{long}x{long}
    deferred=false mLayoutNeeded=false

  mLayoutSeq=214
  mCurrentFocus={focus}
  mFocusedApp={"null" if screen.empty else activity_record(screen, screen.front)}

  DisplayFrames w={width} h={height} r={screen.rotation}"""


def _virtual_display(screen: Screen) -> str:
    focus = "null" if screen.empty else _window(_title(screen.front))
    return f"""\
{_heading(screen, focus)}

  DisplayPolicy
    mAwake=true mScreenOnEarly=true mScreenOnFully=true
    mShowingDream=false mDreamingLockscreen=false
    mFocusedWindow={focus}

  DisplayRotation
    mCurrentAppOrientation=SCREEN_ORIENTATION_UNSPECIFIED
    mLastOrientation=-1
    mRotation={screen.rotation} mDeferredRotationPauseCount=0

  WindowInsetsStateController
    InsetsState
      mDisplayFrame=Rect(0, 0 - {screen.size.width}, {screen.size.height})
        {_NO_KEYBOARD}"""


def _main_display(screen: Screen) -> str:
    width, height = screen.size.width, screen.size.height
    awake, keyboard = flag(screen.awake), screen.keyboard_area
    focus = _window(
        "NotificationShade" if screen.focused_package == SYSTEM_UI else _title(screen.front)
    )
    if screen.faults.null_focus.strikes():
        focus = "null"
    status = _frame(Rect(0, 0, width, px(STATUS_BAR)))
    navigation = _frame(Rect(0, height - px(NAVIGATION_BAR), width, height))
    ime = (
        f"InsetsSource id=3 type=ime frame={_frame(keyboard)} visibleFrame={_frame(keyboard)} "
        "visible=true flags= sideHint=BOTTOM boundingRects=null"
        if keyboard
        else _NO_KEYBOARD
    )
    return f"""\
{_heading(screen, focus)}

  DisplayPolicy
    mAwake={awake} mScreenOnEarly={awake} mScreenOnFully={awake}
    mKeyguardDrawComplete={awake} mWindowManagerDrawComplete={awake}
    mShowingDream=false mDreamingLockscreen={flag(screen.locked)}
    mStatusBar={_window("StatusBar")}
    mExpandedPanel={_window("NotificationShade")}
    isKeyguardShowing={flag(screen.locked)}
    mNavigationBar={_window("NavigationBar0")}
    mFocusedWindow={focus}

  DisplayRotation
    mCurrentAppOrientation=SCREEN_ORIENTATION_UNSPECIFIED
    mLastOrientation=-1
    mRotation={screen.rotation} mDeferredRotationPauseCount=0
    mLandscapeRotation=ROTATION_90 mSeascapeRotation=ROTATION_270
    mPortraitRotation=ROTATION_0 mUpsideDownRotation=ROTATION_180
    WindowOrientationListener
      mEnabled=true
      mCurrentRotation=ROTATION_{screen.rotation * 90}

  WindowInsetsStateController
    InsetsState
      mDisplayFrame=Rect(0, 0 - {width}, {height})
        InsetsSource id=5e2a0000 type=statusBars frame={status} visible=true flags= \
sideHint=TOP boundingRects=null
        {ime}
        InsetsSource id=9c410001 type=navigationBars frame={navigation} visible=true \
flags=SUPPRESS_SCRIM sideHint=BOTTOM boundingRects=null
    InsetsSourceProviders:
      ImeInsetsSourceProvider
        mSource={ime}
        mImeShowing={flag(keyboard)}"""


def _windows(screen: Screen) -> str:
    # Since Android 10 the focus is reported by display, and not here.
    return f"""\
WINDOW MANAGER WINDOWS (dumpsys window windows)
{_window_list(screen, "")}

  mHasPermanentDpad=false
  mTopFocusedDisplayId=0
  mInputMethodWindow={_window("InputMethod")}
  mSystemBooted=true mDisplayEnabled=true"""


@frozen
class _Listed:
    title: str
    package: str
    kind: str
    box: Rect
    shown: object
    secure: bool = False
    touchable: Rect | None = None  # When only a part of it takes touches.


def _window_list(main: Screen, name: str) -> str:
    windows = [(screen, each) for screen in (main, *main.secondaries) for each in _listed(screen)]
    return "\n".join(
        _described(index, screen, window)
        for index, (screen, window) in enumerate(windows)
        if name in window.title
    )


def _listed(screen: Screen) -> Iterator[_Listed]:
    """Topmost first."""
    width, height = screen.size.width, screen.size.height
    whole, keyboard, app = Rect.of(screen.size), screen.keyboard_area, screen.front
    if not screen.virtual:
        top, bottom = (
            Rect(0, 0, width, px(STATUS_BAR)),
            evolve(whole, top=height - px(NAVIGATION_BAR)),
        )
        banner, covered = screen.banner_window(), screen.focused is not app
        yield _Listed("NavigationBar0", SYSTEM_UI, "NAVIGATION_BAR", bottom, screen.awake)
        # The shade's window has a type with no name, and fills the screen even for a banner.
        yield _Listed(
            "NotificationShade",
            SYSTEM_UI,
            "2040",
            whole,
            covered or banner,
            secure=covered and screen.secure,
            touchable=evolve(banner.bounds, top=0) if banner else None,
        )
        yield _Listed("StatusBar", SYSTEM_UI, "STATUS_BAR", top, screen.awake)
        yield _Listed("InputMethod", KEYBOARD_PACKAGE, "INPUT_METHOD", keyboard or bottom, keyboard)
    if menu := screen.text_menu_window():
        kind = "APPLICATION_ABOVE_SUB_PANEL"
        yield _Listed("PopupWindow:5d1c9e2", screen.focused_package, kind, menu.bounds, True)
    if not screen.empty:
        shown, secure = screen.occluded or not screen.locked, screen.faults.secure_window
        yield _Listed(_title(app), app.package, "BASE_APPLICATION", whole, shown, secure)


def _described(index: int, screen: Screen, window: _Listed) -> str:
    whole, box, shown = _frame(Rect.of(screen.size)), _frame(window.box), flag(window.shown)
    return f"""\
  Window #{index} {_window(window.title)}:
    mDisplayId={screen.display_id} mSession=Session{{{token(window.package)} 2114:u0a10190}}
    mOwnerUid=10190 showForAllUsers=false package={window.package} appop=NONE
    mAttrs={{(0,0)(fillxfill) ty={window.kind} fmt=TRANSLUCENT
      fl={_flags(screen, window)}}}
    mViewVisibility={"0x0" if window.shown else "0x4"} mHaveFrame=true mObscured=false
{_touchable(window.touchable) if window.touchable else ""}\
    mHasSurface={shown} isReadyForDisplay()={shown} mWindowRemovalAllowed=false
    Frames: parent={whole} display={whole} frame={box} last={box}
    isOnScreen={shown}
    isVisible={shown}"""


def _flags(screen: Screen, window: _Listed) -> str:
    flags = {"LAYOUT_IN_SCREEN": 0x100, "SECURE": 0x2000, "HARDWARE_ACCELERATED": 0x1000000}
    if not window.secure:
        del flags["SECURE"]
    bare = isinstance(screen.faults, Faults) and screen.faults.bare_window_flags
    return f"{sum(flags.values()):x}" if bare else " ".join(flags)


def _touchable(box: Rect) -> str:
    return f"    touchable region=SkRegion(({box.left},{box.top},{box.right},{box.bottom}))\n"


def _title(app: App) -> str:
    return f"{app.package}/{app.activity_class}"


def _window(title: str) -> str:
    return f"Window{{{token(title)} u0 {title}}}"


def _frame(box: Rect) -> str:
    return f"[{box.left},{box.top}][{box.right},{box.bottom}]"


_SECTIONS: dict[str, Callable[[Screen], str]] = {
    "policy": _policy,
    "displays": _displays,
    "windows": _windows,
}
