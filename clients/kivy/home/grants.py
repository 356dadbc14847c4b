"""What each form of Allow covers, in words: before it is given, and after."""

import re

from pinky.client.person.desk import Values
from pinky.model.errands import Purpose
from pinky.model.errors import PinkyError
from pinky_console.home.wording import place
from pinky_console.kit import foreign
from pinky_console.settings import wording

SCOPES = {
    **wording.SCOPES,
    # Last, so that its field and no wider choice unfolds under the pointer.
    "apps": ("Only some apps", "It acts in the apps that you name."),
}

_ERRANDS: dict[str, str] = {
    Purpose.SETTINGS: "changing rotation, appearance, location and apps' languages on {phone}",
    Purpose.LOGS: "reading the logs of {app} on {phone}",
    Purpose.INSTALL: "installing any build of {app} from the same signer on {phone}",
    Purpose.UNINSTALL: "uninstalling {app} again on {phone}",
    Purpose.COPY_FILES: "copying any other files to {phone}",
}


def label(card: Values, lift: str) -> str:
    if lift != "always":
        return "Allow once" if lift == "once" else "Allow for this task"
    if card["kind"] == "errand":
        return "Always allow for this agent on this phone"
    return f"Always allow {foreign(card['rule'])}{_in_app(card)}"


def statement(card: Values, lift: str) -> str:
    """Of `task` or `always`."""
    if lift == "task":
        unlimited = " Their number and total have no limit." if card["payment"] else ""
        more = f"{_for_task(card)} until this task ends, without asking you.{unlimited}"
    elif card["kind"] == "errand":
        more = (
            f"{_errands(card)}, by this agent in any task, without asking you. "
            "Other agents and phones still ask."
        )
    else:
        payments = f"payments{_in_app(card)} within these limits"
        covered = payments if card["payment"] else _ruled(card)
        more = f"{covered}, by any agent in any task, without asking you."
    return f"This allows the step above, and {more}"


def summary(card: Values, grant: Values) -> list[str]:
    """What an Allow from this console still covers, whatever became of its step."""
    if scope := grant["scope"]:
        return [f"Access: {SCOPES[scope][0] if scope in SCOPES else f'only {foreign(scope)}'}"]
    lift, lines = grant["lift"], []
    if grant["asked"] != lift:
        extent = "for this task only" if lift == "task" else "for this one step only"
        lines.append(f"Pinky could not keep that answer. It holds {extent}.")
    if lift == "task":
        lines.append(f"Allowed for this task: {_for_task(card)}.")
    elif lift == "always" and card["kind"] == "errand":
        lines.append(f"Always allowed for this agent: {_errands(card)}.")
    elif lift == "always":
        limited = ", within your limits" if card["payment"] else ""
        lines.append(f"Always allowed: {foreign(card['rule'])}{_in_app(card)}{limited}.")
    return lines


def chosen_scope(choice: str, apps: str) -> str:
    if not choice:
        raise PinkyError("Choose what it may do.")
    if choice != "apps":
        return choice
    names = [name for each in re.split("[,，、]", apps) if (name := each.strip())]
    if not names:
        raise PinkyError("Name at least one app.")
    # The gateway would read this word as the widest scope, not as an app's name.
    if any("".join(filter(str.isalpha, name)).casefold() == "everything" for name in names):
        raise PinkyError("That names no app. Give the app's id, or choose Everything above.")
    return ",".join(names)


def _in_app(card: Values) -> str:
    return f" in {foreign(card['app'])}" if card["app"] else ""


def _ruled(card: Values) -> str:
    rules = " and ".join(f"“{foreign(rule)}”" for rule in (card["rule"], *card["along"]))
    return f"further steps under {rules}{_in_app(card)}"


def _errands(card: Values) -> str:
    if covered := _ERRANDS.get(card["rule"]):
        return covered.format(app=foreign(card["app"]), phone=foreign(card["device_name"]))
    return f"further requests of this kind {place(card)}"


def _for_task(card: Values) -> str:
    if card["kind"] == "errand":
        return _errands(card)
    if card["payment"]:
        return f"further payments of up to {foreign(card['amount'])} each{_in_app(card)}"
    return _ruled(card)
