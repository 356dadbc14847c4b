"""A ref as it is drawn on a screenshot."""

from attrs import frozen

from pinky.model.geometry import Rect


@frozen
class Mark:
    ref: int
    box: Rect  # In the phone's pixels.
