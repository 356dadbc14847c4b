"""Images and QR codes."""

from io import BytesIO
from typing import Any, Unpack

import segno
from kivy.graphics import Color, Rectangle
from PIL import Image

from pinky_console.kit import paint
from pinky_console.kit.actions import run
from pinky_console.kit.loop import loop
from pinky_console.kit.paint import Rect
from pinky_console.kit.theme import px
from pinky_console.kit.view import Box, Drawn, View

Bounds = tuple[float, float, float, float]  # Left, top, right and bottom, in the image's pixels.

_LARGEST = 4096


class Picture(View):
    """A PNG, JPEG or WebP, as large as fits. `crop` shows a part, and `mark` outlines one."""

    defaults: Box = {"radius": 8}  # noqa: RUF012
    shrinks_down = True
    image = Drawn[Image.Image | None](None)
    crop = Drawn[Bounds | None](None)
    mark = Drawn[Bounds | None](None)
    failed = Drawn(False)

    def __init__(
        self,
        data: bytes,
        *,
        mark: Bounds | None = None,
        crop: Bounds | None = None,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(**box)
        self.mark, self.crop = mark, crop
        self._scaled: tuple[object, Any] = (None, None)
        run(lambda: self._load(data))

    def region(self) -> Bounds:
        if self.image is None:
            return self.crop if self.crop and _has_area(self.crop) else (0, 0, 9, 20)
        width, height = self.image.size
        left, top, right, bottom = self.crop or (0, 0, width, height)
        part = max(0, left), max(0, top), min(width, right), min(height, bottom)
        return part if _has_area(part) else (0, 0, width, height)

    @property
    def frame(self) -> Rect:
        """Where the picture is drawn."""
        left, top, right, bottom = self.region()
        return paint.fitted(self.inner, right - left, bottom - top)

    def content_width(self) -> int:
        left, top, right, bottom = self.region()
        tall = self.fixed_height or self.max_height
        return round(px(tall) * (right - left) / (bottom - top) if tall else right - left)

    def content_height(self, width: int) -> int:
        left, top, right, bottom = self.region()
        return round(width * (bottom - top) / (right - left))

    def paint(self) -> None:
        x, y, width, height = frame = self.frame
        if self.image is None or width < 1 or height < 1:
            paint.box("sunken", frame, self.radius)
            if self.failed:
                paint.icon("muted", "image_broken_variant", frame, 20)
            return
        Color(1, 1, 1, 1)
        texture = self._texture(self.image, (int(width), int(height)))
        Rectangle(texture=texture, pos=(x, y), size=(width, height))
        paint.box("press", frame, self.radius, stroke=1)
        if self.mark:
            self._paint_mark(self.mark)

    def _paint_mark(self, mark: Bounds) -> None:
        x, y, width, height = self.frame
        left, top, right, _ = self.region()
        scale, stroke = width / (right - left), 3 if width > px(160) else 2
        gap = px(stroke + 2)
        start = max(x, x + (mark[0] - left) * scale - gap)
        end = min(x + width, x + (mark[2] - left) * scale + gap)
        head = min(y + height, y + height - (mark[1] - top) * scale + gap)
        foot = max(y, y + height - (mark[3] - top) * scale - gap)
        paint.target((start, foot, end - start, head - foot), stroke)

    def _texture(self, image: Image.Image, size: tuple[int, int]) -> Any:
        """Scaled here, since the graphics card's scaling makes small text unreadable."""
        if self._scaled[0] != (key := (size, self.region())):
            scaled = image.resize(size, Image.Resampling.HAMMING, self.region())
            upended = scaled.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            self._scaled = key, paint.texture_of(paint.rounded(upended, self.radius))
        return self._scaled[1]

    async def _load(self, data: bytes) -> None:
        try:
            self.image = await loop.off_thread(_decode, data)
        except (OSError, ValueError, Image.DecompressionBombError):
            self.failed = True


class QrCode(View):
    """Dark on white in either theme, as cameras expect."""

    def __init__(self, text: str, size: float = 220) -> None:
        super().__init__(width=size, height=size, fill="white", border="line", radius=12)
        self.text = text
        rows = list(segno.make_qr(text, error="m").matrix_iter(border=0))
        shades = bytes(0 if dark else 255 for row in reversed(rows) for dark in row)
        self._texture = paint.texture_of(Image.frombytes("L", (len(rows),) * 2, shades))
        self._texture.mag_filter = "nearest"

    def paint(self) -> None:
        super().paint()
        modules = self._texture.width
        side = max(1, int(self.width) // (modules + 6)) * modules
        Color(1, 1, 1, 1)
        corner = round(self.center_x - side / 2), round(self.center_y - side / 2)
        Rectangle(texture=self._texture, pos=corner, size=(side, side))


def _has_area(bounds: Bounds) -> bool:
    return bounds[0] < bounds[2] and bounds[1] < bounds[3]


def _decode(data: bytes) -> Image.Image:
    image = Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP"))
    if max(image.size) > _LARGEST:
        raise ValueError("The image is too large.")
    return image.convert("RGB")
