"""Screens and shorthands that the detection tests share. Screens are 1080 by 2400."""

from decimal import Decimal

from pinky.model.effects import Action
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Key, Press, Swipe, Tap
from pinky.model.money import Amount
from pinky.policy.detect import effect_of
from tests.support.trees import button, group, snapshot, text

NOTHING = set()
COMMIT = {Action.COMMIT}
PAYMENT = {Action.COMMIT, Action.PAYMENT}
MESSAGE = {Action.COMMIT, Action.SEND_MESSAGE}
CALL = {Action.CALL}
INSTALL = {Action.INSTALL_APP}
OPEN_URL = {Action.OPEN_URL}
CREDENTIAL = {Action.CREDENTIAL}
SECRET_EDIT = {Action.CREDENTIAL, Action.TYPE}
TOGGLE = {Action.TOGGLE}
TYPE = {Action.TYPE}
UNREADABLE = {Action.UNREADABLE}

MIDDLE = (340, 1000, 740, 1130)  # A button that nothing but its words marks out.
BOTTOM = (40, 2200, 1040, 2340)  # Where a checkout ends.
KEYBOARD = Rect(0, 1500, 1080, 2400)

TITLE = text("Dinely", (40, 100, 600, 180))
PRICE = text("$12.80", (800, 400, 1040, 470))
TOTAL = group(
    (0, 600, 1080, 700), text("Total", (40, 610, 300, 690)), text("$12.80", (800, 610, 1040, 690))
)
LUNCH = Amount("$12.80", Decimal("12.80"), "$")


def tap(screen, where, **context):
    """Tap a point, or the middle of a box."""
    point = Point(*where) if len(where) == 2 else Rect(*where).center
    return effect_of(Tap(point), screen, **context)


def swipe(screen, start, end, **context):
    return effect_of(Swipe(Point(*start), Point(*end), 300), screen, **context)


def enter(screen, **context):
    return effect_of(Press(Key.ENTER), screen, **context)


def pressing(label, *others, at=MIDDLE, **context):
    """The effect of a button with those words, on a screen with those other views."""
    return tap(snapshot(TITLE, *others, button(label, at)), at, **context)


def keypad(top=1500):
    """Ten digit keys. The 5 is at (540, top + 300)."""
    places = {str(digit): divmod(digit - 1, 3) for digit in range(1, 10)} | {"0": (3, 1)}
    return [
        button(digit, (column * 360, top + row * 200, (column + 1) * 360, top + (row + 1) * 200))
        for digit, (row, column) in places.items()
    ]
