"""`phone_flow`: lists the flows that an agent may use, and replays one."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from attrs import evolve, field, frozen

from pinky.flows import values
from pinky.flows.parameters import PLACE, BadValues
from pinky.flows.saved import without_suffix
from pinky.flows.values import Flow, Parameter
from pinky.gateway.steps.pipeline import Pipeline
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.sequences.flow_steps import deed_of
from pinky.gateway.tools.sequences.replay import Replay, with_values
from pinky.gateway.tools.sequences.series import Keeper
from pinky.model.errors import Refusal, Status
from pinky.model.phones import App
from pinky.model.results import Result
from pinky.screen import quote
from pinky.screen.quoting import quote_start

_LONGEST_DEFAULT = 100
# There is no going on after these.
_FINAL = (
    Status.SETTLED,
    Status.STOPPED,
    Status.APPROVAL_DENIED,
    Status.BLOCKED_BY_POLICY,
    Status.SCOPE_DENIED,
)
_REPEATED = (
    "This same call has just ended, so no step was taken again. To run the whole flow once more, "
    "give from_step: 1. Before, the"
)


@frozen
class _Ended:
    binding: str
    flow: Flow
    steps_taken: int  # By its task.
    how: str = field(default="", eq=False)


class FlowTool:
    def __init__(self, pipeline: Pipeline) -> None:
        self._keeper: Keeper[Replay] = Keeper(pipeline, "flow", twins=False)
        # The flows that a task has begun, by name and as they were then.
        self._begun: WeakKeyDictionary[Lease, dict[str, Flow]] = WeakKeyDictionary()
        self._ended: WeakKeyDictionary[Lease, _Ended] = WeakKeyDictionary()

    async def run(self, calling: Calling) -> Result:
        if "name" not in calling.arguments:
            return await calling.in_time(_listing(calling))
        replay = self._keeper.find(calling)
        if replay is None:
            lease = calling.lease
            usable, apps = await calling.in_time(_usable(calling, lease))
            # An equal call may have begun it meanwhile.
            replay = self._keeper.find(calling) or self._begin(calling, lease, usable, apps)
        try:
            result = _report(replay, await self._keeper.advance(replay, calling))
        finally:
            replay.lease.memory.in_step = False  # The agent did not see every screen.
        if replay.over and (replay.sent or replay.number > replay.first):
            how = result.detail.partition("\nstep ")[0]  # Less its screen, which may be gone.
            self._ended[replay.lease] = _Ended(replay.binding, replay.flow, replay.lease.steps, how)
        return result

    def _refuse_if_resent(self, calling: Calling, lease: Lease, flow: Flow) -> None:
        """A call whose answer was lost must not order twice."""
        ended = self._ended.get(lease)
        same = ended == _Ended(calling.call.binding, flow, lease.steps)
        if ended and same and calling.arguments.get("from_step") != 1:
            raise Refusal(Status.STALE, f"{_REPEATED} {ended.how}")

    def _begin(
        self, calling: Calling, lease: Lease, usable: dict[str, Flow], apps: Sequence[App]
    ) -> Replay:
        asked = without_suffix(calling.arguments["name"])
        first = calling.arguments.get("from_step", 1)
        alike = (each for each in usable if each.casefold() == asked.casefold())
        name = asked if asked in usable else next(alike, None)
        if name is None:
            raise Refusal(
                Status.NOT_FOUND,
                f"This agent has no flow {quote(asked)}. Call phone_flow with no name to list "
                "them. One with a mistake in its file is left out: `pinky flow list` shows the "
                "person the line.",
            )
        try:
            flow = with_values(usable[name], calling.arguments.get("parameters") or {})
        except BadValues as error:
            raise invalid(f"{error} No step was taken.") from None
        if refusal := _refusal(calling, lease, flow, apps):
            raise refusal
        self._refuse_if_resent(calling, lease, flow)
        begun = self._begun.setdefault(lease, {})
        before, begun[name] = begun.get(name, usable[name]), usable[name]
        if before.steps[: first - 1] != usable[name].steps[: first - 1]:
            message = "The flow was edited, so no step was taken. Choose from_step again:"
            raise Refusal(Status.STALE, "\n".join([message, *_lines("step", flow, 1)]))
        if first > len(flow.steps):
            raise invalid(f"The flow's last step is {len(flow.steps)}, so nothing remains.")
        return Replay(lease, calling.call.binding, name, flow, first)


async def _usable(calling: Calling, lease: Lease) -> tuple[dict[str, Flow], Sequence[App]]:
    """A flow holds texts from its apps' screens, so it is as hidden as any of them."""
    parts = calling.parts
    with parts.leases.in_use(lease):
        parts.takeovers.check(lease)
        saved = await parts.flows.all()
        apps = await parts.phones.driver(lease.phone.id).apps()
    return {
        each.name: each.flow
        for each in saved
        if each.flow and not _refusal(calling, lease, each.flow, apps)
    }, apps


