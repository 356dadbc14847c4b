"""Policy applied to a saved tree, with no phone behind it."""

from collections.abc import Sequence

from pinky.model.agents import Scope
from pinky.model.geometry import Point, Scale
from pinky.model.inputs import Tap
from pinky.model.phones import App, Snapshot
from pinky.model.tree import Tree
from pinky.model.verdicts import Verdict
from pinky.policy.detect import effect_of
from pinky.policy.guard import Guard
from pinky.policy.redaction import redact
from pinky.screen import Refs, lay_out, render


def explain_tree(tree: Tree, taps: Sequence[Point]) -> tuple[str, list[Verdict]]:
    """The text is for the person who has the file, so a blocked app's is given too."""
    guard = Guard()
    app = App(id=tree.app_id, name=tree.app_name or tree.app_id)
    snapshot = Snapshot(size=tree.size, app=app, tree=tree)
    categories = guard.catalog.categories_of(app)
    effects = [effect_of(Tap(at), snapshot, categories=categories) for at in taps]
    text = render(lay_out(redact(snapshot).snapshot, Refs(), Scale()))
    return text, [guard.weigh(effect, categories, Scope()) for effect in effects]
