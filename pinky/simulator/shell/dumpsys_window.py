"""`dumpsys window` in Android 15's layout, cut down to the lines that say something."""

from collections.abc import Callable
from zlib import crc32

from attrs import evolve

from pinky.model.geometry import Rect
from pinky.simulator.apps.app import App
from pinky.simulator.system.chrome import SYSTEM_UI
from pinky.simulator.system.screen import PANEL, Screen
from pinky.simulator.system.settings import KEYBOARD
from pinky.simulator.ui.fonts import DENSITY, px
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR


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
    locked = flag(screen.locked)
    return f"""\
WINDOW MANAGER POLICY STATE (dumpsys window policy)
    mSafeMode=false mSystemReady=true mSystemBooted=true
    mKeyguardOccluded=false mKeyguardOccludedChanged=false mPendingKeyguardOccluded=false
    KeyguardServiceDelegate
      showing={locked}
      inputRestricted={locked}
      occluded=false
      secure=true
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
    width, height = screen.size.width, screen.size.height
    awake, keyboard = flag(screen.awake), screen.keyboard_area
    focus = _window(
        "NotificationShade" if screen.focused_package == SYSTEM_UI else _title(screen.front)
    )
    if screen.faults.null_focus.strikes():
        focus = "null"
    status = _frame(Rect(0, 0, width, px(STATUS_BAR)))
    navigation = _frame(Rect(0, height - px(NAVIGATION_BAR), width, height))
    ime = "InsetsSource id=3 type=ime " + (
        f"frame={_frame(keyboard)} visibleFrame={_frame(keyboard)} visible=true flags= "
        "sideHint=BOTTOM boundingRects=null"
        if keyboard
        else "frame=[0,0][0,0] visible=false flags= sideHint=NONE boundingRects=null"
    )
    return f"""\
WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  Display: mDisplayId=0 (organized)
    init={PANEL.width}x{PANEL.height} {DENSITY}dpi mMinSizeOfResizeableTaskDp=220 \
cur={width}x{height} app={width}x{height} rng=1080x1080-2400x2400
    deferred=false mLayoutNeeded=false

  mLayoutSeq=214
  mCurrentFocus={focus}
  mFocusedApp={activity_record(screen, screen.front)}

  DisplayFrames w={width} h={height} r={screen.rotation}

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


def _window_list(screen: Screen, name: str) -> str:
    width, height = screen.size.width, screen.size.height
    whole, keyboard, app = Rect.of(screen.size), screen.keyboard_area, screen.front
    bottom = Rect(0, height - px(NAVIGATION_BAR), width, height)
    secure = "SECURE " if screen.faults.secure_window else ""
    banner, menu = screen.banner_window(), screen.text_menu_window()
    shade = screen.focused_package == SYSTEM_UI or banner
    # The shade's window always fills the screen. For a banner, only this part takes touches.
    regions = {"NotificationShade": _touchable(evolve(banner.bounds, top=0))} if banner else {}
    popups = (
        [("PopupWindow:5d1c9e2", app.package, "APPLICATION_ABOVE_SUB_PANEL", menu.bounds, True)]
        if menu
        else []
    )
    windows = [
        ("NavigationBar0", SYSTEM_UI, "NAVIGATION_BAR", bottom, screen.awake),
        ("NotificationShade", SYSTEM_UI, "2040", whole, shade),  # A type with no name.
        ("StatusBar", SYSTEM_UI, "STATUS_BAR", Rect(0, 0, width, px(STATUS_BAR)), screen.awake),
        ("InputMethod", KEYBOARD.partition("/")[0], "INPUT_METHOD", keyboard or bottom, keyboard),
        *popups,
        (_title(app), app.package, "BASE_APPLICATION", whole, not screen.locked),
    ]
    return "\n".join(
        f"""\
  Window #{index} {_window(title)}:
    mDisplayId=0 mSession=Session{{{token(package)} 2114:u0a10190}}
    mOwnerUid=10190 showForAllUsers=false package={package} appop=NONE
    mAttrs={{(0,0)(fillxfill) ty={kind} fmt=TRANSLUCENT
      fl=LAYOUT_IN_SCREEN {secure if kind == "BASE_APPLICATION" else ""}HARDWARE_ACCELERATED}}
    mViewVisibility={"0x0" if shown else "0x4"} mHaveFrame=true mObscured=false
{regions.get(title, "")}\
    mHasSurface={flag(shown)} isReadyForDisplay()={flag(shown)} mWindowRemovalAllowed=false
    Frames: parent={_frame(whole)} display={_frame(whole)} frame={_frame(box)} last={_frame(box)}
    isOnScreen={flag(shown)}
    isVisible={flag(shown)}"""
        for index, (title, package, kind, box, shown) in enumerate(windows)
        if name in title
    )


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
