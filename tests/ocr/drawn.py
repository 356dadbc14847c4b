"""Screens drawn for the real model to read."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from pinky.model.geometry import Point, Rect, Size
from pinky.model.phones import App, Picture, Snapshot
from pinky.model.tree import Tree
from pinky.ocr import available

SIZE = Size(540, 1200)
WHOLE = (Rect.of(SIZE),)
GAME = App(id="org.example.game", name="Game")
EMPTY = Snapshot(size=SIZE, app=GAME, tree=Tree(nodes=(), size=SIZE))

needs_ocr = pytest.mark.skipif(not available(), reason="needs rapidocr and onnxruntime")

LATIN = "truetype/noto/NotoSans-Regular.ttf"
CJK = "opentype/noto/NotoSansCJK-Regular.ttc"
THAI = "truetype/noto/NotoSansThai-Regular.ttf"
ARABIC = "truetype/noto/NotoSansArabic-Regular.ttf"
DEVANAGARI = "truetype/noto/NotoSansDevanagari-Regular.ttf"


def place(row):
    """The middle of a drawn line."""
    return Point(SIZE.width // 2, 200 + 100 * row)


def draw(*lines, font=None, paper="white", ink="black"):
    image = Image.new("RGB", (SIZE.width, SIZE.height), paper)
    face = _installed(font) if font else ImageFont.load_default(36)
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((place(row).x, place(row).y), line, ink, face, anchor="mm")
    return image


def picture(image, **more):
    encoded = BytesIO()
    image.save(encoded, "PNG", compress_level=1)
    return Picture(data=encoded.getvalue(), **{"app_id": GAME.id, **more})


def texts(snapshot):
    return [node.text for node in snapshot.tree.nodes if node.ocr]


def _installed(font):
    path = Path("/usr/share/fonts", font)
    if not path.exists():
        pytest.skip(f"needs {'fonts-noto-cjk' if font == CJK else 'fonts-noto-core'}")
    return ImageFont.truetype(path, 36)
