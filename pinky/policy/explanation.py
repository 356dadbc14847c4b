"""Policy applied to a saved tree, with no phone behind it."""

from collections.abc import Sequence

from attrs import evolve

from pinky.model.agents import Scope
from pinky.model.effects import Effect
from pinky.model.errors import PinkyError
from pinky.model.geometry import Point, Rect, Scale
from pinky.model.inputs import Tap
from pinky.model.phones import App, Phone, PhoneState, Snapshot
from pinky.model.tree import Tree
from pinky.model.verdicts import Move, Question, Verdict
from pinky.policy.detect import effect_of
from pinky.policy.guard import Guard
from pinky.policy.redaction import redact
from pinky.screen import Refs, lay_out, render

_NO_PHONE = Phone(id="", name="", platform="", backend="", state=PhoneState.OFFLINE)


def explain_tree(
    guard: Guard, tree: Tree, taps: Sequence[Point]
) -> tuple[str, list[tuple[Effect, Verdict]]]:
    """The text is for the person who has the file, so a blocked app's is given too."""
    app = App(id=tree.app_id, name=tree.app_name or tree.app_id)
    snapshot = Snapshot(size=tree.size, app=app, tree=tree)
    redacted = redact(snapshot, mask_codes=guard.policy.mask_codes)
    judged = []
    for at in taps:
        if not Rect.of(tree.size).contains(at):
            size = f"{tree.size.width}x{tree.size.height}"
            raise PinkyError(f"The point {at.x},{at.y} is off this screen, which is {size}.")
        effect = effect_of(Tap(at), snapshot, categories=guard.categories_of(app))
        question = Question(
            at=0, phone=_NO_PHONE, app=app, move=Move.TOUCH, effect=effect, scope=Scope()
        )
        judged.append((evolve(effect, label=redacted.conceal(effect.label)), guard.weigh(question)))
    return render(lay_out(redacted.snapshot, Refs(), Scale())), judged
