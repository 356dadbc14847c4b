"""An iPhone can take every touch and act on none, so taps that change nothing are counted."""

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.refusals import uncertain
from pinky.model.inputs import Input, Tap
from pinky.model.phones import Snapshot

_ON_CONTROLS = 2  # One may just be a button that shows nothing, such as Copy.
_ON_PIXELS = 3  # These may also have missed.


class DeadTaps:
    def __init__(self) -> None:
        self._in_a_row = 0
        self._too_many: int | None = None  # None unless the last input should show an effect.

    def sent(self, input: Input, to: Snapshot | None) -> None:
        self._too_many = None
        if isinstance(input, Tap) and to:
            if to.pixels_only:
                self._too_many = _ON_PIXELS
            elif _should_react(to, input):
                self._too_many = _ON_CONTROLS

    def saw_an_effect(self) -> None:
        self._in_a_row, self._too_many = 0, None

    def saw_none(self) -> None:
        """Once the screen is quiet. It refuses at one tap too many."""
        too_many, self._too_many = self._too_many, None
        if too_many:
            self._in_a_row += 1
            if self._in_a_row >= too_many:
                taps = "taps on controls" if too_many == _ON_CONTROLS else "taps"
                what = f"The last {self._in_a_row} {taps} went out and changed nothing."
                raise uncertain(f"{what} {advice.DROPPING}")


def _should_react(screen: Snapshot, tap: Tap) -> bool:
    hit = [node for node in screen.nodes if node.clickable and node.bounds.contains(tap.at)]
    # A wheel's selected row takes taps and does nothing, as does the room past its ends.
    return bool(hit) and all(n.enabled and not (n.selected or n.focused or n.wheel) for n in hit)
