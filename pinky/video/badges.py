"""Draws refs on a screenshot: a frame around each control, and its number in the same colour."""

from collections.abc import Iterator, Sequence
from math import ceil

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from pinky.model.geometry import Rect, Scale, Size
from pinky.model.marks import Mark

# White is legible on each, at a contrast of 4.5 or more.
COLOURS = ("#D3113F", "#0B5FE0", "#0A7D33", "#9127D6", "#B34E00", "#00778A")

_LINES_ACROSS = 36  # The type's size, as a share of the screen's shorter side.
_LINES_ACROSS_IF_DENSE = 48
_DENSE = 70  # Marks.
_SMALLEST_TYPE = 12
_EDGE = 40  # Of 255: a step in brightness that is writing or an icon, and not noise.

# What a place costs, if all of the badge is so.
_ON_BADGE = 1000.0
_ON_INK = 25.0
_ON_NEIGHBOUR = 1.5
_OUTSIDE = 0.4
_FOR_EACH_PLACE_PASSED = 0.02


def draw_marks(image: Image.Image, marks: Sequence[Mark], scale: Scale) -> dict[int, Rect]:
    """Return where each ref went. Cover the image first, since that depends on its pixels."""
    lines = _LINES_ACROSS_IF_DENSE if len(marks) > _DENSE else _LINES_ACROSS
    height = max(_SMALLEST_TYPE, min(image.size) // lines)
    font, rim = ImageFont.load_default(height), max(1, height // 12)
    boxes = {mark.ref: scale.rect(mark.box) for mark in marks}
    sizes = {ref: Size(ceil(font.getlength(str(ref))) + 4 * rim, height + rim) for ref in boxes}
    badges = _place(image, boxes, sizes)

    draw = ImageDraw.Draw(image)
    colours = {ref: COLOURS[index % len(COLOURS)] for index, ref in enumerate(boxes)}
    for ref in reversed(badges):
        if not boxes[ref].empty:
            draw.rectangle(_corners(boxes[ref]), outline=colours[ref], width=rim)
    for ref, badge in badges.items():
        draw.rectangle(_corners(badge), colours[ref], outline="white")
        middle = (badge.left + badge.right) / 2, (badge.top + badge.bottom) / 2
        draw.text(middle, str(ref), "white", font, anchor="mm", stroke_width=height / 60)
    return badges


def _place(image: Image.Image, boxes: dict[int, Rect], sizes: dict[int, Size]) -> dict[int, Rect]:
    edges = image.convert("L").filter(ImageFilter.FIND_EDGES)
    # The filter leaves the outermost pixels as they were.
    ink = ImageOps.expand(ImageOps.crop(edges, 1), 1).point(lambda level: level > _EDGE)
    badges: dict[int, Rect] = {}
    # A small control has the fewest places, so it chooses first.
    for ref in sorted(boxes, key=lambda ref: _area(boxes[ref])):
        box, size = boxes[ref], sizes[ref]
        reach = Rect(
            box.left - size.width,
            box.top - size.height,
            box.right + size.width,
            box.bottom + size.height,
        )
        taken = [it for it in badges.values() if it.shared_area(reach)]
        neighbours = [
            it for it in boxes.values() if it.shared_area(reach) and it.intersection(box) != box
        ]
        costs: dict[Rect, float] = {}
        for passed, place in enumerate(_places(box, size, Size(*image.size))):
            pixels = (
                _ON_BADGE * sum(place.shared_area(it) for it in taken)
                + _ON_INK
                * ink.crop((place.left, place.top, place.right, place.bottom)).histogram()[1]
                + _ON_NEIGHBOUR * max((place.shared_area(it) for it in neighbours), default=0)
                + _OUTSIDE * (_area(place) - place.shared_area(box))
            )
            costs.setdefault(place, pixels / _area(place) + _FOR_EACH_PLACE_PASSED * passed)
        badges[ref] = min(costs, key=costs.__getitem__)
    return badges


def _places(box: Rect, badge: Size, image: Size) -> Iterator[Rect]:
    """Along the frame, inside and then outside, the likeliest to be looked at first."""
    width, height = badge.width, badge.height
    across = box.left, box.right - width, box.center.x - width // 2
    down = box.top, box.bottom - height, box.center.y - height // 2
    corners = [
        *((x, y) for y in down for x in across),
        *((x, y) for x in (box.left - width, box.right) for y in down),
        *((x, y) for y in (box.top - height, box.bottom) for x in across),
    ]
    for x, y in corners:
        left, top = max(0, min(x, image.width - width)), max(0, min(y, image.height - height))
        yield Rect(left, top, left + width, top + height)


def _area(box: Rect) -> int:
    return 0 if box.empty else box.width * box.height


def _corners(box: Rect) -> tuple[int, int, int, int]:
    return box.left, box.top, box.right - 1, box.bottom - 1
