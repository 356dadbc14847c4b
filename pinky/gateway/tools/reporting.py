"""Ending a task with a report of it, whose recording a person has to allow."""

from collections.abc import Awaitable

from attrs import evolve

from pinky.gateway.recording.screenings import REPORTS, SCREENING_SECONDS
from pinky.gateway.steps.step import Step
from pinky.gateway.tools import tasks
from pinky.gateway.tools.calling import Calling
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result

_SHARING = Errand(
    purpose=Purpose.RECORDING,
    action="Get the recording of this task",
    details=(
        "Nothing in a recording is covered. It can show one-time codes, and notifications of apps "
        "outside this agent's scope. Without it, the report has only what the agent has seen."
    ),
)
# With these the agent has to call again, so the task goes on.
_UNFINISHED = (Status.APPROVAL_PENDING, Status.INVALID_ARGUMENTS, Status.NOT_FOUND)


async def release(calling: Calling) -> Result:
    def end() -> Awaitable[Result]:
        return tasks.release(calling.parts, calling.agent, calling.arguments)

    if "report" not in calling.arguments:
        return await end()
    try:
        task_id = calling.lease.record.id
    except Refusal:  # It may only be in a queue.
        return await end()
    path = f"{REPORTS}{task_id}.html"
    lines = [
        f"report: {path} · Save it with `pinky phone download {path} FILE`, or GET "
        "/files?path= with that path, beside /mcp with the same credential."
    ]
    if calling.arguments["report"] == "video":
        asked = await _ask(calling, task_id)
        if asked.status in _UNFINISHED:
            return asked
        lines.append(_about_the_recording(asked, calling.parts.screenings.reach(task_id) > 0))
    if calling.lease.record.id != task_id:
        raise Refusal(Status.CANCELLED, "That task has ended, and another has begun since.")
    ended = await end()
    return evolve(ended, detail="\n".join([ended.detail, *lines]))


async def _ask(calling: Calling, task_id: str) -> Result:
    parts, now = calling.parts, calling.parts.clock.seconds()

    async def script(step: Step) -> None:
        async def allow(_: object) -> None:
            parts.screenings.allow(step.lease.record.id, now)

        await step.run_errand(_SHARING, allow)
        step.conclude("The report may hold the recording.")

    try:
        if "approval_id" not in calling.arguments and not await parts.history.is_recorded(task_id):
            return Result(Status.UNSUPPORTED, "This task was not recorded.")
        return await calling.act(script, looks=False)
    except Refusal as refusal:
        return Result.of(refusal)


def _about_the_recording(asked: Result, allowed: bool) -> str:
    if allowed:
        return f"recording: in the first download, within {SCREENING_SECONDS // 60} minutes."
    why = "That approval was for another task." if asked.status is Status.SETTLED else asked.detail
    return f"recording: left out · {why}"
