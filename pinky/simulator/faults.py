"""Ways to make the phone misbehave as real ones do."""

import math
from collections.abc import Sequence

from twisted.internet.interfaces import IReactorTime


class Fault:
    """Something that goes wrong a number of times, or until it is cleared."""

    def __init__(self) -> None:
        self._left = 0.0

    def arm(self, times: int | None = None) -> None:
        self._left = math.inf if times is None else times

    def clear(self) -> None:
        self._left = 0

    def strikes(self) -> bool:
        """Whether it goes wrong this time."""
        if self._left <= 0:
            return False
        self._left -= 1
        return True


class CommandFault:
    """A fault of the shell commands that start with given words."""

    def __init__(self) -> None:
        self._faults: dict[str, Fault] = {}

    def arm(self, prefix: str, times: int | None = None) -> None:
        self._faults.setdefault(prefix, Fault()).arm(times)

    def clear(self) -> None:
        self._faults.clear()

    def strikes(self, command: Sequence[str]) -> bool:
        line = " ".join(command)
        return any(line.startswith(key) and fault.strikes() for key, fault in self._faults.items())


class CommonFaults:
    """Those of any phone."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self.clear()

    def clear(self) -> None:
        """Make the phone healthy."""
        self.empty_tree = Fault()
        self.null_focus = Fault()  # The phone cannot say which app is in front.
        self.screencap_fails = Fault()

        # The connection is cut: before an input or launch lands, once it has landed, or
        # halfway through a dump or screenshot.
        self.drop_before_input = Fault()
        self.drop_during_input = Fault()
        self.drop_during_read = Fault()
        self.unplug_on_drop = False  # A drop takes the whole phone with it, until `plug()`.
        self.unplug_after_input = Fault()  # The input lands and is answered first.

        self.lost_characters = 0  # This many of the next typed characters never arrive.
        self.effect_delay = 0.0  # Seconds from activating a control to its effect.
        self.fling = False  # Lists lose the touch slop, and fly on if the finger lifts on the move.
        self.overshoot = 0  # Pixels by which a list outruns the finger, however gently that lifts.
        self.secure_window = False  # The app sets FLAG_SECURE, and is black in screenshots.
        self.restless = False  # The screen changes with every frame and every read.
        self.animation = 0.0  # Seconds for which pixels go on moving after the screen changes.
        self.refuse_second_display: set[str] = set()  # Packages that open on the main one instead.
        self.freeze_when_locked = False  # Virtual displays stand still while the phone is locked.
        self.unlocks_by_itself = False  # Face Unlock: asking for the PIN pad unlocks the phone.
        self._countdown_ends: float | None = None

    def start_countdown(self, seconds: float) -> None:
        """Show a running timer in Dinely's cart."""
        self._countdown_ends = self._clock.seconds() + seconds

    @property
    def countdown(self) -> int | None:
        if self._countdown_ends is None:
            return None
        return max(0, math.ceil(self._countdown_ends - self._clock.seconds()))


class Faults(CommonFaults):
    """Those of an Android phone."""

    def clear(self) -> None:
        super().clear()
        # `uiautomator dump` prints an error, exits 0 and leaves any old file in place.
        self.idle_error = Fault()
        self.null_root = Fault()
        # Another tool holds UiAutomation. The dump dies with a stack trace, or with no reason.
        self.already_registered = Fault()
        self.dump_killed = Fault()
        self.input_denied = Fault()
        self.hang = CommandFault()
        self.drip = CommandFault()

        self.bare_window_flags = False  # As Samsung's `dumpsys window` prints them.
        self.secure_folder = False  # The phone has a user that the shell may not look at.

        self.getevent_denied = Fault()  # The shell may not open the input devices.
        self.getevent_dies = Fault()  # A running `getevent` is killed.
