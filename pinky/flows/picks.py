"""What a flow keeps of a picker that was set: the picker, and none of the touches."""

from contextlib import suppress

from attrs import evolve

from pinky.flows.describing import describe
from pinky.flows.surroundings import Surroundings
from pinky.flows.traces import Loss, Move, Trace, in_app
from pinky.model.tree import Role
from pinky.screen import Screen
from pinky.screen.pickers.choosing import Choice, choose
from pinky.screen.pickers.parts import Unfit


def trace_of_pick(screen: Screen, value: str, choice: Choice) -> Trace:
    trace = in_app(screen.snapshot.app, Trace(move=Move.PICK))
    with suppress(Unfit):
        if choose(screen, value, None) == choice:
            return trace
    around = Surroundings(screen)
    for thing in sorted(around.things, key=lambda it: it.role is Role.TEXT):
        # A wheel's rows are buttons, whose labels are other values the next time.
        near = thing.element and thing.role is not Role.BUTTON and choice.is_at(thing.element)
        with suppress(Unfit):
            fits = near and choose(screen, value, thing.element) == choice
            if fits and (target := describe(thing, around)):
                return evolve(trace, target=target, listed=around.in_list(thing))
    return evolve(trace, loss=Loss.TWINS)
