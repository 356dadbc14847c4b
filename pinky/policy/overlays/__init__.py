"""What lies over a page, and the ways to close it that accept nothing.

See docs/agents/overlays.md.
"""

from pinky.policy.overlays.kinds import Kind, Way, kind_named
from pinky.policy.overlays.moves import Move, moves_for
from pinky.policy.overlays.recognizing import Overlay, overlays_on, still_shows

__all__ = [
    "Kind",
    "Move",
    "Overlay",
    "Way",
    "kind_named",
    "moves_for",
    "overlays_on",
    "still_shows",
]
