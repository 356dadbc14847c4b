"""A part of the system's own screens that shows something of another app."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto

from attrs import frozen

from pinky.model.geometry import Rect
from pinky.model.tree import Node

AFTER_NAME = re.compile(r"[,，،、]")  # Xiaomi adds whether a card is locked, and iOS the time.


class Form(Enum):
    NOTIFICATION = auto()
    CARD = auto()
    WIDGET = auto()


@frozen
class Piece:
    """A subtree that shows one app's content."""

    form: Form
    root: Node
    box: Rect
    apps: frozenset[str]  # Their ids or names. The empty name stands for one that is not told.
    thumbnails: tuple[Rect, ...] = ()

    @classmethod
    def of(
        cls, form: Form, parts: Sequence[Node], apps: set[str], thumbnails: tuple[Rect, ...] = ()
    ) -> "Piece":
        drawn = [part.bounds for part in parts if part.text and not part.bounds.empty]
        box = Rect.around([parts[0].bounds, *drawn, *thumbnails])
        return cls(form, parts[0], box, frozenset(apps or {""}), thumbnails)

    def allowed(self, may_show: Callable[[str], bool]) -> bool:
        if self.form is Form.CARD:
            return all(may_show(app) or may_show(AFTER_NAME.split(app)[0]) for app in self.apps)
        return all(map(may_show, self.apps))
