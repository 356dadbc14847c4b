"""Gemfall, a game. It draws on a canvas, so its tree says nothing of what is on the screen."""

from functools import partial

from PIL import Image

from pinky.model.geometry import Rect
from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight, dp
from pinky.simulator.ui.paint import Photo
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    WHITE,
    View,
    column,
    icon,
    row,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import button

_OFFER = "Buy 100 gems $0.99"
_GEMS = ("#FF6B8B", "#5AD1FF", "#FFD45A", "#7BE495", "#C79BFF")


class Game(App):
    package = "com.gemfall.game"
    name = "Gemfall"
    icon = "diamond_stone"
    color = "#D9468F"
    dark = True

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.purchases: list[str] = []
        self.rounds = 0
        self._canvas: View | None = None

    def show(self, image: Image.Image, hot: Rect, label: str = "Buy") -> None:
        """Stretch `image` over the screen. A tap in `hot`, in the phone's pixels, buys `label`."""
        buy = partial(self.purchases.append, label)
        spot = shape(dp(hot.width), dp(hot.height), description=label, on_tap=buy)
        self._canvas = stack(
            spot,
            kind="",
            image=Photo(image.convert("RGB")),
            width=FILL,
            height=FILL,
            padding=(dp(hot.left), dp(hot.top), 0, 0),
        )
        self.system.launch(self)

    def first_page(self) -> View:
        drawn = self._canvas or self._title_screen()
        return stack(drawn, kind="android.view.SurfaceView", width=FILL, height=FILL)

    def _title_screen(self) -> View:
        board = (
            row(*(_gem(line * 2 + place * (line % 3 + 1)) for place in range(5)), width=None, gap=8)
            for line in range(5)
        )
        return column(
            text("Gemfall", 48, Weight.BOLD, color=WHITE),
            column(*board, width=None, gap=8, padding=12, radius=20, fill="#FFFFFF14"),
            button("Play", self._play, "#2FA55A", height=64),
            button(_OFFER, partial(self.purchases.append, _OFFER), self.color, height=64),
            kind="",
            height=FILL,
            padding=(40, 0),
            gap=32,
            gravity=CENTER,
            fill="#241A4D",
        )

    def _play(self) -> None:
        self.rounds += 1


def _gem(index: int) -> View:
    return icon("diamond_stone", 42, width=54, height=54, color=_GEMS[index % len(_GEMS)])
