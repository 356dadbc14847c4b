"""Recognises Pinky's own page, where an agent could answer its own questions."""

from collections.abc import Collection

from pinky.model.tree import Tree

MARKER = "Pinky: for people only"


def shows_pinky(tree: Tree, addresses: Collection[str]) -> bool:
    return any(
        MARKER in text or any(address in text for address in addresses)
        for node in tree.nodes
        for text in (node.text, node.description)
    )
