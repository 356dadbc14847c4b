"""Makes a flow from a finished task. What it cannot do again, it hands to a person and says so."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import define, evolve, field, frozen

from pinky.flows import values
from pinky.flows.naming import Naming
from pinky.flows.parameters import escaped, with_texts
from pinky.flows.texts import one_line, plain
from pinky.flows.traces import Loss, Move, Trace
from pinky.flows.values import Action, Flow, Step, Target
from pinky.flows.writing import write_flow
from pinky.model.errors import PinkyError, Status
from pinky.model.history import Outcome
from pinky.model.inputs import Key
from pinky.model.tree import Role
from pinky.policy.overlays.kinds import kind_named

_ONLY_READ = ("phone_read_list", "phone_logs")
_ERRANDS = ("phone_app", "phone_files", "phone_device")
_LONGEST_TASK = 200
_LONGEST_DESCRIPTION = 80
_LOSSES = {
    Loss.SECRET: "it was on a keypad, a keyboard or a credential, of which nothing is kept",
    Loss.UNREADABLE: "it touched nothing readable",
    Loss.TWINS: "only its place told that element from another",
    Loss.PLACE: "it went by places on the screen",
}


@frozen(kw_only=True)
class PastStep:
    number: int
    at: float
    tool: str
    arguments: Mapping[str, Any] = field(repr=False)
    description: str
    status: Status
    trace: Trace | None  # None from an earlier Pinky, and for a step that a crash cut short.


@frozen(kw_only=True)
class PastTask:
    task: str
    outcome: Outcome
    steps: Sequence[PastStep]
    takeovers: Sequence[float] = ()


@frozen
class Draft:
    text: str
    notes: tuple[str, ...]  # Each is also a comment in the text.


@frozen
class _Gap:
    why: str


@define
class _Made:
    step: Step
    remarks: list[str] = field(factory=list)
    scrolls: bool = False


def make_flow(past: PastTask, named: Mapping[str, str]) -> Draft:
    """`named` has further parameters, each with the value that it had in the task."""
    if past.outcome is Outcome.RUNNING:
        raise PinkyError("That task is still running. Make the flow once it has ended.")
    naming, made = Naming(named), list[_Made]()
    notes = [f"The task's outcome was “{past.outcome}”, so the flow may not finish the job."]
    notes = notes * (past.outcome is not Outcome.DONE)
    takeovers = sorted(past.takeovers)
    for step in past.steps:
        if takeovers and takeovers[0] <= step.at:
            takeovers = [at for at in takeovers if at > step.at]
            made.append(_takeover(step.number))
        if step.status is Status.APPROVAL_DENIED and not _did_something(step):
            notes.append(f"{_called(step)} was not allowed, and is left out.")
        if _did_something(step):
            _add(step, made, naming)
    made += [_takeover(None) for _ in takeovers[:1]]
    if not made:
        raise PinkyError("The history has no step of that task that sent anything to the phone.")
    if len(made) > values.MOST_STEPS:
        raise PinkyError(f"That task has more than the {values.MOST_STEPS} steps of a flow.")
    flow = Flow(
        task=naming.prose(_short(past.task, _LONGEST_TASK)),
        parameters=naming.parameters(),
        steps=tuple(each.step for each in made),
    )
    remarks = {index: each.remarks for index, each in enumerate(made)}
    text = write_flow(flow, ["A Pinky flow.", *notes], remarks, _app_names(past))
    return Draft(text, (*notes, *(remark for each in made for remark in each.remarks)))


def _app_names(past: PastTask) -> dict[str, str]:
    """For comments only: any app can take a name, and a phone's language changes it."""
    traces = (step.trace for step in past.steps if step.trace and step.trace.app)
    return {it.app: _short(it.app_name, _LONGEST_TASK) for it in traces if it.app_name != it.app}


def _did_something(step: PastStep) -> bool:
    if step.tool in _ONLY_READ or step.arguments.get("seeking"):
        return False
    ran = step.status in (Status.SETTLED, Status.UNCERTAIN)
    if step.trace and step.trace.move is not Move.NONE:
        # Typing that was refused may have got as far as the focus.
        return ran or step.trace.move is not Move.TYPE or bool(step.arguments.get("text"))
    if not ran:
        return False
    if step.tool in ("phone_device", "phone_fill") and not any(step.arguments.values()):
        return False  # It only asked what there is.
    return step.trace is None or step.tool in (*_ERRANDS, "phone_request_approval")


