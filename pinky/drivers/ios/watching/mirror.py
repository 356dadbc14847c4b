"""An iPhone as a person watches and handles it."""

from collections.abc import Sequence

from pinky.drivers.ios.attaching.doctor import Doctor
from pinky.drivers.ios.crew import Crew
from pinky.gateway.boundaries.drivers import Viewer, Viewing
from pinky.model.checks import Check
from pinky.model.errors import Refusal, Status
from pinky.model.media import Clip
from pinky.model.steering import Steering


class IosMirror:
    def __init__(self, crew: Crew, doctor: Doctor, mark: str) -> None:
        self._crew, self._doctor = crew, doctor
        self.mark = mark

    def watch(self, viewer: Viewer) -> Viewing:
        return self._crew.watch(viewer)

    def listen(self, viewer: Viewer) -> Viewing:
        raise Refusal(Status.UNSUPPORTED, "Pinky cannot hear an iPhone's sound.")

    async def capture(self) -> bytes | Clip:
        async with self._crew.at_hand() as backend:
            return await backend.capture()

    async def steer(self, input: Steering) -> None:
        # Those that wait for a backend wake in the order that they came.
        async with self._crew.at_hand() as backend:
            await backend.steer(input)

    def lift_fingers(self) -> None:
        if self._crew.best:
            self._crew.best.lift_fingers()

    async def clipboard(self) -> str:
        async with self._crew.at_hand() as backend:
            return await backend.clipboard()

    async def set_clipboard(self, text: str) -> None:
        async with self._crew.at_hand() as backend:
            await backend.set_clipboard(text)

    async def unlock(self, pin: str | None) -> bool:
        async with self._crew.at_hand() as backend:
            return await backend.unlock(pin)

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        return await self._doctor.examine(fix=fix)
