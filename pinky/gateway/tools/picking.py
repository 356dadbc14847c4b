"""Sets a picker or a slider. Each touch is judged by itself, on the screen that the last left."""

from functools import partial

from pinky.flows.picks import trace_of_pick
from pinky.gateway.looking.views import View
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Drag, Input, Swipe, Tap, Waypoint
from pinky.policy.detect.actions import DEEDS
from pinky.screen import quote
from pinky.screen.pickers.choosing import Choice, NoPicker, choose, secret_spots
from pinky.screen.pickers.finding import find_again
from pinky.screen.pickers.parts import Ending, Outcome, Picker, Touch, Unfit

MOST_TOUCHES = 200

_MOVE_MS, _REST_MS, _SLOW_MS = 250, 150, 1000
_LONGEST_SHOWN = 200
_ONCE = (
    "A touch here pays, sends or commits, and one was made. The picker does not show the value, "
    "but another touch might do that again. Check what happened before you repeat it."
)
_STATUSES = {
    Ending.SET: Status.SETTLED,
    Ending.LACKING: Status.NOT_FOUND,
    Ending.STUCK: Status.UNSUPPORTED,
    Ending.UNREAD: Status.UNCERTAIN,
}


def pick(arguments: Arguments) -> Script:
    value = " ".join(arguments["value"].split())
    if not value:
        raise invalid('value is blank. Give one such as "7:30 PM", "5 min", "March" or "40%".')

    async def script(step: Step) -> None:
        view = await step.look()
        choice = await _choose(step, view, value, arguments.get("ref"))
        name = f"“{choice.name[:_LONGEST_SHOWN]}”" if choice.name else "the picker"
        trace = partial(trace_of_pick, view.open_screen(), value, choice)
        step.undertake(f"Set {name} to “{value}”", trace, value=value)
        outcome, picker = await _make_moves(step, view, choice)
        status = _STATUSES[outcome.ending]
        if status is not Status.SETTLED and picker.value != choice.picker.value:
            status = Status.UNCERTAIN
        step.report(status, _account(outcome, choice.picker, picker, touched=step.sent))

    return script


async def _choose(step: Step, view: View, value: str, ref: int | None) -> Choice:
    screen, element = view.open_screen(), aiming.element(step, view, ref) if ref else None
    for spot in secret_spots(screen, element):
        await step.check_rules(Tap(spot))
        raise Refusal(
            Status.UNSUPPORTED,
            "These wheels hold a secret, so they cannot be read back. Call phone_handoff.",
        )
    try:
        return choose(screen, value, element)
    except Unfit as unfit:
        raise step.with_screen(Status.INVALID_ARGUMENTS, str(unfit), view) from None
    except NoPicker:
        message = (
            f"{f'[{ref}] is no' if ref else 'This screen shows no'} wheel, slider, clock face or "
            "calendar that Pinky can work. Open one first, or use phone_tap and phone_drag."
        )
        raise step.with_screen(Status.NOT_FOUND, message, view) from None


async def _make_moves(step: Step, first: View, choice: Choice) -> tuple[Outcome, Picker]:
    picker, seen, view, committed = choice.picker, None, first, False
    for _ in range(MOST_TOUCHES):
        try:
            touch = choice.moves.send(seen)
        except StopIteration as end:
            if committed and end.value.ending is not Ending.SET:
                raise step.with_screen(Status.UNCERTAIN, _ONCE, view) from None
            return end.value, picker
        input = _input(step, touch)
        if step.rule(view, input).question.effect.actions & DEEDS:
            if committed:  # "Slide to pay" springs back, which reads as a drag that missed.
                raise step.with_screen(Status.UNCERTAIN, _ONCE, view)
            committed = True
        await step.perform(input)
        view = await step.look()
        screen = view.open_screen()
        seen = find_again(picker, screen) if view.app_id == first.app_id else None
        if seen is None:
            message = "The picker went away or was covered, so its value was not read back."
            raise step.with_screen(Status.UNCERTAIN, message, view)
        picker = seen
    return Outcome(Ending.STUCK, f"It was not set after {MOST_TOUCHES} touches."), picker


def _input(step: Step, touch: Touch) -> Input:
    """A finger that rests before it lifts throws nothing. Where none can, it goes slowly."""
    start, *path = touch
    if not path:
        return Tap(start)
    stops = (*(Waypoint(at, 0) for at in path[:-1]), Waypoint(path[-1], _REST_MS))
    resting = Drag(start, 0, stops, _MOVE_MS)
    try:
        step.check(resting)
    except Refusal:
        return Swipe(start, path[-1], _SLOW_MS)
    return resting


def _account(outcome: Outcome, before: Picker, after: Picker, *, touched: bool) -> str:
    shown = quote(after.value[:_LONGEST_SHOWN])
    if outcome.ending is Ending.SET:
        return f"{'now' if touched else 'already'} {shown}"
    if outcome.ending is Ending.UNREAD:
        return f"{outcome.detail} It tells no value, so check it with a screenshot."
    if after.value == before.value:
        return f"{outcome.detail} It is as it was: {shown}."
    was = quote(before.value[:_LONGEST_SHOWN])
    return f"{outcome.detail} It could not be put back to {was}, and now shows {shown}."
