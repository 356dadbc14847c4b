from attrs import evolve

from pinky.model.geometry import Rect, Scale
from pinky.model.tree import Node, Role
from pinky.screen import Refs, lay_out, render
from tests.support.trees import snapshot


def look(*views, refs=None, scale=1.0, **facts):
    return lay_out(snapshot(*views, **facts), refs or Refs(), Scale(scale))


def lines(*views, **options):
    """The listing below its header."""
    return render(look(*views, **options)).split("\n")[1:]


def labelled(screen, label):
    [element] = [element for element in screen.elements if element.label == label]
    return element


def band(row, left=0, right=1080, height=100):
    """The bounds of a row, counted from below the status bar."""
    return (left, 100 + row * height, right, 100 + (row + 1) * height)


def with_ocr(screen, *found):
    """The snapshot with these pairs of text and bounds read from its pixels."""
    nodes = screen.tree.nodes
    added = (
        Node(
            index=i, parent=None, end=i + 1, role=Role.TEXT, bounds=Rect(*box), text=text, ocr=True
        )
        for i, (text, box) in enumerate(found, len(nodes))
    )
    return evolve(screen, tree=evolve(screen.tree, nodes=(*nodes, *added)))
