"""Takes secrets out of a screen before anything is made from it."""

from attrs import evolve, frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.policy.detect import credential_fields


@frozen
class Redacted:
    snapshot: Snapshot
    covers: tuple[Rect, ...]  # What a screenshot must not show.


def redact(snapshot: Snapshot) -> Redacted:
    if snapshot.tree is None:
        return Redacted(snapshot, (Rect.of(snapshot.size),))
    nodes = list(snapshot.tree.nodes)
    covers = []
    for index in sorted(credential_fields(snapshot.tree)):
        field = nodes[index]
        covers.append(field.bounds)
        # Code fields often draw each digit in a child of its own.
        for child in nodes[index + 1 : field.end]:
            if any(map(str.isdigit, child.text + child.description)):
                nodes[child.index] = evolve(child, text="", description="")
        nodes[index] = evolve(field, text="•" if field.text else "", password=True)
        if field.focused and snapshot.keyboard_area:  # Its suggestions may hold the code.
            covers.append(snapshot.keyboard_area)
    if not covers:
        return Redacted(snapshot, ())
    return Redacted(evolve(snapshot, tree=evolve(snapshot.tree, nodes=tuple(nodes))), tuple(covers))
