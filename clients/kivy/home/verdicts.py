"""What became of an approval, in the web page's words."""

from typing import NamedTuple

from pinky.client.person.desk import Outcome
from pinky_console.kit import Tone


class Verdict(NamedTuple):
    title: str
    detail: str
    tone: Tone = "calm"
    icon: str = "clock_outline"


def _done(title: str, detail: str) -> Verdict:
    return Verdict(title, detail, "good", "check")


def _refused(title: str, detail: str) -> Verdict:
    return Verdict(title, detail, "calm", "close")


def _warning(title: str, detail: str) -> Verdict:
    return Verdict(title, detail, "warn", "alert_outline")


def _unknown(doubt: str) -> Verdict:
    return _warning("Outcome unknown", f"The connection was lost, so {doubt}.")


_NOBODY = "Nobody answered, which counts as no."
_GIVEN_UP = "The task was stopped, paused, taken over or given up."
_UNCONFIRMED = "The phone did not confirm it. Look at the phone before you allow it again."
_LET_IN = _done("Agent let in", "Your rules apply to all that it does.")

# By state. One that expired after it was allowed is `unclaimed`.
_STEP = {
    "allowed": Verdict("Allowed", "Not sent yet. Pinky checks the screen first."),
    "spent": Verdict("Allowed", "Pinky is sending it to the phone."),
    "sent": _done("Allowed and sent", "Pinky passed this step to the phone."),
    "not_sent": _warning(
        "Allowed, but not sent", "The phone refused the input or could not be reached."
    ),
    "uncertain": _warning("Allowed, and may have been sent", _UNCONFIRMED),
    "denied": _refused("Denied", "The step was not sent."),
    "stale": _warning("Not sent: the screen changed", "The agent has to ask again."),
    "expired": Verdict("Not sent: time ran out", _NOBODY),
    "unclaimed": _warning(
        "Not sent: time ran out", "It was allowed, but the agent did not come back for it."
    ),
    "withdrawn": _refused("Not sent: withdrawn", _GIVEN_UP),
    "unknown": _unknown("the step may have been sent. Look at the phone, or under Activity"),
}
_KINDS = {
    "errand": {
        **_STEP,
        "allowed": Verdict("Allowed", "Not started yet."),
        "spent": Verdict("Allowed", "Pinky is doing it now."),
        "sent": _done("Allowed and done", "Pinky did this on the phone."),
        "not_sent": _warning("Allowed, but not done", "The phone refused or could not be reached."),
        "uncertain": _warning("Allowed, and may have been done", _UNCONFIRMED),
    },
    "question": {
        "allowed": Verdict("Answered yes", "The agent has not heard it yet."),
        "spent": _done("Answered yes", "That allows nothing by itself."),
        "denied": _refused("Answered no", "Pinky passes that on to the agent."),
        "expired": Verdict("Time ran out", _NOBODY),
        "unclaimed": _warning(
            "Not heard: time ran out", "The agent did not come back for the yes."
        ),
        "withdrawn": _refused("Question withdrawn", _GIVEN_UP),
        "unknown": _unknown("the agent may have your answer. Look under Activity"),
    },
    "agent": {
        "allowed": _LET_IN,
        "spent": _LET_IN,
        "denied": _refused("Denied", "The agent was not let in."),
        "expired": Verdict("Not let in: time ran out", _NOBODY),
        "withdrawn": _refused("Not let in: withdrawn", "The agent was stopped or removed."),
        "unknown": _unknown("the agent may have been let in. Look under Settings, at Agents"),
    },
}


def verdict(outcome: Outcome) -> Verdict:
    words = _KINDS.get(outcome["kind"], _STEP)
    if outcome.state == "expired" and outcome.decided_by and "unclaimed" in words:
        return words["unclaimed"]
    return words.get(outcome.state, words["unknown"])
