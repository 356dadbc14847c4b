"""Smooth shapes and text as Kivy instructions. Call these inside `with canvas:`."""

from functools import lru_cache
from typing import Any

from kivy.graphics import BorderImage, Color, Rectangle
from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw, ImageFilter

from pinky_console.kit.faces import is_coloured
from pinky_console.kit.raster import BLEED, draw_emoji, draw_icon, draw_line
from pinky_console.kit.theme import px, theme
from pinky_console.kit.typeset import Block, Line

Rect = tuple[float, float, float, float]  # Left, bottom, width and height, in pixels.

_OVERSAMPLING = 8


def box(role: str, rect: Rect, radius: float = 0, stroke: float = 0) -> None:
    """Filled, or with a `stroke` only its outline. Both are in points."""
    x, y, width, height = map(round, rect)
    if width <= 0 or height <= 0:
        return
    Color(*theme.rgba(role))
    thickness = max(1, px(stroke)) if stroke else 0
    corner = min(px(radius), width // 2, height // 2)
    if edge := max(corner, thickness):
        patch = _patch(corner, thickness)
        BorderImage(texture=patch, pos=(x, y), size=(width, height), border=(edge,) * 4)
    else:
        Rectangle(pos=(x, y), size=(width, height))


def dashed_box(role: str, ground: str, rect: Rect, radius: float) -> None:
    box(role, rect, radius, stroke=1)
    x, y, width, height = map(round, rect)
    corner, gap, thickness = px(radius), px(3), max(1, px(1))
    Color(*theme.rgba(ground))
    for along in range(x + corner, x + width - corner, px(7)):
        for edge in (y, y + height - thickness):
            Rectangle(pos=(along, edge), size=(gap, thickness))
    for along in range(y + corner, y + height - corner, px(7)):
        for edge in (x, x + width - thickness):
            Rectangle(pos=(edge, along), size=(thickness, gap))


def shadow(rect: Rect) -> None:
    reach = px(24)
    x, y, width, height = grown(rect, reach)
    Color(*theme.rgba("shadow"))
    edge = min(2 * reach, width / 2, height / 2)
    BorderImage(
        texture=_blur(reach),
        pos=(x, y - px(5)),
        size=(width, height),
        border=(2 * reach,) * 4,
        display_border=(edge,) * 4,
    )


def text_line(role: str, block: Block, line: Line, x: float, y: float) -> None:
    if line.clusters:
        texture = _line_texture(line, block.line_height, block.baseline)
        Color(*theme.rgba(role))
        Rectangle(texture=texture, pos=(round(x) - BLEED, round(y)), size=texture.size)
    for cluster, along in line.spans():
        for glyph, dx, dy in cluster.glyphs if is_coloured(cluster.font) else ():
            if emoji := _emoji_texture(cluster.font, glyph):
                texture, left, bottom = emoji
                corner = round(x + along + dx) + left, round(y + block.baseline + dy) + bottom
                Color(1, 1, 1, 1)
                Rectangle(texture=texture, pos=corner, size=texture.size)


def icon(role: str, name: str, rect: Rect, size: float) -> None:
    """In the middle of `rect`."""
    x, y, width, height = rect
    side = px(size)
    Color(*theme.rgba(role))
    corner = round(x + (width - side) / 2), round(y + (height - side) / 2)
    Rectangle(texture=_icon_texture(name, side), pos=corner, size=(side, side))


def target(outline: Rect, stroke: float) -> None:
    """Pink between white, to stand out on an app of any colour."""
    box("white", grown(outline, px(1)), 2 * stroke + 1, stroke + 2)
    box("mark", outline, 2 * stroke, stroke)


def fitted(room: Rect, across: float, down: float) -> Rect:
    """The largest box of that shape in the middle of the room."""
    x, y, width, height = room
    scale = min(width / across, height / down)
    wide, tall = round(across * scale), round(down * scale)
    return x + (width - wide) // 2, y + (height - tall) // 2, wide, tall


def grown(rect: Rect, by: float) -> Rect:
    x, y, width, height = rect
    return x - by, y - by, width + 2 * by, height + 2 * by


def texture_of(image: Image.Image, *, mipmap: bool = False) -> Any:
    """The image's first row is the texture's bottom one."""
    texture = Texture.create(size=image.size, colorfmt="rgba", mipmap=mipmap)
    texture.blit_buffer(image.convert("RGBA").tobytes(), colorfmt="rgba")
    return texture


def rounded(image: Image.Image, radius: float) -> Image.Image:
    """With smooth corners, which the graphics card's are not."""
    (width, height), corner = image.size, min(px(radius), min(image.size) // 2)
    disc, alpha = _shape(corner, 0), Image.new("L", image.size, 255)
    far = disc.width - corner
    for left, x in ((0, 0), (far, width - corner)):
        for top, y in ((0, 0), (far, height - corner)):
            alpha.paste(disc.crop((left, top, left + corner, top + corner)), (x, y))
    return Image.merge("RGBA", (*image.split(), alpha))


def _mask(coverage: Image.Image) -> Any:
    white = Image.new("RGBA", coverage.size, "white")
    white.putalpha(coverage)
    return texture_of(white)


@lru_cache(maxsize=1024)
def _line_texture(line: Line, height: int, baseline: int) -> Any:
    return _mask(draw_line(line, height, baseline))


@lru_cache(maxsize=256)
def _emoji_texture(font: Any, glyph: int) -> tuple[Any, int, int] | None:
    drawn = draw_emoji(font, glyph)
    return drawn and (texture_of(drawn[0]), *drawn[1:])


@lru_cache(maxsize=256)
def _icon_texture(name: str, side: int) -> Any:
    return _mask(draw_icon(name, side))


@lru_cache(maxsize=256)
def _patch(corner: int, thickness: int) -> Any:
    texture = _mask(_shape(corner, thickness))
    texture.mag_filter = texture.min_filter = "nearest"
    return texture


def _shape(corner: int, thickness: int) -> Image.Image:
    side = (2 * max(corner, thickness) + 2) * _OVERSAMPLING
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).rounded_rectangle(
        (0, 0, side - 1, side - 1),
        corner * _OVERSAMPLING,
        fill=0 if thickness else 255,
        outline=255,
        width=thickness * _OVERSAMPLING,
    )
    return large.reduce(_OVERSAMPLING)


@lru_cache(maxsize=4)
def _blur(reach: int) -> Any:
    image = Image.new("L", (4 * reach + 2,) * 2)
    image.paste(255, (reach, reach, 3 * reach + 2, 3 * reach + 2))
    return _mask(image.filter(ImageFilter.GaussianBlur(reach / 2.5)))
