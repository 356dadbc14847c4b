"""The refusals that both backends give."""

from pinky.drivers.ios.attaching import advice
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Key

_INSTEAD: dict[str, str] = {
    Key.RECENTS: " Launch the app.",
    Key.DPAD_CENTER: " Tap, or press enter in a field.",
}


def stale(what: str) -> Refusal:
    return Refusal(Status.STALE, f"{what}, so nothing was sent.")


def uncertain(why: str) -> Refusal:
    return Refusal(Status.UNCERTAIN, f"{why} {advice.LOOK_FIRST}")


def no_such_key(key: str) -> Refusal:
    return Refusal(Status.UNSUPPORTED, f"An iPhone has no {key} key.{_INSTEAD.get(key, '')}")
