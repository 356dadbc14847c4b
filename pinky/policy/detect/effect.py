"""The questions that the rest of Pinky asks."""

from typing import assert_never

from pinky.model.effects import Effect
from pinky.model.inputs import Clear, CursorToEnd, Input, Launch, Press, Swipe, Tap, Type
from pinky.model.money import Amount
from pinky.model.phones import Snapshot
from pinky.model.tree import Tree
from pinky.policy.detect import keys, swipes, taps
from pinky.policy.detect.fields import Fields
from pinky.policy.detect.page import Page
from pinky.policy.detect.prices import Prices
from pinky.policy.detect.scene import Scene


def effect_of(
    input: Input,
    snapshot: Snapshot,
    *,
    categories: frozenset[str] = frozenset(),
    earlier_total: Amount | None = None,
) -> Effect:
    """What the input would do on that screen.

    `categories` are those of the app in front. `earlier_total` is what `total_on` said of an
    earlier screen of the same checkout.
    """
    scene = Scene(snapshot, categories, earlier_total)
    match input:
        case Tap():
            return taps.tap(input.at, scene)
        case Swipe():
            return swipes.swipe(input, scene)
        case Press():
            return keys.press(input.key, scene)
        case Type():
            return keys.type_text(input.text, scene)
        case Clear():
            return keys.edit(scene)
        case CursorToEnd() | Launch():
            return Effect()
        case _:
            assert_never(input)


def total_on(tree: Tree) -> Amount | None:
    """The amount labelled as the total. It has no value if several totals disagree."""
    page = Page(tree, tree.size)
    return Prices(page, Fields(page)).total


def credential_fields(tree: Tree) -> frozenset[int]:
    """The indexes of the fields for a password, PIN, one-time code, card number or CVV."""
    return frozenset(field.index for field in Fields(Page(tree, tree.size)).credentials)
