"""A screen while its secrets are being taken out."""

from collections.abc import Collection

from attrs import define, evolve, field

from pinky.model.geometry import Rect
from pinky.model.tree import Node, Role

_MOST_BOXES = 64


@define
class Draft:
    """Nodes are changed and never removed, so an index means the same in the whole tree."""

    nodes: list[Node]
    covers: list[Rect] = field(factory=list)

    def reword(self, node: Node, text: str, description: str, hint: str) -> None:
        """Cover the node too, if its words change."""
        if (text, description, hint) == (node.text, node.description, node.hint):
            return
        self.nodes[node.index] = evolve(node, text=text, description=description, hint=hint)
        self.covers.append(node.bounds)

    def erase(self, node: Node) -> None:
        self.nodes[node.index] = Node(
            index=node.index,
            parent=node.parent,
            end=node.end,
            role=Role.GROUP,
            bounds=node.bounds,
            drawing_order=node.drawing_order,
        )


class Areas:
    """Very many boxes count as the one box around them, which keeps the work linear."""

    def __init__(self, boxes: Collection[Rect]) -> None:
        self._boxes = boxes if len(boxes) <= _MOST_BOXES else [Rect.around(boxes)]

    def touch(self, box: Rect) -> bool:
        return any(map(box.overlaps, self._boxes))
