"""Text and icons."""

from collections.abc import Sequence
from math import inf
from typing import Any, Literal, Unpack

from kivy.graphics import PopMatrix, PushMatrix, Rotate

from pinky_console.kit import paint
from pinky_console.kit.loop import loop
from pinky_console.kit.theme import STYLES, Style, theme
from pinky_console.kit.typeset import MOST_LINES, Block, typeset
from pinky_console.kit.view import Box, Drawn, View, ancestors, is_shown


class Label(View):
    """It wraps, and past `lines` ends in an ellipsis. With `code`, backticks mark commands.

    `marks` are the starts and ends of what to highlight.
    """

    text = Drawn("")
    color = Drawn("ink")
    lines = Drawn[int | None](None)

    def __init__(
        self,
        text: str = "",
        style: str | Style = "body",
        color: str = "ink",
        *,
        lines: int | None = None,
        align: Literal["start", "center", "end"] = "start",
        code: bool = False,
        marks: Sequence[tuple[int, int]] = (),
        **box: Unpack[Box],
    ) -> None:
        super().__init__(**box)
        self.text, self.color, self.lines = text, color, lines
        self.style = STYLES[style] if isinstance(style, str) else style
        self._share = {"start": 0, "center": 0.5, "end": 1}[align]
        self._code, self.marks = code, marks

    @property
    def is_cut(self) -> bool:
        return self._block(self.inner[2]).cut

    def content_width(self) -> int:
        return self._block(inf).width

    def content_height(self, width: int) -> int:
        return self._block(width).height

    def paint(self) -> None:
        super().paint()
        x, y, width, height = self.inner
        block = self._block(width)
        top = y + height - max(0, height - block.height) // 2
        for line in block.lines:
            top -= block.line_height
            backward = len(block.lines) > 1 and all(each.level for each in line.clusters)
            backward = backward and any(each.level % 2 for each in line.clusters)
            share = self._share or backward
            left = x + max(0, width - line.width) * share
            for cluster, at in line.spans() if self.marks else ():
                if any(start < cluster.end and cluster.start < end for start, end in self.marks):
                    edges = round(left + at), round(left + at + cluster.advance)
                    paint.box("selection", (edges[0], top, edges[1] - edges[0], block.line_height))
            paint.text_line(self.color, block, line, left, top)

    def _block(self, width: float) -> Block:
        most = self.lines or MOST_LINES
        whole = typeset(self.text, self.style, theme.scale, inf, most, self._code)
        if whole.width <= width:
            return whole
        return typeset(self.text, self.style, theme.scale, width, most, self._code)


class Icon(View):
    """`name` is a Material Design icon's, as in `cog_outline`, or `blank`."""

    name = Drawn("")
    color = Drawn("muted")

    def __init__(
        self, name: str, color: str = "muted", size: float = 18, **box: Unpack[Box]
    ) -> None:
        square: Box = {"width": size, "height": size}
        super().__init__(**square | box)
        self.name, self.color, self._side = name, color, size

    def paint(self) -> None:
        super().paint()
        if self.name != "blank":
            paint.icon(self.color, self.name, self.rect, self._side)


class Spinner(Icon):
    def __init__(self, color: str = "muted", size: float = 18, **box: Unpack[Box]) -> None:
        super().__init__("loading", color, size, **box)
        self._rotation: Any = None
        self.while_mounted(lambda: loop.every(1 / 12, self._turn))

    def paint(self) -> None:
        PushMatrix()
        self._rotation = Rotate(origin=self.center)
        super().paint()
        PopMatrix()

    def _turn(self) -> None:
        if self._rotation and all(map(is_shown, ancestors(self))):
            self._rotation.angle -= 30
