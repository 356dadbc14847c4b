"""Reads an accessibility tree of either platform."""

from pinky.model.tree import Tree
from pinky.screen.android import android_tree
from pinky.screen.ios import ios_tree
from pinky.screen.markup import IOS_PREFIX, BadTree, read_markup


def parse_tree(data: bytes) -> Tree:
    """Read uiautomator's, Appium's or WebDriverAgent's output, or raise `BadTree`.

    Nodes that the phone calls invisible are dropped, unless they have focus or hold a
    visible one. Nodes without area stay: a web page's total may have scrolled out of sight.
    """
    markup = read_markup(data)
    if markup.tags and markup.tags[0].name.startswith(IOS_PREFIX):
        return ios_tree(markup)
    if not markup.wrappers:
        raise BadTree(
            "This XML is no accessibility tree: its root is not <hierarchy>, <displays> or an "
            "iOS element. Save the output of `uiautomator dump`, Appium or WebDriverAgent."
        )
    return android_tree(markup)
