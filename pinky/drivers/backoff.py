"""How long to wait before trying again what keeps failing."""


class Backoff:
    def __init__(self, first: float, longest: float) -> None:
        self._first = self._pause = first
        self._longest = longest

    def next_pause(self) -> float:
        """Each is twice the last, up to the longest."""
        pause, self._pause = self._pause, min(self._pause * 2, self._longest)
        return pause

    def reset(self) -> None:
        self._pause = self._first

    def worked_for(self, seconds: float) -> None:
        """What lasted beyond the longest pause has recovered, so the pauses start again."""
        if seconds > self._longest:
            self.reset()