def _add(past: PastStep, made: list[_Made], naming: Naming) -> None:
    trace = past.trace or Trace()
    action = _action(past, naming)
    is_first = all(isinstance(it.step.action, values.Ask) for it in made)
    if is_first and trace.app and trace.move is not Move.LAUNCH and trace.key is not Key.HOME:
        # The task began wherever the phone happened to be.
        start = values.Press(key=Key.HOME) if trace.home else values.Launch(app=escaped(trace.app))
        made.append(_Made(Step(start)))
    if isinstance(action, _Gap):
        reason = f"Do this step by hand: {naming.prose(_description(past))}"
        remark = f"{_called(past)} is left to a person: {action.why}."
        made.append(_Made(Step(values.HandOff(reason=reason)), [remark]))
        return
    while trace.listed and made and made[-1].scrolls:  # A replay looks for its target itself.
        made.pop()
    app = escaped(trace.app) if values.needs_app(action) and not trace.home else ""
    screen = naming.place(trace.title) if values.needs_app(action) else ""
    doubt = f"{_called(past)} ended as “{past.status}”. Remove it if it had no effect."
    remarks = [doubt] * (past.status is not Status.SETTLED)
    made.append(_Made(Step(action, app, screen=screen), remarks, trace.move is Move.SCROLL))


def _action(past: PastStep, naming: Naming) -> Action | _Gap:
    given, trace = past.arguments, past.trace

    def aim(target: Target | None) -> Target | None:
        return target and naming.target(target, listed=bool(trace and trace.listed))

    if past.tool == "phone_request_approval":
        asked = values.Ask(question=given["summary"], details=given.get("details", ""))
        asked = with_texts(asked, lambda text: naming.prose(text) if plain(text) else "")
        return evolve(asked, question=asked.question or "Go on?")
    if past.tool in _ERRANDS:
        return _Gap("a flow does not manage apps, files or the phone's switches")
    if past.tool == "phone_dismiss":
        return values.Dismiss(kind=kind_named(given.get("kind", "")))
    if past.tool == "phone_launch":
        locale = {name: given.get(name, "").strip() for name in ("language", "region")}
        return with_texts(
            values.Launch(app=trace.app if trace else given["app"], **locale), escaped
        )
    if trace is None:
        if past.tool == "phone_key":
            return values.Press(key=Key(given["key"]))
        return _Gap("it was cut short, or is from a Pinky that did not keep what a step touched")
    if trace.loss:
        return _Gap(_LOSSES[trace.loss])
    target = aim(trace.target)
    if trace.move is Move.TYPE:
        into = target and evolve(target, role=Role.INPUT)
        if past.tool == "phone_fill":
            return values.Fill(credential=escaped(given["name"].strip()), into=into)
        text = naming.typed(given["text"], trace.target)
        return values.Type(
            text=text, into=into, append=bool(given.get("append")), submit=bool(trace.key)
        )
    if trace.key:
        return values.Press(key=trace.key)
    if trace.direction:
        return values.Swipe(direction=trace.direction, on=target)
    if trace.move is Move.GESTURE:
        return values.Gesture(name=trace.gesture, on=target, to=aim(trace.to))
    if trace.move is Move.PICK:
        return values.Pick(value=naming.typed(given["value"], trace.target), on=target)
    if trace.move is Move.PINCH:
        scale, rotation = given.get("scale", 1), given.get("rotation", 0)
        return values.Pinch(scale=scale, rotation=rotation, on=target)
    assert target
    if to := aim(trace.to):
        return values.Drag(target=target, to=to, hold_ms=given.get("hold_ms"))
    return values.Tap(target=target, long=trace.move is Move.LONG_PRESS, turn=trace.turn)


def _takeover(before: int | None) -> _Made:
    when = f"before the task's step {before}" if before else "after the last step"
    remark = f"A person took over {when}. What they did is not kept, so say it here."
    return _Made(Step(values.HandOff(reason="Do what a person did at this point.")), [remark])


def _short(text: str, longest: int) -> str:
    words = one_line(text).strip()
    return words[:longest] + "…" * (len(words) > longest) if plain(words) else ""


def _description(step: PastStep) -> str:
    return _short(step.description, _LONGEST_DESCRIPTION) or step.tool


def _called(step: PastStep) -> str:
    return f"The task's step {step.number} ({_description(step)})"
