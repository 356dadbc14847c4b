"""A flow as clients show it."""

from typing import Any

from attrs import asdict

from pinky.flows.values import Flow
from pinky.flows.writing import step_in_words


def summary(flow: Flow | None) -> dict[str, Any]:
    """A broken flow has the same keys, with nothing in them."""
    flow = flow or Flow(steps=())
    return {
        "task": flow.task,
        "parameters": [asdict(each) for each in flow.parameters],
        "step_count": len(flow.steps),
    }


def listed_steps(flow: Flow | None) -> list[dict[str, Any]]:
    return [
        {"line": step.line, "app": step.app or None, "text": step_in_words(step)}
        for step in (flow.steps if flow else ())
    ]
