"""Turns the judgements of several controls into one effect."""

from collections.abc import Iterable

from pinky.model.effects import Action, Effect
from pinky.policy.detect.actions import Actions
from pinky.policy.detect.controls import Control
from pinky.policy.detect.page import is_field
from pinky.policy.detect.scene import Scene

_RISKIEST_FIRST = (
    Action.CREDENTIAL,
    Action.PAYMENT,
    Action.SECURITY_SETTING,
    Action.ACCOUNT_SETTING,
    Action.INSTALL_APP,
    Action.SEND_MESSAGE,
    Action.CALL,
    Action.COMMIT,
    Action.OPEN_URL,
    Action.UNREADABLE,
    Action.TOGGLE,
    Action.TYPE,
)


def effect_on(control: Control, actions: Actions, scene: Scene) -> Effect:
    node = control.node
    label = scene.fields.label(node) if is_field(node) else control.label
    amount = scene.amount_to_pay(control) if Action.PAYMENT in actions else None
    return Effect(actions, label, node.bounds, amount)


def combined(effects: Iterable[Effect]) -> Effect:
    """All their actions, named after the riskiest. Payments of differing amounts have none."""
    ranked = sorted(effects, key=_rank)
    if not ranked:
        return Effect()
    amounts = {effect.amount for effect in ranked if Action.PAYMENT in effect.actions}
    return Effect(
        frozenset[Action]().union(*(effect.actions for effect in ranked)),
        ranked[0].label,
        ranked[0].bounds,
        amounts.pop() if len(amounts) == 1 else None,
    )


def _rank(effect: Effect) -> tuple[int, bool]:
    places = [_RISKIEST_FIRST.index(action) for action in effect.actions]
    return min(places, default=len(_RISKIEST_FIRST)), not effect.label
