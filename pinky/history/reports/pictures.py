"""A report's screenshots, each with its step's touch drawn over it."""

import base64
from hashlib import sha256
from io import BytesIO
from typing import Any

from attrs import frozen
from PIL import Image

from pinky.history.reports.markup import Html, fill, together
from pinky.recent import Recent
from pinky.storage.database import Row

_MOST_REMEMBERED = 256
_FINGER_SHARE = 1 / 28  # Its radius, of the screen's shorter side.


@frozen
class _Embedded:
    id: str
    width: int
    height: int


class Pictures:
    """A screenshot that came lately is pointed at, as one step's after is the next one's before."""

    def __init__(self) -> None:
        self._recent: Recent[bytes, _Embedded] = Recent(_MOST_REMEMBERED)
        self._count = 0

    def draw(self, webp: bytes, label: str, touch: Row | None) -> Html:
        """Raise OSError for a damaged one."""
        digest = sha256(webp).digest()
        if picture := self._recent.get(digest):
            image = fill('<use href="#{id}"/>', id=picture.id)
        else:
            self._count += 1
            picture = _Embedded(f"picture-{self._count}", *Image.open(BytesIO(webp)).size)
            image = fill(
                '<image id="{id}" width="{width}" height="{height}" '
                'href="data:image/webp;base64,{data}"/>',
                id=picture.id,
                width=picture.width,
                height=picture.height,
                data=Html(base64.b64encode(webp).decode()),
            )
        self._recent.keep(digest, picture)
        marks = _marks(touch, picture) if touch else ""
        return fill(
            '<svg role="img" aria-label="{label}" viewBox="0 0 {width} {height}">{inside}</svg>',
            label=label + ", with the touch marked" * bool(marks),
            width=picture.width,
            height=picture.height,
            inside=together([image, marks]),
        )


def _marks(touch: Row, picture: _Embedded) -> Html:
    """Twice, since pink on white stands out on an app of any colour."""
    width, height = touch["screen"]["width"], touch["screen"]["height"]
    if (width - height) * (picture.width - picture.height) < 0:
        return Html()  # The phone turned between the picture and the touch.
    shapes = [_path(path, round(min(width, height) * _FINGER_SHARE)) for path in touch["paths"]]
    if box := touch["target"]:
        size = {"width": box["right"] - box["left"], "height": box["bottom"] - box["top"]}
        rect = '<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="12"/>'
        shapes.insert(0, fill(rect, **box, **size))
    return fill(
        '<svg class="touch" viewBox="0 0 {width} {height}" preserveAspectRatio="none">'
        '<g class="halo">{shapes}</g><g>{shapes}</g></svg>',
        width=width,
        height=height,
        shapes=together(shapes),
    )


def _path(points: list[dict[str, Any]], radius: int) -> Html:
    """With a dot where the finger went down."""
    return fill(
        '<polyline points="{points}"/><circle cx="{x}" cy="{y}" r="{radius}"/>',
        points=" ".join(f"{at['x']},{at['y']}" for at in points),
        radius=radius,
        **points[0],
    )
