"""What Details unfolds in a task's card: its tool calls, and what its agent sees."""

import json

from pinky.client.person.desk import State, Values
from pinky_console.activity.following import Following
from pinky_console.console import Console
from pinky_console.developer.calls import tool_call
from pinky_console.developer.inspector import open_inspector
from pinky_console.developer.sight import screen_text
from pinky_console.kit import Button, Child, Column, Label, Live, Segmented, View

_LATEST_CALLS = 10


def task_details(console: Console, device: str) -> View:
    def task_of(state: State) -> str | None:
        phone = state.phone(device)
        return phone["task"]["id"] if state.is_open and phone and phone["task"] else None

    def build(task: str | None) -> Child:
        if task is None:
            return None

        def show(tab: str) -> None:
            body.show(_calls(console, task) if tab == "calls" else _sight(console, device))

        body = Column(_calls(console, task))
        tabs = Segmented({"calls": "Tool calls", "sight": "What the agent sees"}, "calls", show)
        inspect = Button(
            "Inspect elements",
            lambda: open_inspector(console, device),
            icon="crosshairs",
            small=True,
            hug=False,
        )
        return [inspect, tabs, body]

    return Live(console, task_of, build)


def _calls(console: Console, task: str) -> View:
    calls = Column(gap=4)

    def build(export: Values) -> Child:
        steps, total = export["steps"], export["step_count"]
        # Screenshots come later, and must not fold a call that was unfolded.
        calls.sync(
            reversed(steps),
            lambda step: json.dumps({**step, "screenshots": None}),
            lambda step: tool_call(step, running=True),
        )
        everything = Button(
            f"All {total:,} in Activity",
            lambda: console.go("activity", task=task),
            "link",
            small=True,
        )
        if not steps:
            return Label("No action yet. Looking at the screen is not kept.", "small", "muted")
        return [calls, total > len(steps) and everything]

    return Following(
        console.desk,
        lambda: console.desk.call("history.export", id=task, limit=_LATEST_CALLS),
        build,
        concerns=lambda news: news["task"] == task,
    )


def _sight(console: Console, device: str) -> View:
    async def fetch() -> Values:
        seen = await console.desk.call("inspect.screen", device=device)
        return {name: seen[name] for name in ("text", "agent", "task_refs")}

    def concerns(news: Values) -> bool:
        return news["device"] == device and news["step"]["ended_at"] is not None

    return Following(console.desk, fetch, screen_text, concerns=concerns)
