"""The tool that the live screen polls. An agent can call it too, and learns nothing new by it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from twisted.internet.defer import CancelledError
from twisted.python.failure import Failure

from pinky.gateway.onlooker import Onlooker
from pinky.gateway.signals import result_of
from pinky.gateway.tools.arguments import read_arguments
from pinky.gateway.tools.definitions import Definition
from pinky.gateway.tools.starting import HAS_THE_PHONE
from pinky.history.own import OwnHistory
from pinky.model.agents import Agent, Newcomer
from pinky.model.errors import Refusal, Status
from pinky.model.phones import ImageFormat
from pinky.model.results import Result
from pinky.screen import quote

TASK_KEY = "pinky/task"  # In the `_meta` of phone_connect's result, which a host hands the page.

_ID = {"type": "string", "minLength": 0, "maxLength": 100}
VIEW = Definition(
    name="phone_view",
    description="For the live screen only.",
    schema={"type": "object", "properties": {"task": _ID, "seen": _ID}, "required": ["task"]},
    read_only=True,
)

Image = tuple[bytes, ImageFormat]


def task_begun(
    onlooker: Onlooker, agent_id: str, arguments: Mapping[str, Any], result: Result
) -> str | None:
    """The id of the task that this call of phone_connect began or continued."""
    began = result.status in (Status.SETTLED, Status.DEVICE_LOCKED, Status.USER_TOOK_OVER)
    if not (began or f"\n{HAS_THE_PHONE} " in result.detail):  # Its app may have failed to open.
        return None
    given = str(arguments.get("handle") or "").strip()
    same = [each for each in onlooker.tasks(agent_id) if each[1] == str(arguments.get("task"))]
    issued = [task_id for task_id, _, handle in same if handle and handle in result.detail]
    continued = [task_id for task_id, _, handle in same if handle == given]
    return next(iter(issued + continued), None)


async def view(
    onlooker: Onlooker, history: OwnHistory, agent: Agent | Newcomer, given: Mapping[str, Any]
) -> tuple[Result, Image | None]:
    """The result's detail is one JSON object. The image is left out if the caller has `seen` it."""
    try:
        arguments = read_arguments(VIEW.schema, given)
        if isinstance(agent, Newcomer):
            raise _unknown(arguments["task"])
        state, image = await _state(onlooker, history, agent, arguments["task"])
    except CancelledError:
        raise
    except Exception:
        return result_of(Failure()), None
    if image:
        state["frame"] = hashlib.sha256(image[0]).hexdigest()[:16]
    fresh = state.get("frame") != arguments.get("seen")
    return Result(Status.SETTLED, json.dumps(state)), image if fresh else None


async def _state(
    onlooker: Onlooker, history: OwnHistory, agent: Agent, task_id: str
) -> tuple[dict[str, str], Image | None]:
    if glance := await onlooker.glance(agent, task_id, history):
        frame = glance.frame
        state = {
            "phase": glance.phase,
            "task": glance.task,
            "phone": glance.phone,
            "rule": glance.rule,
            "withheld": frame.withheld if frame else "",
        }
        image = (frame.image, frame.format) if frame and frame.image else None
        return {key: value for key, value in state.items() if value}, image
    if (task := await history.task(task_id)) is None:
        raise _unknown(task_id)
    ended = {"task": task["task"], "phone": task["device_name"], "outcome": task["outcome"]}
    return {"phase": "ended", **ended}, None


def _unknown(task_id: str) -> Refusal:
    return Refusal(
        Status.NOT_FOUND, f"This agent has no task {quote(task_id)}. Use phone_observe instead."
    )
