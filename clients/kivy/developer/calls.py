"""A step as the tool call that it was."""

import json

from pinky.client.person.desk import Values
from pinky_console.activity.steps import step_words
from pinky_console.activity.times import duration, time_of
from pinky_console.developer.listing import code
from pinky_console.kit import (
    Column,
    Control,
    Icon,
    Label,
    View,
    copy_button,
    foreign,
)


def tool_call(step: Values, running: bool) -> View:
    """Its tool, status and time, which unfold to its arguments and result."""
    status = step["status"]
    if running and step["ended_at"] is None and status == "uncertain":
        status = "under way"
    when = time_of(step["started_at"], seconds=True)
    if step["ended_at"] is not None:
        took = max(0, step["ended_at"] - step["started_at"])
        when += f" · {took:.2f} s" if took < 10 else f" · {duration(took)}"

    def toggle() -> None:
        folded = len(call.children) == 1
        arrow.name = "chevron_down" if folded else "chevron_right"
        call.show(head, folded and _particulars(step))

    arrow = Icon("chevron_right", size=16)
    head = Control(
        arrow,
        Column(
            Label(foreign(step["tool"]), "code", lines=1),
            Label(when, "caption", "muted", lines=1),
            gap=0,
            grow=1,
        ),
        Label(status, "caption", step_words(step, running).tone, lines=1),
        on_press=toggle,
        gap=4,
        padding=(6, 5, 10, 5),
        radius=8,
    )
    call = Column(head, gap=0, fill="sunken", radius=8)
    return call


def _particulars(step: Values) -> View:
    arguments = json.dumps(step["arguments"], ensure_ascii=False)
    return Column(
        Label("Arguments", "caption", "muted"),
        code(arguments),
        step["result"] and [Label("Result", "caption", "muted"), code(step["result"])],
        copy_button(f"{step['tool']} {arguments}\n{step['status']}\n{step['result']}"),
        gap=4,
        padding=(10, 2, 10, 10),
    )
