"""dumpsys, for the services that tell what state a phone is in."""

from collections.abc import Callable

from pinky.simulator.companion.apk import PACKAGE
from pinky.simulator.companion.service import NAMES
from pinky.simulator.shell.dumpsys_window import activity_record, flag, task_id, token, window_dump
from pinky.simulator.shell.logcat import package_dump
from pinky.simulator.shell.process import Exit, Process
from pinky.simulator.shell.switches import location_dump
from pinky.simulator.system.chrome import BATTERY
from pinky.simulator.system.screen import PANEL, Screen
from pinky.simulator.system.settings import KEYBOARD
from pinky.simulator.ui.fonts import DENSITY


async def dumpsys(process: Process) -> int:
    screen = process.phone.screen
    match process.args[2:] if process.args[:1] == ("-t",) else process.args:
        case [] | ["-l"]:
            names = sorted(
                ("location", "package", "power", "telephony.registry", "window", *_SERVICES)
            )
            process.print("Currently running services:", *(f"  {name}" for name in names))
        case ["window", *args]:
            process.print(window_dump(screen, tuple(args)))
        case ["power", *_]:
            process.print(_power(screen, held_on=process.phone.plays_video))
        case ["telephony.registry"]:
            state = 2 if process.phone.on_a_call else 0
            process.print("last known state:", "  Phone Id=0", f"    mCallState={state}")
        case ["location"]:
            process.print(location_dump(process.phone))
        case ["package", package]:
            process.print(package_dump(process.phone, package))
        case ["activity", "top"]:
            process.print(_top_activity(screen))
        case ["activity", "service", name, *_]:
            record = process.phone.companion.service.dump() if name in (PACKAGE, *NAMES) else []
            process.print(*record or (f"No services match: {name}", "Use -h for help."))
        case [service, *_] if service in _SERVICES:
            process.print(_SERVICES[service](screen))
        case [service, *_]:
            raise Exit(0, f"Can't find service: {service}")
    return 0


def _activity(screen: Screen) -> str:
    lines = [
        "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)",
        "Display #0 (activities from top to bottom):",
    ]
    for app in dict.fromkeys((screen.front, *screen.recents, screen.launcher)):
        record, resumed = activity_record(screen, app), app is screen.front and not screen.locked
        lines.append(
            f"  * Task{{{token(app.package)} #{task_id(screen, app)} "
            f"type={'home' if app is screen.launcher else 'standard'} A=10190:{app.package} U=0 "
            f"visible={flag(resumed)} visibleRequested={flag(resumed)} mode=fullscreen "
            "translucent=false sz=1}"
        )
        lines.append(f"    {'topResumedActivity=' if resumed else 'mLastPausedActivity: '}{record}")
        lines.append(f"    * Hist  #0: {record}")
        lines.append(f"      packageName={app.package} processName={app.package}")
        lines.append(f"      state={'RESUMED' if resumed else 'STOPPED'} finishing=false\n")
    return (
        "\n".join(lines)
        + f"""
  ResumedActivity: {activity_record(screen, screen.front)}

ActivityTaskSupervisor state:
  KeyguardController:
    mKeyguardShowing={flag(screen.locked)}
    mAodShowing=false
    mKeyguardGoingAway=false"""
    )


def _top_activity(screen: Screen) -> str:
    app = screen.front
    return f"""\
TASK 10190:{app.package} id={task_id(screen, app)} userId=0
  ACTIVITY {app.component} {token(app.component)} pid=5120 userId=0 uid=10190
    Local Activity {token(app.activity_class)} State:
      mResumed={flag(not screen.locked)} mStopped={flag(screen.locked)} mFinished=false"""


def _battery(screen: Screen) -> str:
    return f"""\
Current Battery Service state:
  AC powered: false
  USB powered: true
  Wireless powered: false
  Dock powered: false
  Max charging current: 500000
  Max charging voltage: 5000000
  Charge counter: 3854000
  status: 2
  health: 2
  present: true
  level: {BATTERY}
  scale: 100
  voltage: 4187
  temperature: 281
  technology: Li-ion"""


def _display(screen: Screen) -> str:
    width, height = screen.size.width, screen.size.height
    state = "ON" if screen.awake else "OFF"
    return f"""\
DISPLAY MANAGER (dumpsys display)
  mSafeMode=false
  mViewports=[DisplayViewport{{type=INTERNAL, valid=true, isActive={flag(screen.awake)}, \
displayId=0, orientation={screen.rotation}, logicalFrame=Rect(0, 0 - {width}, {height}), \
physicalFrame=Rect(0, 0 - {width}, {height}), deviceWidth={width}, deviceHeight={height}}}]

Display States: size=1
  Display Id=0
  Display State={state}

Logical Displays: size=1
  Display 0:
    mDisplayId=0
    mBaseDisplayInfo=DisplayInfo{{"Built-in Screen", displayId 0, \
real {PANEL.width} x {PANEL.height}, rotation 0, state {state}, density {DENSITY}}}
    mOverrideDisplayInfo=DisplayInfo{{"Built-in Screen", displayId 0, \
real {width} x {height}, rotation {screen.rotation}, state {state}, density {DENSITY}}}"""


def _input_method(screen: Screen) -> str:
    shown = screen.keyboard_area is not None
    return f"""\
Current Input Method Manager state:
  mCurMethodId={KEYBOARD}
  mCurId={KEYBOARD} mHaveConnection=true mBoundToMethod=true mVisibleBound={flag(shown)}
  mImeWindowVis={3 if shown else 0}
  mRequestedShowExplicitly=false mShowForced=false
  mInputShown={flag(shown)}
  mInFullscreenMode=false
  mSystemReady=true mInteractive={flag(screen.awake)}"""


def _power(screen: Screen, *, held_on: bool) -> str:
    return f"""\
POWER MANAGER (dumpsys power)

Power Manager State:
  mDirty=0x0
  mWakefulness={"Awake" if screen.awake else "Asleep"}
  mWakefulnessChanging=false
  mIsPowered=true
  mPlugType=2
  mBatteryLevel={BATTERY}
  mStayOn=false
  mWakeLockSummary={"0x23" if held_on and screen.awake else "0x0"}
  mHoldingDisplaySuspendBlocker={flag(screen.awake)}"""


_SERVICES: dict[str, Callable[[Screen], str]] = {
    "activity": _activity,
    "battery": _battery,
    "display": _display,
    "input_method": _input_method,
}
