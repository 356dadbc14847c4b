"""Which apps an input could work through the system's own screens."""

from collections.abc import Iterator

from pinky.model.inputs import Input
from pinky.model.phones import Snapshot
from pinky.model.tree import Role
from pinky.policy.questions import reaches
from pinky.policy.redaction.other_apps import pieces_on


def apps_reached(input: Input, snapshot: Snapshot) -> Iterator[str]:
    """The names or ids of those whose notification or widget it could work."""
    nodes = snapshot.tree.nodes if snapshot.tree else ()
    for piece in pieces_on(snapshot):
        parts = nodes[piece.root.index : piece.root.end]
        replying = any(it.focused and it.role is Role.INPUT for it in parts)  # By the keyboard too.
        if replying or reaches(input, snapshot, (piece.box,)):
            yield from piece.apps
