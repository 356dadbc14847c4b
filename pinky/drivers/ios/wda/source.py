"""From WebDriverAgent's trees, which are in points, to one screen in pixels. It does no I/O."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from typing import Any

from attrs import evolve, field, frozen

from pinky.drivers.ios.wda.session import MOST_LEVELS
from pinky.model.geometry import Point, Rect, Size
from pinky.model.tree import Role, Tree
from pinky.screen.ios import SPRINGBOARD, ios_tree
from pinky.screen.markup import IOS_PREFIX, MAX_NODES, BadTree, Markup, Tag, read_markup, select

_FRAME = ("x", "y", "width", "height")
_NOWHERE = Rect(0, 0, 0, 0)
_FARTHEST = 1e7
_ALERTS = (IOS_PREFIX + "Alert", IOS_PREFIX + "Sheet")
_KEYBOARD = IOS_PREFIX + "Keyboard"
# WebDriverAgent knows these two by the same names.
_OVERLAY, _BANNER = "SBTransientOverlayWindow", "NotificationShortLookView"
_TAKE_TEXT = tuple(
    IOS_PREFIX + kind
    for kind in ("TextField", "SecureTextField", "SearchField", "TextView", "Keyboard")
)


@frozen
class Focus:
    """What has the keyboard's focus. The tree does not say."""

    kind: str
    bounds: Rect
    text: str = field(repr=False)

    @classmethod
    def of(cls, element: Mapping[str, Any], scale: float) -> "Focus":
        value, frame = element.get("attribute/value"), element.get("rect")
        empty = value is None or value == element.get("attribute/placeholderValue")
        bounds = _pixels(frame, scale) if isinstance(frame, dict) else _NOWHERE
        return cls(str(element.get("type")), bounds, "" if empty else str(value))

    @property
    def shows_text(self) -> bool:
        return self.kind in _TAKE_TEXT

    def is_in(self, field: "Focus") -> bool:
        """A field grows and moves up as it fills."""
        meets = self.bounds == field.bounds or not self.bounds.intersection(field.bounds).empty
        return self.kind == field.kind and meets


@frozen
class Prompt:
    """An alert or an action sheet."""

    bounds: Rect
    words: str = field(repr=False)
    buttons: tuple[tuple[str, Rect], ...] = field(repr=False)

    def button_at(self, at: Point) -> str | None:
        """Its name, if that tells it from the others."""
        hit = [name for name, bounds in self.buttons if bounds.contains(at)]
        names = [name for name, _ in self.buttons]
        return hit[0] if len(hit) == 1 and hit[0] and names.count(hit[0]) == 1 else None

    def says(self, text: str) -> bool:
        return all(line in self.words for line in text.splitlines())


@frozen
class Scene:
    tree: Tree
    keyboard: Rect | None
    foreign: tuple[Rect, ...]
    prompt: Prompt | None
    focus: Focus | None


class Source:
    """One app's tree. Raises `BadTree` for one that cannot be trusted."""

    def __init__(self, data: bytes, scale: float) -> None:
        self.tags = read_markup(data).tags
        if not self.tags or self.tags[0].name != IOS_PREFIX + "Application":
            raise BadTree("WebDriverAgent sent no app's tree. Try again.")
        levels: list[int] = []
        for tag in self.tags:
            levels.append(1 if tag.parent is None else levels[tag.parent] + 1)
            box = _pixels(tag.attributes, scale)
            frame = box.left, box.top, box.width, box.height
            tag.attributes.update(zip(_FRAME, map(str, frame), strict=True))
        if max(levels) >= MOST_LEVELS:
            raise BadTree(
                f"The tree is truncated: iOS leaves out what is nested past {MOST_LEVELS} levels, "
                "so the screen cannot be judged. Go back, or call phone_handoff."
            )

    @property
    def takes_text(self) -> bool:
        return any(tag.name in _TAKE_TEXT for tag in self.tags)

    def banners(self, size: Size) -> tuple[Rect, ...]:
        """Of SpringBoard's tree. Each reaches to the screen's top, from where it slides."""
        boxes = (_bounds(tag) for tag in self.tags if _is(tag, _BANNER))
        return tuple(
            evolve(box, top=0) for box in boxes if not box.intersection(Rect.of(size)).empty
        )


