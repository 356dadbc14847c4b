"""What a step did, by meaning, as the history keeps it. It comes from the redacted screen alone."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import evolve, field, frozen

from pinky.flows.describing import describe
from pinky.flows.surroundings import Surroundings, Thing
from pinky.flows.titles import title_for
from pinky.flows.values import Direction, Target
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Drag, Input, Key, Launch, Pinch, Press, Strokes, Swipe, Tap, Type
from pinky.model.phones import App
from pinky.model.tree import AREAS, CHECKABLE, Role
from pinky.policy.redaction.screen import HIDDEN
from pinky.screen import Screen

_ENTER = Press(Key.ENTER)
_SURFACE = 0.3  # Of the screen. On anything larger, such as a map, it is the place that counts.


class Move(StrEnum):
    NONE = "none"
    TAP = "tap"
    LONG_PRESS = "long_press"
    TYPE = "type"
    KEY = "key"
    SCROLL = "scroll"  # A swipe up or down a list.
    SWIPE = "swipe"
    DRAG = "drag"
    PINCH = "pinch"
    GESTURE = "gesture"
    PICK = "pick"
    DISMISS = "dismiss"
    LAUNCH = "launch"


class Loss(StrEnum):
    """Why a step cannot be done again."""

    SECRET = "secret"
    UNREADABLE = "unreadable"
    TWINS = "twins"
    PLACE = "place"


@frozen(kw_only=True)
class Trace:
    """A stored format: add to it, and rename nothing."""

    version: int = 1
    move: Move = Move.NONE
    app: str = ""  # The id of the one in front, or of the one launched.
    app_name: str = ""
    home: bool = False
    title: str = ""  # Of the screen, where the step would fit another as well.
    target: Target | None = None
    listed: bool = False  # The target lay in a list.
    to: Target | None = None
    key: Key | None = None  # Or the one that ended typing.
    direction: Direction | None = None
    turn: bool | None = None
    loss: Loss | None = None
    gesture: str = ""


@frozen(kw_only=True)
class Sent:
    input: Input = field(repr=False)
    screen: Screen | None  # Redacted. None when it is withheld.
    control: Rect | None = None  # The box of what policy saw it work.
    secret: bool = False  # It concerns a credential, or the keyboard, whose places spell a text.


class _Lost(Exception):
    def __init__(self, loss: Loss) -> None:
        self.loss = loss


def trace_of(sent: Sequence[Sent], *, typing: bool) -> Trace:
    """With `typing`, the inputs only serve to put text into one field."""
    if not sent:
        return Trace()
    first = sent[0]
    if isinstance(first.input, Launch):
        return in_app(first.input.app, Trace(move=Move.LAUNCH))
    base = in_app(first.screen.snapshot.app if first.screen else None, Trace())
    try:
        trace = _typed(sent, base) if typing else _touched(first, base)
    except _Lost as lost:
        return evolve(base, move=Move.TYPE if typing else Move.TAP, loss=lost.loss)
    names_its_field = typing and trace.target and trace.target.label
    if first.screen is None or trace.home or trace.move is Move.SCROLL or names_its_field:
        return trace
    return evolve(trace, title=title_for(trace.target, Surroundings(first.screen)))


def in_app(app: App | None, trace: Trace) -> Trace:
    return evolve(trace, app=app.id, app_name=app.name, home=app.home) if app else trace


def _typed(sent: Sequence[Sent], base: Trace) -> Trace:
    if any(it.secret and isinstance(it.input, Type) and not it.input.secret for it in sent):
        raise _Lost(Loss.SECRET)
    first = sent[0]
    base = evolve(base, move=Move.TYPE, key=Key.ENTER if sent[-1].input == _ENTER else None)
    around = _around(first)
    inputs = [it for it in around.things if it.role is Role.INPUT and it.element]
    if isinstance(first.input, Tap):
        return _aimed(base, _under(first.input.at, first, inputs), around)
    focused = next((it for it in inputs if it.element and it.element.focused), None)
    target = describe(focused, around) if focused else None
    return evolve(base, target=target, listed=bool(target and focused and around.in_list(focused)))


def _touched(sent: Sent, base: Trace) -> Trace:
    input = sent.input
    if isinstance(input, Press):
        return evolve(base, move=Move.KEY, key=input.key)
    if isinstance(input, Strokes):
        return _gestured(input, sent, evolve(base, move=Move.GESTURE, gesture=input.name))
    around = _around(sent)
    things = [it for it in around.things if it.role not in AREAS]
    if sent.secret:
        # A password's field may be named. Whatever else is touched there may be a part of it.
        at = input.at if isinstance(input, Tap) else None
        things = [it for it in things if it.role is Role.INPUT and it.point == at]
        if not things:
            raise _Lost(Loss.SECRET)
    match input:
        case Tap(at, long):
            thing = _under(at, sent, things)
            was = thing.element.checked if thing.element and thing.role in CHECKABLE else None
            turn = None if was is None or long else not was or thing.role is Role.RADIO
            move = Move.LONG_PRESS if long else Move.TAP
            return _aimed(evolve(base, move=move, turn=turn), thing, around)
        case Swipe(start, end):
            return _swiped(start, end, sent, base, around)
        case Drag(start, _, path):
            held, under = _under(start, sent, things), _under(path[-1].at, sent, things)
            if len(path) > 1 or held is under:
                raise _Lost(Loss.PLACE)
            return _aimed(evolve(base, move=Move.DRAG, to=_named(under, around)), held, around)
    assert isinstance(input, Pinch)
    middle = _between(input.paths[0][0], input.paths[1][0])
    pinched = _smallest([it for it in around.things if it.bounds.contains(middle)])
    on = describe(pinched, around) if pinched and pinched.bounds.center == middle else None
    return evolve(base, move=Move.PINCH, target=on)


def _gestured(input: Strokes, sent: Sent, base: Trace) -> Trace:
    if not input.aims:
        return base
    if sent.secret:
        raise _Lost(Loss.SECRET)
    around = _around(sent)
    things = [it for it in around.things if it.role not in AREAS]
    first, *second = (
        _smallest([it for it in around.things if it.bounds == box and it.label != HIDDEN])
        or _under(box.center, sent, things)
        for box in input.aims
    )
    if first in second:
        raise _Lost(Loss.PLACE)
    return _aimed(evolve(base, to=_named(second[0], around) if second else None), first, around)


def _swiped(start: Point, end: Point, sent: Sent, base: Trace, around: Surroundings) -> Trace:
    across, down = end.x - start.x, end.y - start.y
    sideways = abs(across) > abs(down)
    if sideways:
        direction = Direction.RIGHT if across > 0 else Direction.LEFT
    else:
        direction = Direction.DOWN if down > 0 else Direction.UP
    base = evolve(base, move=Move.SWIPE, direction=direction)
    under = [it for it in around.things if it.bounds.contains(start) and not it.covered]
    if not sideways and any(it.element and it.element.scrollable for it in under):
        return evolve(base, move=Move.SCROLL)
    assert sent.screen
    whole = Rect.of(sent.screen.snapshot.size)
    thing = _smallest([it for it in under if it.bounds.contains(end)])
    if thing and thing.role is Role.SLIDER:
        raise _Lost(Loss.PLACE)
    if thing and not _is_surface(thing, sent):
        return _aimed(base, thing, around)
    # Off the middle, it was meant for what lay there: a row to delete, or the screen's edge.
    if sideways and _between(start, end).distance_to(whole.center) > whole.width / 10:
        raise _Lost(Loss.PLACE)
    return base


def _around(sent: Sent) -> Surroundings:
    if sent.screen is None:
        raise _Lost(Loss.UNREADABLE)
    return Surroundings(sent.screen)


def _under(at: Point, sent: Sent, things: Sequence[Thing]) -> Thing:
    there = [it for it in things if it.bounds.contains(at) and not it.covered]
    aimed_at = [it for it in there if it.point == at]
    thing = _smallest(aimed_at or [it for it in there if it.bounds == sent.control] or there)
    if thing is None or thing.label == HIDDEN:
        raise _Lost(Loss.UNREADABLE)
    if not aimed_at and (thing.role is Role.SLIDER or _is_surface(thing, sent)):
        raise _Lost(Loss.PLACE)
    return thing


def _aimed(trace: Trace, thing: Thing, around: Surroundings) -> Trace:
    return evolve(trace, target=_named(thing, around), listed=around.in_list(thing))


def _named(thing: Thing, around: Surroundings) -> Target:
    if target := describe(thing, around):
        return target
    raise _Lost(Loss.TWINS if thing.label else Loss.UNREADABLE)


def _smallest(things: Sequence[Thing]) -> Thing | None:
    return min(reversed(things), key=lambda it: it.bounds.area, default=None)


def _is_surface(thing: Thing, sent: Sent) -> bool:
    assert sent.screen
    size = sent.screen.snapshot.size
    return thing.bounds.area > _SURFACE * size.width * size.height


def _between(one: Point, other: Point) -> Point:
    return Point((one.x + other.x) // 2, (one.y + other.y) // 2)
