"""A snapshot as an agent works with it: a list of elements with refs."""

from attrs import field, frozen

from pinky.model.geometry import Point, Rect, Scale
from pinky.model.phones import Snapshot
from pinky.model.tree import Role
from pinky.screen.identity import identify
from pinky.screen.outline import Entry, outline
from pinky.screen.reach import finger_room, tap_points
from pinky.screen.refs import Refs
from pinky.screen.words import tidy

# No screen is larger, and the work of finding a tap point grows with the size.
_LARGEST_SCREEN = Rect(0, 0, 8192, 8192)


@frozen(kw_only=True)
class Element:
    """One line of the listing. Positions are in the phone's pixels."""

    ref: int
    role: Role
    label: str
    node: int  # Its index in the tree.
    bounds: Rect  # The part that is on the screen and not scrolled away.
    point: Point  # Where a tap lands. When it is covered, a tap here hits something else.
    covered: bool
    enabled: bool
    focused: bool
    selected: bool
    checked: bool | None
    scrollable: bool
    password: bool
    value: str = field(repr=False)  # What an input or slider holds. Never a password.


@frozen
class OcrLine:
    """Words read from the pixels. It has no ref, so it is tapped by its point."""

    text: str
    bounds: Rect


@frozen(kw_only=True)
class Screen:
    snapshot: Snapshot
    scale: Scale
    elements: tuple[Element, ...]
    ocr: tuple[OcrLine, ...] = ()

    def find(self, ref: int) -> Element | None:
        return next((element for element in self.elements if element.ref == ref), None)

    @property
    def focus(self) -> Element | None:
        """Each window has a focus of its own. Typing goes to the one that is an input."""
        focused = [element for element in self.elements if element.focused]
        return max(focused, key=lambda it: (it.role is Role.INPUT, it.node), default=None)


def lay_out(snapshot: Snapshot, refs: Refs, scale: Scale) -> Screen:
    if snapshot.tree is None:
        raise ValueError("A snapshot without a tree has only a header.")
    nodes = snapshot.tree.nodes
    screen = Rect.of(snapshot.size).intersection(_LARGEST_SCREEN)
    entries = outline(nodes, screen)
    points = tap_points(entries, nodes, screen, snapshot.keyboard_area)

    room = finger_room(screen)
    listed = [
        entry
        for entry in entries
        if entry.listed and not _is_clutter(entry, entry.node.index in points, room)
    ]
    app = snapshot.app.id or snapshot.app.name if snapshot.app else snapshot.tree.app_id
    numbers = refs.assign(identify(listed, nodes, screen, app))
    elements = (
        Element(
            ref=ref,
            role=entry.role,
            label=entry.label,
            node=entry.node.index,
            bounds=entry.box,
            point=points.get(entry.node.index) or entry.box.center,
            covered=entry.node.index not in points,
            enabled=entry.node.enabled,
            focused=entry.focused,
            # Android also selects a text to make it scroll.
            selected=entry.node.selected and entry.takes_taps,
            checked=entry.checked,
            scrollable=entry.node.scrollable,
            password=entry.node.password,
            value=entry.value,
        )
        for ref, entry in zip(numbers, listed, strict=True)
    )
    ocr = (OcrLine(text, node.bounds) for node in nodes if node.ocr and (text := tidy(node.text)))
    return Screen(snapshot=snapshot, scale=scale, elements=tuple(elements), ocr=tuple(ocr))


def _is_clutter(entry: Entry, reachable: bool, room: int) -> bool:
    """A wordless button that is a divider, or that no tap can work."""
    if entry.words or entry.role is not Role.BUTTON or entry.focused:
        return False
    is_hairline = min(entry.box.width, entry.box.height) < room
    if is_hairline or (entry.controls and not reachable):
        return True
    return not (entry.name or (reachable and entry.node.enabled))
