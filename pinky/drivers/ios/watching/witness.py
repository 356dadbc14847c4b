"""An iPhone as the recorder watches it."""

from collections.abc import Callable
from contextlib import suppress

from pinky.drivers.ios.crew import Crew
from pinky.drivers.ios.gear import Gear
from pinky.gateway.boundaries.recordings import Hearer
from pinky.gateway.recording.vetting import LAG_SECONDS
from pinky.model.errors import Refusal


class IosWitness:
    lag = LAG_SECONDS  # Nothing says when a frame was made.

    def __init__(self, gear: Gear, crew: Crew) -> None:
        self._gear, self._crew = gear, crew

    @property
    def made_after(self) -> float:
        return float(self._gear.clock.seconds() - self.lag)

    def follow(self, hearer: Hearer) -> Callable[[], None]:
        testimony = self._gear.testimony
        testimony.hearer, testimony.last = hearer, None
        seat = self._crew.film(hearer)

        def leave() -> None:
            if testimony.hearer is hearer:
                testimony.hearer = testimony.last = None
            seat.leave()

        return leave

    async def look(self, *, during_step: bool) -> None:
        if self._crew.best and self._gear.testimony.last:
            with suppress(Refusal):
                await self._crew.best.glimpse(during_step=during_step)

    def ask_for_key_frame(self) -> None:
        if self._crew.best:
            self._crew.best.ask_for_key_frame()
