"""Several calls in one. Each is a step of its own, and a held batch resumes at its step."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from pinky.gateway.steps.pipeline import Pipeline
from pinky.gateway.tools import actions, definitions, waiting
from pinky.gateway.tools.arguments import invalid, read_arguments
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.runners import RUNNERS, SCRIPTS
from pinky.gateway.tools.sequences.series import Keeper, Leg, Series
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result
from pinky.screen import quote

_PREFIX = "phone_"
_TOOLS = (*SCRIPTS, definitions.WAIT_FOR.name)
_THE_BATCHS_OWN = ("device", "handle", "approval_id")


class _Batch(Series):
    def __init__(self, calling: Calling, steps: Sequence[Leg]) -> None:
        super().__init__(calling.lease, calling.call.binding, iter(steps))
        self.steps = steps


class Batches:
    def __init__(self, pipeline: Pipeline) -> None:
        self._keeper: Keeper[_Batch] = Keeper(pipeline, "batch", twins=True)

    async def run(self, calling: Calling) -> Result:
        steps = [] if calling.call.approval_id else _steps(calling.arguments["steps"])
        batch = self._keeper.find(calling) or _Batch(calling, steps)
        return _report(batch, await self._keeper.advance(batch, calling))


def _steps(given: Sequence[dict[str, Any]]) -> list[Leg]:
    if not given:
        raise invalid("steps is empty.")
    return [_step(*each) for each in enumerate(given, 1)]


def _step(number: int, given: dict[str, Any]) -> Leg:
    """All are checked before the first is taken."""
    rest = dict(given)
    name = str(rest.pop("tool", "")).strip().casefold()
    tool = _PREFIX + name.removeprefix(_PREFIX)
    if isinstance(rest.get("arguments"), dict):
        rest |= rest.pop("arguments")
    try:
        if tool not in _TOOLS:
            known = ", ".join(each.removeprefix(_PREFIX) for each in _TOOLS)
            raise invalid(f"tool must be one of {known}, not {quote(name[:50])}.")
        arguments = read_arguments(definitions.ALL[tool].schema, rest)
        if misplaced := [each for each in _THE_BATCHS_OWN if each in arguments]:
            raise invalid(f"Give {misplaced[0]} to the batch, and not to a step.")
        if tool in SCRIPTS:
            SCRIPTS[tool](actions.without_placeholders(arguments))
        else:
            waiting.check(arguments)
    except Refusal as refusal:
        raise invalid(f"Step {number}: {refusal} No step was taken.") from None
    return Leg(tool, arguments, RUNNERS[tool], sends=tool in SCRIPTS)


def _report(batch: _Batch, held: Result | None) -> Result:
    done, count = len(batch.results), len(batch.steps)
    lines = [
        f"step {number} {batch.steps[number - 1].tool}: {result.text}"
        for number, result in enumerate(batch.results, 1)
    ]
    if held:
        advice = (
            f"Step {done + 1} of {count} is not over. Repeat this phone_batch call with the same "
            "steps and this approval_id; no earlier step runs again."
        )
        first = held.detail.partition("\n")[0]
        return evolve(held, detail="\n".join([first, advice, *lines]))
    status = batch.results[-1].status
    whole = f"all {count} steps" if count > 1 else "its one step"
    first = whole if status is Status.SETTLED else f"at step {done} of {count}"
    if status is Status.APPROVAL_PENDING:
        first += (
            " · The approval_id below is another call's, and does not resume this batch. Finish "
            f"that call, then send a new batch from step {done} on."
        )
    return Result(status, "\n".join([first, *lines]))
