"""Each kind of a flow's step: its tool, its words, and what it sends once its targets are found."""

from collections.abc import Sequence
from typing import Any

from attrs import asdict, frozen

from pinky.flows import values
from pinky.flows.finding import in_words
from pinky.flows.surroundings import Thing
from pinky.flows.values import Action, Target
from pinky.gateway.rules.credentials import Credentials
from pinky.gateway.steps.step import Step
from pinky.gateway.tools import actions, definitions, gesturing
from pinky.gateway.tools.calling import Arguments
from pinky.gateway.tools.definitions import Definition
from pinky.gateway.tools.fill import filling
from pinky.gateway.tools.runners import SCRIPTS
from pinky.model.inputs import Drag, Swipe, Tap, Waypoint
from pinky.model.tree import Role
from pinky.screen import quote
from pinky.screen.gestures import named
from pinky.screen.plotting import Mark


@frozen
class Deed:
    tool: str
    words: str  # One line. Never what is typed, which the rules have yet to see.
    arguments: Arguments  # The tool's, but for where it aims.
    targets: tuple[Target, ...]


def deed_of(action: Action) -> Deed:
    match action:
        case values.Tap(target=target, long=long, turn=turn):
            verb = "Press and hold" if long else "Tap"
            verb = verb if turn is None else f"Turn {'on' if turn else 'off'}"
            return _deed(definitions.TAP, f"{verb} {in_words(target)}", target, long_press=long)
        case values.Type(text=text, into=into, append=append, submit=submit):
            words = f"Type{_at('into', into)}{', and submit' * submit}"
            return _deed(definitions.TYPE, words, into, text=text, append=append, submit=submit)
        case values.Fill(credential=name, into=into):
            words = f"Fill in {quote(name)}{_at('at', into)}"
            return _deed(definitions.FILL, words, into, name=name)
        case values.Press(key=key):
            return _deed(definitions.KEY, f"Press {key}", key=str(key))
        case values.Swipe(direction=way, on=on):
            return _deed(definitions.SWIPE, f"Swipe {way}{_at('on', on)}", on, direction=str(way))
        case values.Drag(target=target, to=to, hold_ms=hold):
            words = f"Drag {in_words(target)} to {in_words(to)}"
            return _deed(definitions.DRAG, words, target, to, hold_ms=hold)
        case values.Pinch(scale=scale, rotation=turn, on=on):
            return _deed(definitions.PINCH, f"Pinch{_at('on', on)}", on, scale=scale, rotation=turn)
        case values.Gesture(name=name, on=on, to=to):
            words = f"Make the {name} gesture{_at('on', on)}{_at('to', to)}"
            return _deed(definitions.GESTURE, words, on, to, name=name)
        case values.Pick(value=value, on=on):
            words = f"Set {in_words(on) if on else 'the picker'}"
            return _deed(definitions.PICK, words, on, value=value)
        case values.Dismiss(kind=kind):
            words = f"Close any {kind.words if kind else 'overlay'}"
            return _deed(definitions.DISMISS, words, kind=kind and kind.value)
        case values.Launch(app=app, language=language, region=region):
            locale = {"language": language or None, "region": region or None}
            return _deed(definitions.LAUNCH, f"Open {quote(app)}", app=app, **locale)
        case values.Wait(text=text, gone=gone, seconds=seconds):
            words = f"Wait for {quote(text)}{' to go' * gone}"
            return _deed(
                definitions.WAIT_FOR, words, text=text, gone=gone, timeout_ms=seconds * 1000
            )
        case values.HandOff(reason=reason):
            return _deed(definitions.HANDOFF, f"Hand over: {quote(reason)}", reason=reason)
        case values.Ask(question=question, details=details):
            words = f"Ask {quote(question)}"
            return _deed(definitions.REQUEST_APPROVAL, words, summary=question, details=details)


async def perform(
    step: Step, action: Action, found: Sequence[Thing], credentials: Credentials
) -> None:
    """`found` are the deed's targets, on the view that `step` has now."""
    deed, thing, view = deed_of(action), next(iter(found), None), await step.look()
    element = thing.element if thing else None
    aim = {"ref": element.ref} if element else {}
    match action:
        case values.Tap(turn=turn) if element and turn is not None and element.checked == turn:
            pass
        case values.Tap(long=long):
            await step.perform(Tap(found[0].point, long=long))
        case values.Swipe(direction=way):
            ends = actions.across(view, thing.bounds if thing else None, way)
            await step.perform(Swipe(*ends, actions.SWIPE_MS))
        case values.Drag(hold_ms=hold):
            hold, path = actions.HOLD_MS if hold is None else hold, (Waypoint(found[1].point, 0),)
            await step.perform(Drag(found[0].point, hold, path, actions.MOVE_MS))
        case values.Gesture(name=name) if wanted := named(name):
            await gesturing.make(step, wanted, [Mark(it.point, it.bounds) for it in found])
        case values.Fill(credential=name):
            await filling(credentials, name, aim.get("ref"))(step)
        case values.Type() if thing and thing.role is not Role.INPUT:
            await step.perform(Tap(thing.point))
            await SCRIPTS[deed.tool](deed.arguments)(step)
        case _:
            if thing and not element:  # OCR read it, so it has no ref.
                aim = asdict(view.scale.point(thing.point))
            await SCRIPTS[deed.tool]({**deed.arguments, **aim})(step)


def _deed(tool: Definition, words: str, *targets: Target | None, **arguments: Any) -> Deed:
    given = {name: it for name, it in arguments.items() if it is not None and it is not False}
    return Deed(tool.name, words, given, tuple(filter(None, targets)))


def _at(preposition: str, target: Target | None) -> str:
    return f" {preposition} {in_words(target)}" if target else ""
