"""Steps, approvals and outcomes in plain words, as the page also has them."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import frozen

from pinky.model.errands import Purpose

Values = Mapping[str, Any]  # As the protocol gives them.
Tone = Literal["accent", "good", "warn", "calm"]
Symbol = Literal["check", "alert", "cross", "clock", "stop"]

_OUTCOMES: dict[str, tuple[str, Tone, Symbol, str]] = {
    "running": ("Running", "accent", "clock", ""),
    "done": ("Agent says done", "good", "check", ""),  # Even if its payment was denied.
    "failed": ("Failed", "warn", "alert", ""),
    "cancelled": ("Given up", "calm", "cross", ""),
    "stopped": ("Stopped", "calm", "stop", ""),
    "replaced": ("Replaced", "calm", "cross", "The agent began another task on this phone."),
    "idle": ("Timed out", "calm", "clock", "The agent made no call for too long."),
    "disconnected": ("Phone lost", "warn", "alert", "The phone was gone for too long."),
    "interrupted": ("Interrupted", "warn", "alert", "The gateway stopped while it ran."),
}

# For a step that was turned down before Pinky looked at what it would touch.
_TOOLS = {
    "phone_app": "Manage an app",
    "phone_batch": "Several steps",
    "phone_device": "Change a setting",
    "phone_dismiss": "Close an overlay",
    "phone_files": "Work with files",
    "phone_fill": "Fill in a saved credential",
    "phone_handoff": "Ask for a hand",
    "phone_key": "Press a key",
    "phone_launch": "Open an app",
    "phone_logs": "Read an app's logs",
    "phone_pick": "Set a picker",
    "phone_request_approval": "Ask a question",
}

_STATUSES: dict[str, tuple[str, Tone]] = {
    "uncertain": ("May have happened", "warn"),
    "blocked_by_policy": ("Blocked by a rule", "warn"),
    "approval_denied": ("Not allowed", "warn"),
    "approval_pending": ("Never answered", "calm"),
    "stale": ("The screen had changed", "calm"),
    "user_took_over": ("Taken over", "calm"),
    "device_locked": ("The phone was locked", "warn"),
    "device_needs_setup": ("The phone needed setup", "warn"),
    "device_offline": ("The phone was offline", "warn"),
    "device_paused": ("The connection was paused", "calm"),
    "device_busy": ("The phone was busy", "warn"),
    "lease_held": ("Another task had the phone", "calm"),
    "scope_denied": ("Outside the agent's scope", "warn"),
    "unsupported": ("Not possible", "calm"),
    "screen_unreadable": ("The screen was unreadable", "warn"),
    "invalid_arguments": ("The agent's call was wrong", "calm"),
    "internal_error": ("Pinky hit an error", "warn"),
}

_ALLOWED = {"once": "Allowed once", "task": "Allowed for this task", "always": "Always allowed"}


@frozen
class Words:
    label: str
    tone: Tone
    symbol: Symbol
    detail: str = ""


def outcome_words(task: Values) -> Words:
    outcome = task["outcome"]
    if outcome == "done" and task.get("started_by") == "person":
        return Words("Ran to its end", "good", "check")
    return Words(*_OUTCOMES.get(outcome, (spelled(outcome), "calm", "clock", "")))


def is_agents_summary(task: Values) -> bool:
    """Pinky's own words stand in that of a task that no agent ended."""
    return task["outcome"] in ("done", "failed", "cancelled") and task.get("started_by") != "person"


def step_title(step: Values) -> str:
    tool = step["tool"]
    return str(step["description"] or _TOOLS.get(tool) or spelled(tool.removeprefix("phone_")))


def status_words(step: Values, running: bool) -> Words:
    """No label for a step that went as planned. `running` is whether its task is."""
    status = step["status"]
    if running and step["ended_at"] is None:
        label = "Waiting for an answer" if status == "approval_pending" else "Under way"
        return Words(label, "accent", "clock")
    if status == "settled":
        return Words("", "good", "check")
    label, tone = _STATUSES.get(status, (spelled(status), "calm"))
    return Words(label, tone, "alert" if tone == "warn" else "cross")


def answer_words(approval: Values, who: str) -> Words:
    """`who` is the name of whoever decided, made safe to show, or empty."""
    question, by = approval["rule"] == Purpose.QUESTION, f" by {who}" if who else ""
    yes = ("Answered yes" if question else _ALLOWED.get(approval["lift"], "Allowed")) + by
    match approval["state"]:
        case "allowed" | "spent":
            return Words(yes, "good", "check")
        case "denied":
            return Words(("Answered no" if question else "Denied") + by, "calm", "cross")
        case "stale":
            return Words(f"{yes}, but the screen changed, so it was not sent", "warn", "alert")
        case "expired" if who:
            return Words(f"{yes}, but the agent did not come back for it", "warn", "alert")
        case "expired":
            return Words("Nobody answered in time", "calm", "clock")
        case "open":
            return Words("Asked", "calm", "clock")
    return Words("Asked, and then withdrawn", "calm", "clock")


def spelled(name: str) -> str:
    """For a name that needs no wording, or that a newer gateway made up."""
    return name.replace("_", " ").capitalize()


def duration(seconds: float) -> str:
    if (whole := max(1, round(seconds))) < 60:
        return f"{whole} s"
    hours, minutes = divmod(round(whole / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