def compose(
    app: Source, app_id: str, system: Source | None, focus: Focus | None, size: Size
) -> Scene:
    """The app's tree, under what SpringBoard lays over it."""
    frame = _bounds(app.tags[0])
    # A touch is measured from the app's corner. Some turned apps give their upright size.
    if frame not in (Rect.of(size), Rect(0, 0, size.height, size.width)):
        raise BadTree("The app's frame is not the screen's, so no touch can be aimed. Try again.")
    layers = [(app_id, app.tags), *((SPRINGBOARD, tags) for tags in _overlays(system, size))]
    if sum(len(tags) for _, tags in layers) > MAX_NODES:
        raise BadTree(f"The tree has more than {MAX_NODES:,} nodes. Try a simpler screen.")
    _, uppermost = layers[-1]  # What lies beneath it gets neither keys nor touches.
    if focus:
        _mark(focus, uppermost)
    tree = evolve(_stack(layers), size=size)
    screen = Rect.of(size)
    keyboards = [node.bounds for node in tree.nodes if node.role is Role.KEYBOARD]
    if system and len(layers) > 1:  # An alert that asks for a password brings its own.
        keyboards += (_bounds(tag) for tag in system.tags if tag.name == _KEYBOARD)
    showing = (box.intersection(screen) for box in keyboards)
    top = min((box.top for box in showing if not box.empty), default=None)
    foreign = list(system.banners(size) if system else ())
    prompt = _prompt(uppermost)
    if prompt and app_id == SPRINGBOARD:  # Around it shows an app that nothing is known of.
        foreign += _around(prompt.bounds, screen)
    return Scene(
        tree=tree,
        keyboard=None if top is None else evolve(screen, top=top),  # Its frame stops short.
        foreign=tuple(box for box in foreign if not box.intersection(screen).empty),
        prompt=prompt,
        focus=focus,
    )


def _overlays(system: Source | None, size: Size) -> Iterator[list[Tag]]:
    """Each takes every touch, so it is given the whole screen."""
    tags, index = system.tags if system else [], 1
    while index < len(tags):
        tag = tags[index]
        if not (tag.name in _ALERTS or (_is(tag, _OVERLAY) and tag.end > index + 1)):
            index += 1
            continue
        whole = dict(zip(_FRAME, map(str, (0, 0, size.width, size.height)), strict=True))
        window = Tag(IOS_PREFIX + "Window", whole, None, tag.end)
        placed = [window, *tags[1:index], evolve(tag, parent=0), *tags[index + 1 : tag.end]]
        yield select(placed, [0, *range(index, tag.end)])
        index = tag.end


def _stack(layers: Sequence[tuple[str, list[Tag]]]) -> Tree:
    trees = []
    for app_id, tags in layers:
        tags[0].attributes["bundleId"] = app_id
        trees.append(ios_tree(Markup(tags=tags)))
    nodes = list(trees[0].nodes)
    for tree in trees[1:]:
        first = len(nodes)
        nodes += (
            evolve(
                node,
                index=node.index + first,
                parent=None if node.parent is None else node.parent + first,
                end=node.end + first,
            )
            for node in tree.nodes
        )
    return evolve(trees[0], nodes=tuple(nodes))


def _mark(focus: Focus, tags: Sequence[Tag]) -> None:
    """Fields that lie exactly on each other are all marked, so that policy judges each."""
    for tag in tags:
        if tag.name == focus.kind and _bounds(tag) == focus.bounds:
            tag.attributes["focused"] = "true"


def _prompt(tags: Sequence[Tag]) -> Prompt | None:
    for index, tag in reversed(list(enumerate(tags))):
        if tag.name in _ALERTS:
            inside = tags[index : tag.end]
            words = (each.attributes.get(key, "") for each in inside for key in ("label", "value"))
            buttons = (each for each in inside if each.name == IOS_PREFIX + "Button")
            named = tuple((each.attributes.get("label", ""), _bounds(each)) for each in buttons)
            return Prompt(_bounds(tag), "\n".join(words), named)
    return None


def _around(box: Rect, screen: Rect) -> Iterator[Rect]:
    yield from (evolve(screen, bottom=box.top), evolve(screen, top=box.bottom))
    yield Rect(screen.left, box.top, box.left, box.bottom)
    yield Rect(box.right, box.top, screen.right, box.bottom)


def _is(tag: Tag, identifier: str) -> bool:
    return tag.attributes.get("name") == identifier


def _bounds(tag: Tag) -> Rect:
    return _pixels(tag.attributes, 1)


def _pixels(frame: Mapping[str, Any], scale: float) -> Rect:
    """What has no sane frame keeps its words for policy, but offers nothing to touch."""
    try:
        x, y, width, height = lengths = [float(frame[key]) * scale for key in _FRAME]
    except (KeyError, TypeError, ValueError, OverflowError):
        return _NOWHERE
    if not all(isfinite(n) and abs(n) < _FARTHEST for n in lengths) or min(width, height) < 0:
        return _NOWHERE
    return Rect(round(x), round(y), round(x + width), round(y + height))
