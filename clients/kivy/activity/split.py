"""A recording beside a task's steps, or above them where the window is narrow."""

from pinky_console.kit import View, px
from pinky_console.kit.paint import Rect

_NARROW = 600
_WIDEST_PLAYER = 420
_WIDEST = 1240


class Split(View):
    def __init__(self, player: View, steps: View) -> None:
        super().__init__(grow=1)
        self._player, self._steps = player, steps
        self.add_widget(player)
        self.add_widget(steps)

    def arrange(self, inner: Rect) -> None:
        x, y, width, height = map(int, inner)
        edge = px(24)
        if not self._player.shown:
            self._player.place((x, y, 0, 0))
            self._steps.place(inner)
        elif width < px(_NARROW):
            rest = height // 3
            self._player.place((x + edge, y + rest, width - 2 * edge, height - rest))
            self._steps.place((x, y, width, rest))
        else:
            wide = min(px(_WIDEST_PLAYER), round(0.36 * width))
            left = x + edge + max(0, width - px(_WIDEST)) // 2
            self._player.place((left, y, wide, height))
            self._steps.place((left + wide, y, min(width, px(_WIDEST)) - edge - wide, height))
