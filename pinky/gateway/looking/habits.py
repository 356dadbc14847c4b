"""What has been learnt of one move on one screen. Times are seconds after the input."""

from attrs import define

from pinky.screen.shapes import Shape

_CLOSE_ENOUGH = 0.05
_JITTER = 0.15
_CHECK_EVERY = 5  # A look that is put off cannot tell that the screen has become quicker.
_ENOUGH_SIGNS = 2
_MOST_SIGNS = 32


@define
class Timing:
    """The screen that stays has come after `early` and by `ready`."""

    early: float = 0.0
    ready: float = 0.0
    agreed: int = 0  # How many times in a row.

    @property
    def first_look(self) -> float:
        if self.agreed % _CHECK_EVERY == 0:
            return 0.0
        known = self.ready - self.early <= _CLOSE_ENOUGH
        return self.ready if known else (self.early + self.ready) / 2

    def learn(self, early: float, ready: float) -> None:
        both = max(self.early, early), min(self.ready, ready)
        apart = both[0] - both[1]
        self.early, self.ready = both if apart < 0 else (early, ready)
        self.agreed = self.agreed + 1 if apart <= _JITTER else 0


@define
class Lull:
    """A screen that stood still after the move, and then filled in by itself."""

    shape: Shape | None = None
    signs: int = 0
    needed: int = _ENOUGH_SIGNS

    def holds(self, shape: Shape) -> bool:
        return shape == self.shape and self.signs >= self.needed

    def filled_in(self, shape: Shape, *, in_time: bool) -> None:
        """Unless it was seen `in_time`, it may have come later than any step would wait."""
        if shape != self.shape:
            self.shape, self.signs = shape, 0
        self.signs += _ENOUGH_SIGNS if in_time else 1

    def waited_in_vain(self) -> None:
        self.signs, self.needed = 0, min(2 * self.needed, _MOST_SIGNS)

    def waited_out(self) -> None:
        self.needed = _ENOUGH_SIGNS
