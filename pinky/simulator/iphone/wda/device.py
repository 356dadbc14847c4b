"""The screen, the lock, orientation, the pasteboard and other state (FBCustomCommands.m)."""

from base64 import b64decode, b64encode

from pinky.simulator.iphone.system.geometry import SCALE
from pinky.simulator.iphone.wda import alerts
from pinky.simulator.iphone.wda.routing import (
    Call,
    Effect,
    Json,
    Prefix,
    Routes,
    WdaError,
    runner_error,
)

ROUTES = Routes()
_UPSIDE_DOWN = 2  # No iPhone with Face ID turns so.
_TURNS = {"PORTRAIT": 0, "LANDSCAPE": 1, "UIA_DEVICE_ORIENTATION_LANDSCAPERIGHT": 3}


@ROUTES.on("GET /screenshot", Prefix.OPTIONAL, Effect.CAPTURE)
async def screenshot(call: Call) -> str:
    if call.phone.faults.screencap_fails.strikes():
        raise runner_error("Cannot take a screenshot within 20000 ms", "unable to capture screen")
    return b64encode(await call.phone.screenshot()).decode()


@ROUTES.on("GET /window/size", Prefix.OPTIONAL)
def window_size(call: Call) -> Json:
    return {"width": call.phone.size.width, "height": call.phone.size.height}


@ROUTES.on("GET /wda/screen", Prefix.OPTIONAL)
def describe_screen(call: Call) -> Json:
    size, bar = window_size(call), call.phone.screen.status_bar_window().bounds.height // SCALE
    return {"screenSize": size, "statusBarSize": size | {"height": bar}, "scale": SCALE}


@ROUTES.on("GET /wda/locked", Prefix.OPTIONAL)
def locked(call: Call) -> bool:
    return call.phone.screen.locked


@ROUTES.input("POST /wda/lock", Prefix.OPTIONAL)
def lock(call: Call) -> None:
    if not locked(call):
        call.phone.keys.press("POWER")


@ROUTES.input("POST /wda/unlock", Prefix.OPTIONAL)
def unlock(call: Call) -> None:
    if locked(call):
        call.phone.keys.press("HOME")
        call.phone.keys.press("HOME")
    if locked(call):
        raise runner_error("Timed out while waiting until the screen gets unlocked")


@ROUTES.on("GET /orientation", Prefix.OPTIONAL)
def orientation(call: Call) -> str:
    return "LANDSCAPE" if call.phone.screen.rotation % 2 else "PORTRAIT"


@ROUTES.on("POST /orientation", Prefix.OPTIONAL)
def set_orientation(call: Call) -> None:
    turns = _TURNS.get(call.body.get("orientation", "").upper())
    if turns is None:
        raise WdaError("unknown error", "Unable To Rotate Device")
    _turn(call, turns)


@ROUTES.on("GET /wda/deviceOrientation", Prefix.OPTIONAL)
def device_orientation(call: Call) -> str:
    held = ("Portrait", "LandscapeLeft", "PortraitUpsideDown", "LandscapeRight")
    return f"UIDeviceOrientation{held[call.phone.screen.rotation]}"


@ROUTES.on("GET /rotation", Prefix.OPTIONAL)
def rotation(call: Call) -> Json:
    return _angles(call.phone.screen.rotation)


@ROUTES.on("POST /rotation", Prefix.OPTIONAL)
def set_rotation(call: Call) -> None:
    turns = next((turns for turns in range(4) if _angles(turns) == call.body), None)
    if turns is None:
        raise WdaError("invalid argument", f"{call.body} rotation is not supported.")
    if turns == _UPSIDE_DOWN:
        raise WdaError("invalid element state", "The current rotation cannot be set.")
    _turn(call, turns)


@ROUTES.on("POST /wda/setPasteboard", Prefix.OPTIONAL)
def set_pasteboard(call: Call) -> None:
    try:
        content = b64decode(call.body["content"]).decode()
    except ValueError:
        message = "Cannot decode the pasteboard content from base64"
        raise WdaError("invalid argument", message) from None
    if not call.phone.faults.pasteboard_denied:
        call.phone.copy(content)


@ROUTES.on("POST /wda/getPasteboard", Prefix.OPTIONAL)
def get_pasteboard(call: Call) -> str:
    screen = call.phone.screen
    if call.phone.faults.pasteboard_denied:
        return ""
    if screen.clipboard and screen.focused is screen.alerts:
        # It means to answer "Allow Paste", and never looks at what the alert asks.
        alerts.press_button(call, position=-1)
    return b64encode(screen.clipboard.encode()).decode()


@ROUTES.on("GET /wda/device/info", Prefix.OPTIONAL)
def device_info(call: Call) -> Json:
    return {
        "name": "iPhone",  # Since iOS 16 an app is not told the one that its owner chose.
        "model": "iPhone",
        "currentLocale": "en_US",
        "timeZone": "America/Los_Angeles",
        "userInterfaceIdiom": 0,
        "userInterfaceStyle": "dark" if call.phone.screen.night else "light",
        "isSimulator": False,
        "thermalState": 0,
    }


@ROUTES.on("POST /wda/device/appearance", Prefix.NONE)
def set_appearance(call: Call) -> None:
    name = call.body.get("name", "").lower()
    if name not in ("light", "dark"):
        raise WdaError("invalid argument", "The appearance name must be either 'light' or 'dark'")
    with call.phone.screen.acting():
        call.phone.screen.night = name == "dark"


@ROUTES.on("GET /wda/simulatedLocation", Prefix.OPTIONAL)
def location(call: Call) -> Json:
    place = call.phone.wda.location
    values = (*place, 0) if place else (None,) * 3
    return dict(zip(("latitude", "longitude", "altitude"), values, strict=True))


@ROUTES.on("POST /wda/simulatedLocation", Prefix.OPTIONAL)
def set_location(call: Call) -> None:
    if not {"latitude", "longitude"} <= call.body.keys():
        raise WdaError("invalid argument", "Both latitude and longitude must be provided")
    call.phone.wda.location = (call.number("latitude"), call.number("longitude"))


@ROUTES.on("DELETE /wda/simulatedLocation", Prefix.OPTIONAL)
def clear_location(call: Call) -> None:
    call.phone.wda.location = None


def _angles(turns: int) -> Json:
    return {"x": 0, "y": 0, "z": -90 * turns % 360}


def _turn(call: Call, turns: int) -> None:
    with call.phone.screen.acting():
        call.phone.screen.rotation = turns
