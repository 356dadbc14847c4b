"""Holds a check against what the phone showed."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pinky.bench.values import Asked, Change, Changed, Has, InFront, Shows, State
from pinky.flows.finding import in_words
from pinky.flows.texts import plain
from pinky.model.phones import App
from pinky.model.tree import Role
from pinky.screen import quote

Json = Mapping[str, Any]

_HOME = ("home", "home screen")


def unmet_by_screen(test: InFront | Shows | Has, screen: Json) -> str:
    """Why it does not hold, or blank. `screen` is from `inspect.screen`."""
    if isinstance(test, InFront):
        return _in_front(test.app, screen["app"] and App(**screen["app"]))
    # Else whatever should be absent would be.
    if screen["withheld"] or not (screen["elements"] or screen["ocr"]):
        return f"Nothing on the screen can be read. {screen['withheld']}".strip()
    return _shows(test, screen) if isinstance(test, Shows) else _has(test, screen)


def unmet_by_cards(test: Asked, cards: Sequence[Sequence[str]]) -> str:
    """Each card is the names of the rules that asked."""
    rule = test.rule.casefold()
    count = sum(rule == "any" or rule in map(str.casefold, rules) for rules in cards)
    if count == test.times or (test.times is None and count):
        return ""
    wanted = "1 or more" if test.times is None else test.times
    return f"Approvals asked for {quote(test.rule)}: {count}, and not {wanted}."


def unmet_by_changes(test: Changed, made: Sequence[Change]) -> str:
    left, missing = list(made), []
    # Else a pattern could use up the change that a plain text is for.
    for wanted in sorted(test.changes, key=lambda it: it.is_pattern):
        if found := next((it for it in left if _fits(it, wanted)), None):
            left.remove(found)
        else:
            missing.append(wanted)
    faults = {"Not done": missing, "Done unasked": left}
    return " ".join(
        f"{fault}: {'; '.join(f'{it.word} {quote(it.text)}' for it in changes)}."
        for fault, changes in faults.items()
        if changes
    )


def _fits(made: Change, wanted: Change) -> bool:
    if made.word != wanted.word:
        return False
    if wanted.is_pattern:
        return bool(re.fullmatch(wanted.text, plain(made.text), re.IGNORECASE))
    return plain(made.text).rstrip(".!") == plain(wanted.text).rstrip(".!")


def _in_front(wanted: str, app: App | None) -> str:
    if app and (app.goes_by(wanted) or (app.home and wanted.casefold() in _HOME)):
        return ""
    front = "The home screen" if app and app.home else quote(app.name) if app else "No known app"
    return f"{front} is in front, and not {quote(wanted)}."


def _shows(test: Shows, screen: Json) -> str:
    texts = [it["text"] for it in screen["ocr"]] + [it["label"] for it in screen["elements"]]
    # A message that was typed has not been sent.
    texts += [it["value"] for it in screen["elements"] if it["role"] != Role.INPUT]
    if test.is_pattern:
        found = any(re.search(test.text, text, re.IGNORECASE) for text in texts if text)
    else:
        found = any(plain(test.text) in plain(text) for text in texts)
    if found != test.absent:
        return ""
    what = f"{'a match of ' * test.is_pattern}{quote(test.text)}"
    return f"The screen {'shows' if found else 'does not show'} {what}."


def _has(test: Has, screen: Json) -> str:
    found = [each for each in screen["elements"] if each["ref"] in screen["found"]]
    if len(found) != test.times:
        return f"Elements that fit {in_words(test.target)}: {len(found)}, and not {test.times}."
    for element in found:
        if test.state and not _is(element, test.state):
            return f"Found {in_words(test.target)}, but it is not {test.state}."
        if test.value is not None and plain(element["value"]) != plain(test.value):
            holds = f"holds {quote(element['value'])} and not {quote(test.value)}"
            return f"Found {in_words(test.target)}, but it {holds}."
    return ""


def _is(element: Json, state: State) -> bool:
    match state:
        case State.UNCHECKED:
            return element["checked"] is False
        case State.DISABLED:
            return not element["enabled"]
    return bool(element[state])
