"""What waits for the person, in words that are safe on a lock screen."""

from collections.abc import Collection

from attrs import evolve, frozen

from pinky.client.person.desk import Connection, State, Values
from pinky_console.home.needs import waits
from pinky_console.home.verdicts import verdict
from pinky_console.kit import one_line

_LONGEST_NAME = 40
_OF_KIND = {
    "question": "An agent has a question",
    "agent": "A new agent asks to use your phones",
}


@frozen
class Need:
    id: str
    device: str | None
    words: str  # Fixed ones and the phone's name: nothing from an agent or a screen.


def needs_of(state: State) -> list[Need]:
    """The oldest card first. A locked console knows this much too."""
    if state.status is None or not (state.is_linked and state.may("answer")):
        return []

    def need(id: str, device: str | None, words: str) -> Need:
        phone = state.phone(device)
        return Need(id, device, f"{name_of(phone)}: {words}" if phone else words)

    cards = [
        need(it["id"], it["device"], _OF_KIND.get(it["kind"], "A step waits for your approval"))
        for it in state.status["waiting"]
    ]
    waiting = waits(evolve(state, connection=Connection.OPEN))
    return cards + [need(id, phone["id"], _wait(phone)) for id, phone in waiting.items()]


def mishaps(state: State, allowed: Collection[str]) -> list[Need]:
    """Those of these that did not go as allowed. With no phone, they offer nothing to do."""
    ends = ((each.id, verdict(each)) for each in state.outcomes if each.id in allowed)
    return [Need(id, None, end.title) for id, end in ends if end.tone == "warn"]


def summary(need: Need, others: int) -> str:
    return f"{need.words}." + (f" {others} more waiting." if others else "")


def name_of(phone: Values) -> str:
    return shortened(phone["name"], _LONGEST_NAME)


def shortened(text: str, most: int) -> str:
    """One line that any system can encode."""
    line = one_line(text).encode(errors="replace").decode()
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def _wait(phone: Values) -> str:
    if phone["state"] != "ready":
        return "A task waits for the phone to connect"
    return "A task waits for it to be unlocked" if phone["locked"] else "A task waits for you"
