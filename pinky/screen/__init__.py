"""What an agent is told of a screen. Pure: no I/O and no clock."""

from pinky.screen.markup import BadTree
from pinky.screen.parse import parse_tree

__all__ = ["BadTree", "parse_tree"]
