"""Cuts out of a capture the pixels that OCR may see."""

from collections.abc import Sequence
from hashlib import sha256

from attrs import astuple, field, frozen
from PIL import Image

from pinky.model.geometry import Rect, Size

_BLACK = 8  # Of 255: what lossy encoding makes of black.
_BAR_SHARE = 0.07  # Of the screen's height. System bars still show over a secure window.
_FILL = (128, 128, 128)


@frozen
class Sheet:
    """The smallest box around some areas of a screen, blank outside them."""

    box: Rect
    pixels: bytes = field(repr=False)  # RGB.

    @property
    def key(self) -> tuple[Rect, bytes]:
        return self.box, sha256(self.pixels).digest()


def cut_out(image: Image.Image, size: Size, areas: Sequence[Rect]) -> Sheet | None:
    """None when the areas are black, as a secure window or surface is in a capture."""
    screen = image.resize((size.width, size.height), Image.Resampling.LANCZOS)
    bar = round(size.height * _BAR_SHARE)
    between_bars = Rect(0, bar, size.width, size.height - bar)
    inner = [part for area in areas if not (part := area.intersection(between_bars)).empty]
    if all(_is_black(screen.crop(astuple(area))) for area in inner or areas):
        return None
    box = Rect.around(areas)
    sheet = Image.new("RGB", (box.width, box.height), _FILL)
    for area in areas:
        sheet.paste(screen.crop(astuple(area)), (area.left - box.left, area.top - box.top))
    return Sheet(box, sheet.tobytes())


def _is_black(image: Image.Image) -> bool:
    return image.convert("L").point(lambda level: level > _BLACK).getbbox() is None
