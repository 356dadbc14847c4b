"""Finds where the system's own screens show something of another app, and of which."""

import re
from collections.abc import Callable, Iterator, Sequence

from pinky.model.geometry import Rect, Size
from pinky.model.phones import Snapshot
from pinky.model.tree import Node, Role
from pinky.policy.redaction.pieces import AFTER_NAME, Form, Piece
from pinky.policy.redaction.springboard import springboard_pieces
from pinky.screen.ios import SPRINGBOARD

_SYSTEM = re.compile(r"systemui|launcher|recents|quickstep|trebuchet|\.home$").search


def _ids(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Resource ids, in lower case and without underscores.
_STACKS = _ids("notificationstackscroller notificationstackscrolllayout")
_ROWS = _ids("expandablenotificationrow statusbarlatesteventcontent notificationview")
_ROW_PARTS = _ROWS | _ids("expanded expandedpublic appnametext")
_STACK_FURNITURE = _ids(
    "headerlabel dismisstext managetext historybutton settingsbutton nonotifications clearall"
)
_PLAYERS = _ids("qsmediacontrols mediaplayer mediacontrols")
_ICON_STRIPS = _ids(
    "notificationicons notificationshelf overflowiconsview aodnotificationiconcontainer "
    "leftalignednotificationiconcontainer"
)
_APP_NAMES = _ids("appnametext appname mediaappname pkgname")
_PANELS = re.compile(r"overviewpanel|recents?(view|container|panel|list)|taskstack").match
_CARDS = _ids("task taskview taskviewsingle taskviewgrouped taskviewdesktop taskcard")
_THUMBNAILS = re.compile(r"(task(view)?|bottomright)?(snapshot|thumbnail)(view)?").fullmatch
_CARD_NAMES = _ids("label title icontitle tasktitle tasklabel taskname appname applabel")

_PLAYING = re.compile(r".* is playing from (.+)", re.DOTALL).fullmatch
_LOWEST_CARD = 0.2  # Of the screen's height.
_LARGEST_CARD = 0.9  # Of the screen's area.
_CARD_LEVELS = 3  # Between a card and its thumbnail.


def pieces_on(snapshot: Snapshot) -> Iterator[Piece]:
    nodes = snapshot.nodes
    home = snapshot.app.id if snapshot.app and snapshot.app.home else None
    index = 0
    while index < len(nodes):
        root = nodes[index]
        if root.package == SPRINGBOARD:
            yield from springboard_pieces(nodes, root, snapshot.size)
        elif root.role is not Role.STATUS_BAR and (root.package == home or _SYSTEM(root.package)):
            yield from _Window(nodes, root, snapshot.size).pieces()
        index = root.end


class _Window:
    """One of Android's."""

    def __init__(self, nodes: Sequence[Node], root: Node, size: Size) -> None:
        self._nodes, self._root, self._size = nodes, root, size
        self._id = {
            node.index: node.identifier.rpartition("/")[2].replace("_", "").lower()
            for node in self._inside(root)
        }

    def pieces(self) -> Iterator[Piece]:
        cards = self._thumbnail_holders()
        widgets = set() if "systemui" in self._root.package else self._widgets()
        index, panel_end = self._root.index, 0
        while index < self._root.end:
            node, name = self._nodes[index], self._id[index]
            if node.role is Role.STATUS_BAR:
                index = node.end
                continue
            if name in _ROWS or name in _PLAYERS or self._is_unnamed_row(node):
                yield self._notification(node)
            elif name in _ICON_STRIPS and self._has_words(node):
                yield self._piece(Form.NOTIFICATION, node, set())
            elif name in _CARDS or index in cards or (index < panel_end and self._is_card(node)):
                yield self._card(node)
            elif index in widgets:
                yield self._piece(Form.WIDGET, node, self._packages(self._inside(node)))
            else:
                panel_end = max(panel_end, node.end) if _PANELS(name) else panel_end
                index += 1
                continue
            index = node.end

    def _is_unnamed_row(self, node: Node) -> bool:
        """Whatever the list of notifications holds is one, unless it is known not to be."""
        if node.parent is None or self._id[node.parent] not in _STACKS:
            return False
        ids = {self._id[part.index] for part in self._inside(node)}
        if ids & _ROW_PARTS:
            return True
        return not ids & (_STACK_FURNITURE | _PLAYERS) and self._has_words(node)

    def _notification(self, row: Node) -> Piece:
        """A group's header speaks for its children, but one child not for another."""
        children = list(self._outermost(row, "expandablenotificationrow".__eq__))
        in_children = {at for child in children for at in range(child.index, child.end)}
        header = self._senders([it for it in self._inside(row) if it.index not in in_children])
        apps = header.union(*(self._senders(self._inside(it)) or header or {""} for it in children))
        return self._piece(Form.NOTIFICATION, row, apps)

    def _senders(self, parts: Sequence[Node]) -> set[str]:
        """A title is the sender's to choose, so only what the system wrote counts."""
        names = {part.text.strip() for part in parts if self._id[part.index] in _APP_NAMES}
        if self._id[parts[0].index] in _PLAYERS and (playing := _PLAYING(parts[0].description)):
            names.add(playing[1])
        return self._packages(parts) or names - {""}

    def _is_card(self, node: Node) -> bool:
        is_tall = node.bounds.height >= _LOWEST_CARD * self._size.height
        return is_tall and (node.clickable or node.long_clickable) and self._may_be_card(node)

    def _may_be_card(self, node: Node) -> bool:
        largest = _LARGEST_CARD * self._size.width * self._size.height
        is_panel = node.role is Role.LIST or _PANELS(self._id[node.index])
        return not is_panel and node.bounds.area < largest

    def _thumbnail_holders(self) -> set[int]:
        holders = set()
        for node in self._outermost(self._root, _THUMBNAILS):
            for _ in range(_CARD_LEVELS):
                if node.parent is None or not self._may_be_card(self._nodes[node.parent]):
                    break
                node = self._nodes[node.parent]
                if node.clickable or self._id[node.index] in _CARDS:
                    break
            holders.add(node.index)
        return holders

    def _card(self, card: Node) -> Piece:
        parts = self._inside(card)
        thumbnails = list(self._outermost(card, _THUMBNAILS))
        apps = {node.description for node in (card, *thumbnails)}
        apps |= {part.text for part in parts if self._id[part.index] in _CARD_NAMES}
        apps = {app.strip() for app in apps} - {""}
        if len({AFTER_NAME.split(app)[0] for app in apps}) < len(thumbnails):
            apps.add("")  # One half of a split screen has no name.
        pictures = tuple(node.bounds for node in thumbnails or [card])
        return self._piece(Form.CARD, card, apps, pictures)

    def _widgets(self) -> set[int]:
        """A widget's views keep their app's package or ids, in a frame that has its label."""
        frames = set()
        labelled: dict[int | None, int | None] = {None: None}
        skip_until = 0
        for node in self._inside(self._root):
            above = labelled[node.parent]
            is_frame = node.description and self._may_be_card(node)
            labelled[node.index] = node.index if is_frame else above
            if node.index >= skip_until and self._packages([node]):
                frames.add(node.index if above is None else above)
                skip_until = node.end
        return frames

    def _packages(self, parts: Sequence[Node]) -> set[str]:
        packages = {part.package for part in parts}
        packages.update(it.identifier.partition(":")[0] for it in parts if ":id/" in it.identifier)
        packages -= {"", "android", self._root.package}
        return {package for package in packages if not _SYSTEM(package)}

    def _piece(
        self, form: Form, root: Node, apps: set[str], thumbnails: tuple[Rect, ...] = ()
    ) -> Piece:
        return Piece.of(form, self._inside(root), apps, thumbnails)

    def _outermost(self, within: Node, is_wanted: Callable[[str], object]) -> Iterator[Node]:
        index = within.index + 1
        while index < within.end:
            if self._id[index] and is_wanted(self._id[index]):
                yield self._nodes[index]
                index = self._nodes[index].end
            else:
                index += 1

    def _has_words(self, node: Node) -> bool:
        return any(part.text or part.description for part in self._inside(node))

    def _inside(self, node: Node) -> Sequence[Node]:
        return self._nodes[node.index : node.end]