def _refusal(calling: Calling, lease: Lease, flow: Flow, apps: Sequence[App]) -> Refusal | None:
    defaults = {each.name: each.default or "" for each in flow.parameters}
    named = {it.action.app if isinstance(it.action, values.Launch) else it.app for it in flow.steps}
    for template in sorted(named):
        if name := PLACE.sub(lambda place: defaults.get(place[1], ""), template):
            for app in [it for it in apps if it.goes_by(name)] or [App(id=name, name=name)]:
                if barrier := calling.parts.rulebook.guard.app_barrier(app, lease.agent.scope):
                    return barrier.refusal()
    return None


async def _listing(calling: Calling) -> Result:
    if calling.arguments.keys() & {"parameters", "from_step", "approval_id"}:
        raise invalid("name is missing. Give the flow's name.")
    flows, _ = await _usable(calling, calling.lease)
    lines = [f"flows: {len(flows)}"]
    for name, flow in flows.items():
        facts = [quote(name), f"steps: {len(flow.steps)}", *[quote(flow.task)] * bool(flow.task)]
        lines += [" · ".join(facts), *map(_parameter, flow.parameters)]
    return Result(Status.SETTLED, "\n".join(lines))


def _parameter(it: Parameter) -> str:
    default = "required"
    if it.default is not None:
        default = f"default: {quote_start(it.default, _LONGEST_DEFAULT)}"
    return " · ".join([f"  parameter {it.name}", default, *[quote(it.about)] * bool(it.about)])


def _report(replay: Replay, held: Result | None) -> Result:
    flow, number, count = replay.flow, replay.number, len(replay.flow.steps)
    last = held or replay.results[-1]
    done = last.status is Status.SETTLED
    ran = [
        " · ".join(filter(None, (line, replay.answers.get(at))))
        for at, line in enumerate(_lines("ran", flow, replay.first, number + done), replay.first)
    ]
    if held:
        advice = (
            f"Step {number} of {count} is not over. Repeat this phone_flow call with the same "
            "arguments and this approval_id; no earlier step runs again."
        )
        return evolve(held, detail="\n".join([held.detail.partition("\n")[0], advice, *ran]))
    lines = [f"flow {quote(replay.name)} ran to its end", *ran]
    if not done:
        lines[0] = f"flow {quote(replay.name)} ended at step {number} of {count}"
        lines += [*_lines("ended at", flow, number, number + 1)]
        lines += [*_lines("remains", flow, number + 1), *_advice(replay, last.status)]
    tool = deed_of(replay.wanted.action).tool
    return Result(last.status, "\n".join([*lines, f"step {number} {tool}: {last.text}"]))


def _lines(word: str, flow: Flow, first: int, until: int | None = None) -> Iterator[str]:
    for number in range(first, until or len(flow.steps) + 1):
        yield f"{word} {number}: {deed_of(flow.steps[number - 1].action).words}"


def _advice(replay: Replay, status: Status) -> Iterator[str]:
    if status in _FINAL:
        return
    number = replay.number
    unsure = replay.sent or status is Status.UNCERTAIN
    sent = "This step may have happened: observe first." if unsure else "This step sent nothing."
    after = f", or from_step: {number + 1} if it is done" * (number < len(replay.flow.steps))
    yield f"{sent} To go on, repeat this call with from_step: {number}{after}."
