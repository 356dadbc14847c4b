"""Whether a phone has gone to another screen, rather than updated the one that it was on."""

from pinky.model.phones import Snapshot
from pinky.model.tree import SYSTEM_PARTS, outside

_FEWEST_TEXTS = 5  # With fewer it may be a splash or a spinner, which goes by itself.


def moved_on(before: Snapshot, after: Snapshot) -> bool:
    """It was unlocked, another app is in front, or most of the words have gone."""
    if before.locked or after.locked:
        return not after.locked
    if before.app is None or after.app is None:
        return before.pixels_only  # There the app is known until something else moves the screen.
    if before.app.id != after.app.id:
        return True
    if after.tree is None:
        return False
    texts = _texts(before)
    return len(texts) >= _FEWEST_TEXTS and len(texts & _texts(after)) * 2 < len(texts)


def _texts(snapshot: Snapshot) -> set[str]:
    nodes = outside(SYSTEM_PARTS, snapshot.nodes)
    return {node.text or node.description for node in nodes} - {""}
