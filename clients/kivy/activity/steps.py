"""Steps, approvals and outcomes in plain words, ready to show."""

import re

from attrs import frozen

from pinky.client.person.desk import Values
from pinky.model import activity
from pinky_console.kit import Tone, foreign, keystrokes

_ICONS = {"alert": "alert_outline", "cross": "close", "clock": "clock_outline"}


@frozen
class Words:
    label: str
    tone: Tone
    icon: str
    detail: str = ""


@frozen(kw_only=True)
class StepWords:
    """Each text is one line that is safe to show, or empty."""

    title: str
    status: str  # Empty for a step that went as planned.
    tone: Tone
    icon: str
    typed: str
    intent: str
    place: str  # In the flow that it is a step of.
    mismatch: str  # Why that flow ended here.
    second_line: str  # Its approval, the standing answer that it ran on, or else its intent.


def step_words(step: Values, running: bool = True) -> StepWords:
    """`running` is whether its task is."""
    typed = step["arguments"].get("text")
    status = _shown(activity.status_words(step, running))
    answer = step["approvals"] and approval_words(step["approvals"][-1]).label
    place, said = _in_flow(step)
    standing, intent = (each and foreign(each) for each in (step["standing"], said))
    return StepWords(
        title=foreign(activity.step_title(step)),
        status=status.label,
        tone=status.tone,
        icon=status.icon,
        typed=keystrokes(typed) if typed and isinstance(typed, str) else "",
        intent=intent,
        place=place,
        mismatch=_mismatch(step) if place and step["status"] == "not_found" else "",
        second_line=answer or standing or intent,
    )


def approval_words(approval: Values) -> Words:
    """Who decided what; and as the detail, the rule that asked and the amount."""
    who = approval["decided_by"]
    about = " · ".join(foreign(approval[name]) for name in ("rule", "amount") if approval[name])
    return _shown(activity.answer_words(approval, foreign(who) if who else ""), about)


def outcome_words(task: Values) -> Words:
    return _shown(activity.outcome_words(task))


def _in_flow(step: Values) -> tuple[str, str]:
    """Its place, and the rest of its intent. Only a flow's steps have the flow as an argument."""
    flow = step["arguments"].get("flow")
    if isinstance(flow, str) and step["status"] != "invalid_arguments":
        pattern = rf"Flow “{re.escape(flow)}”, (step \d+ of \d+)(?:: (.*))?"
        if found := re.fullmatch(pattern, step["intent"], re.S):
            return f"Flow “{foreign(flow)}”, {found[1]}", found[2] or ""
    return "", step["intent"]


def _mismatch(step: Values) -> str:
    """The result's first line, after its status. The screen follows."""
    why = (step["result"] or "").partition("\n")[0].removeprefix("not_found").strip()
    return why and foreign(why)


def _shown(words: activity.Words, detail: str = "") -> Words:
    icon = _ICONS.get(words.symbol, words.symbol)
    return Words(words.label, words.tone, icon, detail or words.detail)
