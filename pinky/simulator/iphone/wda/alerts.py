"""Alerts, the app's own and the system's (FBAlert.m)."""

from pinky.simulator.iphone.system.elements import Element, application
from pinky.simulator.iphone.wda.gestures import tap_element
from pinky.simulator.iphone.wda.routing import Call, Prefix, Routes, WdaError

ROUTES = Routes()


@ROUTES.on("GET /alert/text", Prefix.OPTIONAL)
def text(call: Call) -> str:
    return "\n".join(words.label for words in _alert(call).all("StaticText"))


@ROUTES.on("GET /wda/alert/buttons")
def buttons(call: Call) -> list[str]:
    return [button.label for button in _alert(call).all("Button")]


@ROUTES.input("POST /alert/accept", Prefix.OPTIONAL)
def accept(call: Call) -> None:
    press_button(call, position=-1)


@ROUTES.input("POST /alert/dismiss", Prefix.OPTIONAL)
def dismiss(call: Call) -> None:
    press_button(call, position=0)


def press_button(call: Call, position: int) -> None:
    """Unless the call names one, its position picks the button, whatever that says."""
    candidates = _alert(call).all("Button")
    if name := call.body.get("name"):
        candidates = [button for button in candidates if button.label == name]
    if not candidates:
        raise WdaError("invalid element state", f"Failed to find button with label '{name}'")
    tap_element(call, candidates[position])


def _alert(call: Call) -> Element:
    screen = call.phone.screen
    app = application(screen, screen.focused_package)
    for alert in (*app.all("Alert"), *app.all("Sheet")):
        return alert
    message = "An attempt was made to operate on a modal dialog when one was not open"
    raise WdaError("no such alert", message)
