"""Fingerprints of screens and of moves on them. No text goes into one."""

from collections.abc import Hashable, Iterator

from attrs import frozen

from pinky.model.inputs import Drag, Input, Launch, Press, Strokes, Swipe, Tap
from pinky.model.phones import Snapshot
from pinky.model.tree import SYSTEM_PARTS, Node, Role, outside


@frozen
class Shape:
    """Equal for screens of one app with the same kinds of node, however many of each."""

    app: int
    kinds: int


def shape_of(snapshot: Snapshot) -> Shape:
    depths: dict[int | None, int] = {}
    kinds = set()
    for node in _own_nodes(snapshot):
        depth = depths[node.index] = depths.get(node.parent, 0) + 1
        kinds.add((depth, node.role, node.identifier, _has_words(node)))
    app = snapshot.app.id if snapshot.app else None
    return Shape(hash((app, snapshot.size, snapshot.locked)), hash(frozenset(kinds)))


def fullness(snapshot: Snapshot) -> int:
    return sum(map(_has_words, _own_nodes(snapshot)))


def move_of(input: Input, on: Snapshot) -> int:
    """Equal for inputs of one kind, at the same target, on screens of one shape."""
    target: Hashable = None
    match input:
        case Launch(app):
            return hash(app.id)  # Wherever from.
        case Tap(at, long):
            under = [it for it in _own_nodes(on) if it.clickable and it.bounds.contains(at)]
            target = under[-1].bounds if under else at, long
        case Swipe() | Drag():
            across, down = input.end.x - input.start.x, input.end.y - input.start.y
            target = (abs(across) > abs(down), max(across, down, key=abs) > 0)
        case Strokes():
            target = input.name, input.aims
        case Press(key):
            target = key
    return hash((shape_of(on), type(input), target))


def _own_nodes(snapshot: Snapshot) -> Iterator[Node]:
    packages = ("", snapshot.app.id if snapshot.app else "")
    nodes = outside(SYSTEM_PARTS, snapshot.nodes)
    return (node for node in nodes if node.package in packages and not node.ocr)


def _has_words(node: Node) -> bool:
    return node.role is not Role.INPUT and bool(node.text or node.description)
