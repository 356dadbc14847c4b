"""Whether the screen that a person allowed a step on is still the one in front."""

from pinky.model.phones import Snapshot
from pinky.model.tree import Role, Tree, outside
from pinky.screen.countdown import BREAK, Timed

# Neither read says when in its few seconds it saw the screen.
_SLACK_SECONDS = 6


def unchanged(before: Snapshot, after: Snapshot, elapsed: float) -> bool:
    """Same app, size, text and state, but for countdowns that lost about `elapsed` seconds."""
    if before.tree is None or after.tree is None:
        return False
    if (before.app, before.size, before.locked) != (after.app, after.size, after.locked):
        return False
    if before.illegible != after.illegible:
        return False
    states, text = _content(before.tree)
    later_states, later_text = _content(after.tree)
    return states == later_states and Timed.of(text).ran_down_to(
        Timed.of(later_text), elapsed - _SLACK_SECONDS, elapsed + _SLACK_SECONDS
    )


def _content(tree: Tree) -> tuple[list[object], str]:
    """What must stay exactly as it is, and the text in which a timer may run."""
    states: list[object] = [tree.app_id]
    texts: list[str] = []
    for node in outside({Role.STATUS_BAR}, tree.nodes):
        if node.role is Role.INPUT:
            states.append((node.package, node.text, node.description, node.hint, node.password))
        elif node.text or node.description or node.selected or node.checked is not None:
            # The count places a wordless tick or highlight beside the text it belongs to.
            states.append((node.package, node.checked, node.selected, len(texts)))
            texts += filter(None, (node.text, node.description))
    return states, BREAK.join(texts)
