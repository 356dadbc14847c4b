"""What is known of a tree whatever the input. Every question about one tree shares it."""

from weakref import finalize

from pinky.model.geometry import Size
from pinky.model.tree import Tree
from pinky.policy.detect.fields import Fields
from pinky.policy.detect.layout import Layout
from pinky.policy.detect.page import Page
from pinky.policy.detect.prices import Prices


class Survey:
    def __init__(self, tree: Tree, size: Size) -> None:
        self.page = Page(tree, size)
        self.fields = Fields(self.page)
        self.prices = Prices(self.page, self.fields)
        self.layout = Layout(self.page)


# By the tree's identity, since hashing one costs as much as indexing it.
_surveys: dict[tuple[int, Size], Survey] = {}


def survey_of(tree: Tree, size: Size) -> Survey:
    """It lasts as long as the tree does, so no screen's text outlives the screen."""
    key = id(tree), size
    if key not in _surveys:
        _surveys[key] = Survey(tree, size)
        finalize(tree, _surveys.pop, key, None)
    return _surveys[key]
