"""Typing and buttons. With nothing focused, keys are lost and the answer is the same."""

import re
import string

from pinky.simulator.iphone.wda.routing import Call, Routes, WdaError, runner_error

ROUTES = Routes()
_CONTROLS = {"\b": "DEL", "\x7f": "DEL", "\r": "ENTER"}
_BUTTONS = {"home": "HOME", "volumeup": "VOLUME_UP", "volumedown": "VOLUME_DOWN"}
_CONSUMER_PAGE, _KEYBOARD_PAGE = 0x0C, 0x07
_USAGES = {
    _CONSUMER_PAGE: {0x30: "POWER", 0x40: "HOME", 0xE9: "VOLUME_UP", 0xEA: "VOLUME_DOWN"},
    _KEYBOARD_PAGE: dict(enumerate(string.ascii_uppercase, 0x04))
    | dict(enumerate(("ENTER", "ESCAPE", "DEL", "TAB", "SPACE"), 0x28))
    | dict(enumerate(("MOVE_HOME", "PAGE_UP", "FORWARD_DEL", "MOVE_END", "PAGE_DOWN"), 0x4A))
    | dict(enumerate(("DPAD_RIGHT", "DPAD_LEFT", "DPAD_DOWN", "DPAD_UP"), 0x4F))
    | {0x9C: "CLEAR"},
}


@ROUTES.input("POST /wda/keys")
def send_keys(call: Call) -> None:
    if not isinstance(call.body.get("value"), list):
        raise WdaError("unknown error", "componentsJoinedByString: unrecognized selector")
    type_text(call, "".join(call.body["value"]))


@ROUTES.input("POST /wda/element/:uuid/keyboardInput")
def keyboard_input(call: Call) -> None:
    """XCTest presses these keys only on an iPad."""
    if not isinstance(call.body.get("keys"), list):
        raise WdaError("invalid argument", "The 'keys' argument must be an array")


@ROUTES.input("POST /wda/pressButton")
def press_button(call: Call) -> None:
    name = call.body.get("name", "")
    if name.lower() not in _BUTTONS:
        raise runner_error(f"The button '{name}' is not supported.")
    call.phone.keys.press(_BUTTONS[name.lower()])


@ROUTES.input("POST /wda/performIoHidEvent")
def hid_event(call: Call) -> None:
    if key := _USAGES.get(int(call.number("page")), {}).get(int(call.number("usage"))):
        call.phone.keys.press(key)


def type_text(call: Call, text: str) -> None:
    for part in re.split("([\b\x7f\r])", text):
        if part in _CONTROLS:
            call.phone.keys.press(_CONTROLS[part])
        else:
            call.phone.keys.type(part)
