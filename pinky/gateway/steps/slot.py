"""A phone takes one step at a time, whichever task it is for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import define, field

from pinky.gateway.looking.eyes import Afterimage
from pinky.gateway.signals import Signal

if TYPE_CHECKING:
    from pinky.gateway.steps.step import Step


@define
class Slot:
    changed: Signal
    step: "Step | None" = None
    afterimage: Afterimage = field(factory=Afterimage)
    waiting: int = 0  # Calls that want the next step.

    async def wait_in_line(self, turn: Callable[[], object], deadline: float) -> bool:
        self.waiting += 1
        try:
            self.changed.fire()
            return await self.changed.until(turn, deadline)
        finally:
            self.waiting -= 1
