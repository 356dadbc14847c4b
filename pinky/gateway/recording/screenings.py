"""Which recordings a person has let their task's agent fetch. A restart forgets them."""

from twisted.internet.interfaces import IReactorTime

from pinky.model.files import UNFINISHED

SCREENING_SECONDS = 600
REPORTS = f"{UNFINISHED}reports/"  # No file of a phone's can have such a path.


class Screenings:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._allowed: dict[str, tuple[float, float]] = {}  # When each was asked, and expires.

    def allow(self, task_id: str, asked_at: float) -> None:
        self._allowed = {id: times for id, times in self._allowed.items() if self.reach(id)}
        self._allowed[task_id] = asked_at, self._clock.seconds() + SCREENING_SECONDS

    def reach(self, task_id: str) -> float:
        """Up to when it may be seen, or 0. Nobody was asked about what is recorded later."""
        asked_at, expires_at = self._allowed.get(task_id, (0, 0))
        return asked_at if self._clock.seconds() < expires_at else 0

    def spend(self, task_id: str) -> None:
        self._allowed.pop(task_id, None)
