"""The questions that the rest of Pinky asks."""

from typing import assert_never

from pinky.model.effects import Effect
from pinky.model.geometry import Size
from pinky.model.inputs import (
    Clear,
    CursorToEnd,
    Drag,
    Input,
    Key,
    Launch,
    Pinch,
    Press,
    Strokes,
    Swipe,
    Tap,
    Type,
    fingers_of,
)
from pinky.model.money import Amount
from pinky.model.phones import Snapshot
from pinky.model.tree import Tree
from pinky.policy.detect import drags, edges, keys, repeats, swipes, taps, wheels
from pinky.policy.detect.outcome import combined
from pinky.policy.detect.receipts import is_receipt
from pinky.policy.detect.scene import Scene
from pinky.policy.detect.survey import survey_of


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
    return _effect(input, Scene(snapshot, categories, earlier_total))


def objection_to(
    input: Input,
    snapshot: Snapshot,
    *,
    categories: frozenset[str] = frozenset(),
    earlier_total: Amount | None = None,
) -> str:
    """Why the input may do more than its one effect, if it may. Then nobody can allow it."""
    if not isinstance(input, Strokes | Pinch):
        return ""
    return repeats.objection(input, Scene(snapshot, categories, earlier_total))


def _effect(input: Input, scene: Scene) -> Effect:
    snapshot = scene.snapshot
    match input:
        case Tap(long=True) if edges.may_call_an_assistant(fingers_of(input)[0], scene, held=True):
            return combined([taps.tap(input.at, scene), keys.UNREADABLE])
        case Tap():
            return taps.tap(input.at, scene)
        case Swipe():
            return drags.swipe(input, scene)
        case Drag():
            return drags.drag(input, scene)
        case Pinch():  # Android gives each finger to the view under it.
            effects = [drags.drag(finger, scene) for finger in input.fingers]
            # Wherever they land, three fingers paste, cut or undo in the field that has the focus.
            return combined([*effects, keys.edit(scene)] if len(effects) > 2 else effects)
        case Strokes():
            effects = [_effect(touch, scene) for touch in dict.fromkeys(input.touches)]
            return combined([*effects, repeats.after_the_first(input, scene)])
        case Press(Key.BACK) if snapshot.back_stroke:
            return swipes.back(*snapshot.back_stroke, scene)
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


def total_on(tree: Tree, size: Size | None = None) -> Amount | None:
    """The total still to be paid. It has no value if several totals disagree.

    Give the snapshot's `size`, here and below, to share the work with `effect_of`.
    """
    survey = survey_of(tree, size or tree.size)
    totals = survey.prices.totals
    return survey.prices.total if totals and not is_receipt(survey.page, totals[0]) else None


def shows_receipt(tree: Tree, size: Size | None = None) -> bool:
    """Whether the screen says that a purchase is over, and offers no way to pay."""
    survey = survey_of(tree, size or tree.size)
    return is_receipt(survey.page, next(iter(survey.prices.totals), None))


def credential_fields(tree: Tree, size: Size | None = None) -> frozenset[int]:
    """The indexes of the fields for a password, PIN, one-time code, card number or CVV."""
    survey = survey_of(tree, size or tree.size)
    secrets = (*survey.fields.credentials, *wheels.code_wheels(survey.page, survey.fields))
    return frozenset(node.index for node in secrets)
