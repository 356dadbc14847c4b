"""A gesture by its name, and the list of those that a phone can make."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from pinky.gateway.looking.views import View
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.aiming import ORIGIN
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.screen import quote
from pinky.screen.gestures import Gesture, gestures, named, nearest
from pinky.screen.plotting import Mark, plot

_TARGETS = {
    range(1): ("-", "takes no target"),
    range(2): ("", "takes ref, or x and y, or neither"),
    range(1, 2): ("*", "needs one target: ref, or x and y"),
    range(2, 3): ("**", "needs two targets: ref, or x and y, and then to_ref or to"),
}
_LEGEND = (
    "Gestures of this phone. Aim with ref or x,y: * needs that, ** also to_ref or to, "
    "- takes no target, and the rest may have one."
)


def gesture(arguments: Arguments) -> Script:
    name = arguments.get("name", "").strip()
    if not name:
        return _list
    wanted = named(name)
    if wanted is None:
        raise invalid(
            f"There is no gesture {quote(name)}. The nearest: {', '.join(nearest(name))}. "
            "With no name, this tool lists them all."
        )
    if wanted.never:
        raise Refusal(Status.UNSUPPORTED, f"{wanted.name}: {wanted.never}")
    aims = _aims(wanted, arguments)

    async def script(step: Step) -> None:
        view = await step.look()
        await make(step, wanted, [_mark(step, view, aim) for aim in aims])

    return script


async def make(step: Step, wanted: Gesture, marks: Sequence[Mark]) -> None:
    view = await step.look()
    view.open_screen()
    await step.perform(plot(wanted, step.lease.phone.platform, view.snapshot, marks))


def _aims(wanted: Gesture, arguments: Arguments) -> list[Arguments]:
    """Each has a ref, or x and y. A point at the origin is a placeholder."""
    point = {axis: arguments[axis] for axis in ORIGIN if axis in arguments}
    first, second = (
        [aim for aim in ({"ref": ref} if ref else {}, place) if any(aim.values())]
        for ref, place in (
            (arguments.get("ref"), point),
            (arguments.get("to_ref"), arguments.get("to", {})),
        )
    )
    aims, counts = [*first, *second], wanted.aim.targets
    is_whole = all(aim.keys() in ({"ref"}, {"x", "y"}) for aim in aims)
    if not (is_whole and len(second) <= len(first) <= 1 and len(aims) in counts):
        raise invalid(f"{wanted.name} {_TARGETS[counts][1]}.")
    return aims


def _mark(step: Step, view: View, aim: Arguments) -> Mark:
    if "ref" not in aim:
        return Mark.at(aiming.point(step, view, **aim))
    element = aiming.element(step, view, aim["ref"])
    return Mark(element.point, element.bounds)


async def _list(step: Step) -> None:
    snapshot = (await step.look()).snapshot
    made = [each for each in gestures() if not each.never]
    able = [each for each in made if _can_make(step, each, snapshot)]
    lines = [_LEGEND]
    for group, members in groupby(able, lambda each: each.group):
        lines.append(f"{group}:")
        lines += [f"{it.name}{_TARGETS[it.aim.targets][0]} {it.help}" for it in members]
    if lacking := [each.name for each in made if each not in able]:
        lines.append(f"Unsupported here: {', '.join(lacking)}")
    step.conclude("\n".join(lines), kept="Listed the gestures.")


def _can_make(step: Step, wanted: Gesture, snapshot: Snapshot) -> bool:
    whole = Rect.of(snapshot.size)
    plain = evolve(snapshot, tree=None, keyboard_shown=False, keyboard_area=whole)
    marks = [Mark.at(whole.center)] * wanted.aim.targets[0]
    try:
        step.check(plot(wanted, step.lease.phone.platform, plain, marks))
    except Refusal:
        return False
    return True
