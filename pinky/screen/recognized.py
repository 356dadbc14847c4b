"""Adds what OCR found to a snapshot."""

from collections.abc import Iterable, Sequence

from attrs import evolve, field, frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.model.tree import Node, Role
from pinky.screen.words import says, tidy


@frozen
class Line:
    """Writing in the phone's pixels. `text` is empty when it could not be read."""

    bounds: Rect
    text: str = field(repr=False)


def with_lines(snapshot: Snapshot, lines: Iterable[Line]) -> Snapshot:
    """Each line becomes a window of its own. What the tree says at that place is left out."""
    if snapshot.tree is None:
        raise ValueError("A snapshot without a tree takes no lines.")
    nodes = snapshot.tree.nodes
    worded = [node for node in nodes if node.text or node.description or node.hint]
    fresh = _in_reading_order(line for line in lines if not _is_known(line, worded))
    package = snapshot.app.id if snapshot.app else snapshot.tree.app_id
    added = (
        Node(
            index=index,
            parent=None,
            end=index + 1,
            role=Role.TEXT,
            bounds=line.bounds,
            text=line.text,
            package=package,
            ocr=True,
        )
        for index, line in enumerate((line for line in fresh if line.text), len(nodes))
    )
    return evolve(
        snapshot,
        tree=evolve(snapshot.tree, nodes=(*nodes, *added)),
        illegible=(*snapshot.illegible, *(line.bounds for line in fresh if not line.text)),
    )


def _is_known(line: Line, worded: Sequence[Node]) -> bool:
    center = line.bounds.center
    there = (node for node in worded if node.bounds.contains(center))
    if line.text:
        return any(
            says(tidy(words), line.text)
            for node in there
            for words in (node.text, node.description, node.hint)
        )
    # Only a node that fits it closely can be taken to hold what could not be read.
    return any(
        node.text and node.bounds.height <= 3 * line.bounds.height and _spans(node.bounds, line)
        for node in there
    )


def _spans(box: Rect, line: Line) -> bool:
    return box.intersection(line.bounds).width >= line.bounds.width - line.bounds.height


def _in_reading_order(lines: Iterable[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.bounds.center.y, line.bounds.left)):
        if rows and line.bounds.center.y < rows[-1][0].bounds.bottom:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.bounds.left)]
