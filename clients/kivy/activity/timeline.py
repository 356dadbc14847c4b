"""One step of a task: what it did, who allowed it, and its screenshots."""

from pinky.client.person.desk import Values
from pinky_console.activity.shots import Shots
from pinky_console.activity.steps import Words, approval_words, step_words
from pinky_console.activity.times import time_of
from pinky_console.developer.calls import tool_call
from pinky_console.kit import Action, Box, Column, Control, Icon, Label, Row, View, chip, foreign


def step_row(
    step: Values, shots: Shots, *, running: bool, developer: bool, seek: Action | None
) -> View:
    """`seek` shows it in the task's recording."""
    words = step_words(step, running)
    when = f"Step {step['number']:,} · {time_of(step['started_at'], seconds=True)}"
    speaker = "Intent" if words.place else "Agent"
    account = Column(
        Label(when, "caption", "muted"),
        Label(words.title, "strong", lines=4),
        words.typed and Label(f"Text: {words.typed}", "small", lines=4),
        words.place and Label(words.place, "small", "muted", lines=2),
        words.intent and Label(f"{speaker}: {words.intent}", "small", "muted", lines=3),
        words.status and Row(chip(words.status, words.tone), padding=(0, 4, 0, 0)),
        words.mismatch and Label(words.mismatch, "small", lines=6, padding=(0, 4, 0, 0)),
        gap=2,
    )
    standing = step["standing"] and Words(foreign(step["standing"]), "calm", "shield_check_outline")
    decisions = [_decision(approval_words(each), each["note"]) for each in step["approvals"]]
    story = Column(account, standing and _decision(standing), decisions, grow=1)
    parts = [
        Row(story, Row(shots.of(step), gap=2), gap=12, align="start"),
        developer and tool_call(step, running),
    ]
    look: Box = {"fill": "surface", "border": "line", "radius": 14, "padding": (16, 12, 13, 12)}
    return Control(Column(parts, grow=1), on_press=seek, **look) if seek else Column(parts, **look)


def _decision(words: Words, note: str = "") -> View:
    lines = Column(
        Label(words.label, "strong", lines=4),
        words.detail and Label(words.detail, "small", "muted", lines=2),
        note and Label(f"Note: {foreign(note)}", "small", "muted", lines=8),
        gap=1,
        grow=1,
    )
    icon = Icon(words.icon, words.tone)
    return Row(icon, lines, align="start", fill=f"{words.tone}_tint", radius=10, padding=(10, 8))
