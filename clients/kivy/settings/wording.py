"""The protocol's values in plain words. Those that the web page has too are its own."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from pinky.client.person.desk import Values
from pinky.model.agents import app_list
from pinky_console.kit.words import foreign

ROLES = {
    "watcher": ("Watcher", "Sees cards, screens and history, and changes nothing."),
    "approver": ("Approver", "Allows, denies, stops and takes over."),
    "owner": (
        "Owner",
        "Approves and sets up phones. With all phones, also rules, agents and people.",
    ),
}
SCOPES = {
    "watch-only": ("Watch-only", "It sees the screen and touches nothing."),
    "read-only": ("Read-only", "It browses and changes nothing."),
    "everything": ("Everything", "It acts in every app that is not blocked."),
}
MODES = {
    "normal": ("Normal", "Agents do whatever the rules allow."),
    "read-only": ("Read-only", "Agents look, scroll and search, and change nothing."),
    "watch-only": ("Watch-only", "Agents see the screen and touch nothing."),
}
PRESETS = {
    "payments": (
        "Before payments",
        "Recommended. Security settings and unreadable screens ask too.",
    ),
    "messages": (
        "Before payments, messages and deletions",
        "Also calls, installs, links, account settings and anything that confirms.",
    ),
    "everything": ("Before every action", "What is always allowed asks again meanwhile."),
}
DECISIONS = {"deny": "Block", "ask": "Ask", "allow": "Allow"}
CATEGORIES = {
    "finance": "Finance",
    "passwords": "Password managers",
    "messaging": "Messaging",
    "store": "App stores",
    "dialer": "Dialers",
    "settings": "Settings",
}
ACTIONS = {
    "payment": "Paying",
    "commit": "Confirming",
    "send_message": "Sending a message",
    "call": "Calling",
    "install_app": "Installing",
    "open_url": "Opening a link",
    "type": "Typing",
    "toggle": "Flipping a switch",
    "account_setting": "Changing an account",
    "security_setting": "Changing security settings",
    "credential": "Entering a password",
    "unreadable": "Touching the unreadable",
}


def either(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} or {last}" if most else last


def actions(values: Sequence[str]) -> str:
    return either(ACTIONS.get(each, each).lower() for each in values).capitalize()


def matched(match: Values) -> str:
    """As in: Paying in com.dinely.app, on “Tip”."""
    words = actions(match["action"]) if "action" in match else "Anything"
    if "app" in match:
        words += f" in {either(map(foreign, match['app']))}"
    if "category" in match:
        kinds = either(CATEGORIES.get(each, each) for each in match["category"])
        words += f", if it is in {kinds}" if "app" in match else f" in the category {kinds}"
    if "words" in match:
        words += f"{',' * (len(match) > 1)} on {either(map(quoted, match['words']))}"
    return words


def quoted(text: str) -> str:
    return f"“{foreign(text)}”"


def scope(text: str | None) -> str:
    if text is None:
        return "Not approved yet"
    return SCOPES[text][0] if text in SCOPES else f"Only {foreign(', '.join(app_list(text)))}"


def phones(ids: Sequence[str] | None, names: Mapping[str, str]) -> str:
    if ids is None:
        return "All phones"
    return ", ".join(foreign(names.get(each, each)) for each in ids) or "No phone"


def standing(person: Values, names: Mapping[str, str]) -> str:
    role = ROLES.get(person["role"], (person["role"],))[0]
    return f"{role} · {phones(person['phones'], names)}"


def rate(limit: Values) -> str:
    counted = actions(limit["action"]) if "action" in limit else "Any input"
    return f"{counted}: at most {limit['most']:,} per {limit['per']}"


def spending(budget: Values) -> str:
    """With the currency, and any decimal comma, as the limit has them."""
    daily, spent = budget["daily"], budget["spent"]
    if re.search(r",\d\d?(?!\d)(?!,)", daily):
        spent = spent.replace(".", ",")
    spent = re.sub(r"\d(?:[\d.,'\s]*\d)?", spent, daily, count=1)
    return f"{foreign(spent)} of {foreign(daily)} spent in the last 24 hours"


def day(seconds: float) -> str:
    date = datetime.fromtimestamp(seconds).astimezone()
    return f"{date.day} {date:%b %Y}"
