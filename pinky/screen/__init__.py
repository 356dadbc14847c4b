"""What an agent is told of a screen. Pure: no I/O and no clock."""

from pinky.screen.gaps import unread_areas
from pinky.screen.layout import Element, OcrLine, Screen, lay_out
from pinky.screen.listing import header, render, render_change
from pinky.screen.markup import BadTree
from pinky.screen.parse import parse_tree
from pinky.screen.quoting import quote
from pinky.screen.recognized import with_lines
from pinky.screen.refs import Refs
from pinky.screen.stale import unchanged

__all__ = [
    "BadTree",
    "Element",
    "OcrLine",
    "Refs",
    "Screen",
    "header",
    "lay_out",
    "parse_tree",
    "quote",
    "render",
    "render_change",
    "unchanged",
    "unread_areas",
    "with_lines",
]
