"""What keys and typed text do, which depends on where the focus is."""

from collections import defaultdict

from attrs import evolve

from pinky.model.effects import Action, Effect
from pinky.model.inputs import Key
from pinky.model.tree import Node, Role
from pinky.policy.detect.actions import (
    ACCOUNT,
    CALL,
    CREDENTIAL,
    EDIT,
    MESSAGE,
    NOTHING,
    PAYMENT,
    SECURITY,
    Actions,
)
from pinky.policy.detect.controls import Control, control_at, every_control
from pinky.policy.detect.fields import Purpose
from pinky.policy.detect.meaning import actions_of
from pinky.policy.detect.outcome import combined, effect_on
from pinky.policy.detect.page import is_field
from pinky.policy.detect.scene import Scene

UNREADABLE = Effect(frozenset({Action.UNREADABLE}))
SECRET_EDIT = EDIT | CREDENTIAL
_SUBMITTING = PAYMENT | MESSAGE | ACCOUNT | SECURITY
_ARROWS = (Key.DPAD_LEFT, Key.DPAD_RIGHT, Key.DPAD_UP, Key.DPAD_DOWN)
_MOST_CANDIDATES = 32  # Past so many, the rest are unread rather than slow.
_MOST_CONTROLS = 2000  # Likewise.


def press(key: Key, scene: Scene) -> Effect:
    if key in (Key.ENTER, Key.DPAD_CENTER):
        return enter(scene)
    if key is Key.DELETE:
        return edit(scene)
    sliders = [node for node in scene.focus if node.role is Role.SLIDER] if key in _ARROWS else []
    return combined(_activate(node, scene) for node in sliders[:_MOST_CANDIDATES])


def type_text(text: str, scene: Scene) -> Effect:
    effects = [edit(scene)]
    in_field = any(map(is_field, scene.focus)) or (
        scene.snapshot.keyboard_shown and not scene.focus
    )
    if "\t" in text:  # It moves the focus to somewhere unknown.
        effects += [_edit_of(field, scene) for field in scene.fields.credentials]
        effects.append(_any_control(scene))
    if "\n" in text or "\r" in text or (" " in text and not in_field):
        effects.append(enter(scene))  # The space bar presses a focused button.
    return combined(effects)


def edit(scene: Scene) -> Effect:
    # What has the focus may be a field that only the pixels show.
    in_pixels = scene.has_pixels and not any(map(is_field, scene.focus))
    if in_pixels and scene.fields.pixels_ask_for_a_secret:
        return Effect(SECRET_EDIT)
    if scene.blank or (in_pixels and scene.snapshot.illegible):
        return Effect(EDIT | UNREADABLE.actions)
    effects = [_edit_of(field, scene) for field in scene.edited_fields] or [Effect(EDIT)]
    return combined([*effects, Effect(SECRET_EDIT)] if scene.shows_pin_pad else effects)


def enter(scene: Scene) -> Effect:
    if len(scene.focus) > _MOST_CANDIDATES:
        return UNREADABLE
    if not scene.focus:
        fields = scene.page.fields[-_MOST_CANDIDATES:]
        effects = [_any_control(scene), *(_submit(field, [], scene) for field in fields)]
        return combined([*effects, UNREADABLE] if scene.blank or scene.has_pixels else effects)
    if scene.blank:
        return UNREADABLE
    in_form = any(is_field(node) and not scene.is_search(node) for node in scene.focus)
    buttons = _risks(scene) if in_form else []
    effects = [
        _submit(node, buttons, scene) if is_field(node) else _activate(node, scene)
        for node in scene.focus
    ]
    return combined([*effects, UNREADABLE] if in_form and _is_crowded(scene) else effects)


def _edit_of(field: Node, scene: Scene) -> Effect:
    if scene.fields.purpose(field) is Purpose.CREDENTIAL:
        actions = SECRET_EDIT
    else:
        actions = NOTHING if scene.is_search(field) else EDIT
    return Effect(actions, scene.fields.label(field), field.bounds)


def _activate(node: Node, scene: Scene) -> Effect:
    owner = scene.page.owner(node)
    around = [owner] if owner is not None and owner is not node else []
    controls = [control_at(scene.page, each) for each in (node, *around)]
    effect = combined(effect_on(each, actions_of(each, scene), scene) for each in controls)
    if not effect.label and not effect.actions and (scene.priced or scene.has_pixels):
        return evolve(effect, actions=UNREADABLE.actions)
    return effect


def _submit(field: Node, buttons: list[Effect], scene: Scene) -> Effect:
    """Enter in a field sends its message, or does what its form's button would."""
    if scene.is_search(field):
        actions, submits = NOTHING, NOTHING
    elif scene.is_composer(field):
        actions, submits = scene.sending, PAYMENT if scene.at_checkout else NOTHING
    elif "dialer" in scene.categories:
        actions, submits = CALL, NOTHING
    else:
        actions = EDIT | ACCOUNT if scene.settings.edits_account else EDIT
        submits = _SUBMITTING | CALL if scene.layout.digit_keys else _SUBMITTING
    pressed = [
        evolve(button, actions=button.actions & submits)
        for button in buttons
        if button.actions & submits
    ]
    if any(Action.PAYMENT in button.actions for button in pressed):
        actions -= {Action.PAYMENT}  # The button knows the amount better.
    elif submits and scene.at_checkout:
        actions |= PAYMENT  # The button may have scrolled away, or lie under the keyboard.
    amount = scene.amount_to_pay(None) if Action.PAYMENT in actions else None
    return combined([Effect(actions, scene.fields.label(field), field.bounds, amount), *pressed])


def _any_control(scene: Scene) -> Effect:
    risks = _risks(scene)
    return combined([*risks, UNREADABLE] if _is_crowded(scene) else risks)


def _is_crowded(scene: Scene) -> bool:
    return max(len(scene.page.controls), len(scene.page.worded)) > _MOST_CONTROLS


def _risks(scene: Scene) -> list[Effect]:
    """What the screen's controls do: one effect for each set of actions."""
    alike: dict[Actions, list[Control]] = defaultdict(list)
    for control in every_control(scene.page, _MOST_CONTROLS):
        if actions := actions_of(control, scene):
            alike[actions].append(control)
    effects = []
    for actions, controls in alike.items():
        # The last is the likeliest: a page's title comes before its button.
        effect = combined(
            effect_on(each, actions, scene) for each in controls[:-_MOST_CANDIDATES:-1]
        )
        effects.append(effect if len(controls) < _MOST_CANDIDATES else evolve(effect, amount=None))
    return effects
