from pinky.model.geometry import Scale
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
