"""Picker wheels. Turning one changes a value, and a row of them may take a passcode."""

from attrs import evolve

from pinky.model.effects import Action, Effect
from pinky.model.geometry import Point
from pinky.model.tree import Node
from pinky.policy.detect import keys
from pinky.policy.detect.fields import Fields
from pinky.policy.detect.page import Page, is_field
from pinky.policy.detect.scene import Scene

_SHORTEST_CODE = 3


def code_wheels(page: Page, fields: Fields) -> list[Node]:
    """Wheels of one character each, on a screen that asks for a secret."""
    wheels = [node for node in page.nodes if node.wheel and len(_selected(node, page)) == 1]
    return wheels if len(wheels) >= _SHORTEST_CODE and fields.asks_for_a_pin else []


def with_wheel(effect: Effect, at: Point, scene: Scene) -> Effect:
    """Adds what a finger that goes down there does to a wheel."""
    page = scene.page
    under = [node for node in page.nodes if node.wheel and node.bounds.contains(at)]
    if not under:
        return effect
    if not set(under).isdisjoint(code_wheels(page, scene.fields)):
        # Neither a digit nor a place may be recorded.
        return Effect(effect.actions | keys.SECRET_EDIT, amount=effect.amount)
    return evolve(effect, actions=effect.actions | {Action.TOGGLE})


def _selected(wheel: Node, page: Page) -> str:
    inside = page.nodes[wheel.index : min(wheel.end, wheel.index + 4)]
    return next(filter(is_field, inside), wheel).text.strip()
