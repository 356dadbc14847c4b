"""A flow's YAML in a field that numbers its lines, and points at the one with a mistake."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from kivy.base import EventLoop

from pinky.model.rpc import RpcError
from pinky_console.kit import Drawn, TextField, paint, px, theme
from pinky_console.kit.theme import STYLES
from pinky_console.kit.typeset import MOST_CHARACTERS, MOST_LINES, typeset

_GUTTER = 44
_LINE_HEIGHT = 18


def line_of(problem: str) -> int | None:
    """The gateway's message begins with the file's name and the line."""
    found = re.match(r"[^:]*, line (\d+): ", problem)
    return int(found[1]) if found else None


def fits(text: str) -> bool:
    """A field shows no more than this, and a line that wraps takes several rows."""
    return len(text) <= MOST_CHARACTERS and text.count("\n") + len(text) // 40 < MOST_LINES


class Source(TextField):
    """It is as tall as the window, less `spare` points."""

    faulty = Drawn[int | None](None)

    def __init__(self, text: str, *, spare: int) -> None:
        rows = int(EventLoop.window.height / theme.scale - spare) // _LINE_HEIGHT
        super().__init__(
            re.sub(r"\r\n?", "\n", text),
            lines=min(max(rows, 8), 24),
            style="code",
            on_change=lambda _: setattr(self, "faulty", None),
            padding=(_GUTTER, 8, 11, 8),
        )
        self._editor.move(0)

    def point_at(self, problem: str) -> None:
        self.faulty = line = line_of(problem)
        if line:
            before = self.value.split("\n")[: line - 1]
            self._editor.move(sum(len(each) + 1 for each in before))
            self.invalid = True
            self.focus()

    @contextmanager
    def checked(self) -> Iterator[None]:
        """Around a call that may refuse the text."""
        try:
            yield
        except RpcError as error:
            self.point_at(str(error))
            raise

    def paint(self) -> None:
        super().paint()
        x, y, _, height = self.inner
        block, text, number = self._block(), self.value, 0
        for row, line in enumerate(block.lines):
            begins = row == 0 or text[line.start - 1 : line.start] == "\n"
            number += begins
            foot = y + height + self._down - (row + 1) * block.line_height
            if not y <= foot <= y + height - block.line_height:
                continue
            faulty = number == self.faulty
            if faulty:
                paint.box(
                    "selection", (self.x + px(3), foot, self.width - px(6), block.line_height)
                )
            if begins:
                digits = typeset(str(number), STYLES["code"], theme.scale, inf)
                left = x - px(12) - digits.width
                paint.text_line("danger" if faulty else "hint", digits, digits.lines[0], left, foot)
