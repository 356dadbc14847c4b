"""The console's words for states. They are the web page's."""

from pinky.client.person.desk import State, Values
from pinky_console.kit import Tone, foreign, one_line

WATCHING = "You are a watcher, so someone else has to answer."
GOES_ON = "Agents wait until it is put down."
GRANTS_NOTHING = (
    "Your answer allows nothing by itself. Steps that your rules ask about will still ask."
)


def phone_state(state: State, phone: Values) -> tuple[str, Tone]:
    if not state.is_linked or state.status is None:
        return "Unknown", "calm"
    asks = any(each["device"] == phone["id"] for each in state.status["waiting"])
    taker = phone["taken_over_by"]
    cases: list[tuple[object, str, Tone]] = [
        (phone["state"] == "disconnected", "Connection paused", "calm"),
        (phone["state"] == "needs_setup", "Needs setup", "warn"),
        (phone["state"] != "ready", "Offline", "calm"),
        (phone["yielded"], "In use", "calm"),
        (taker, "You're in control" if state.is_me(taker) else "Taken over", "warn"),
        (asks or phone["handed_over"], "Needs you", "warn"),
        (phone["locked"], "Locked", "warn"),
        (phone["paused"], "Paused", "warn"),
        (phone["task"], "Working", "accent"),
    ]
    return next(((words, tone) for holds, words, tone in cases if holds), ("Ready", "good"))


def phone_advice(phone: Values) -> str:
    """The gateway words its advice on a paused connection for an agent."""
    if phone["state"] == "disconnected":
        return "Pinky leaves this phone alone until you connect it again."
    return one_line(phone["advice"])


def time_left(seconds: int) -> str:
    if seconds <= 0:
        return "Time is up"
    minutes = seconds // 60
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min left"
    return f"{minutes}:{seconds % 60:02} left"


def place(card: Values) -> str:
    word = "for" if card["kind"] == "errand" else "in"
    app = f"{word} {foreign(card['app'])} " if card["app"] else ""
    return f"{app}on {foreign(card['device_name'])}"
