"""The files that one connection is sending to phones. They end with it."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from pinky.gateway.boundaries.files import Spool
from pinky.gateway.people.deliveries import Deliveries, to_a_person
from pinky.gateway.signals import Signal, report
from pinky.model.errors import PinkyError
from pinky.model.files import Sealed

MOST_UPLOADS = 16

_ENDED = "That upload has ended. Send the file again."


class Upload:
    def __init__(
        self,
        clock: IReactorTime,
        spool: Spool,
        size: int,
        deliver: Callable[[Sealed], Awaitable[str]],
    ) -> None:
        self._clock = clock
        self._spool = spool
        self._missing = size
        self._deliver = deliver
        self._writing = False
        self._delivery: Deferred[None] | None = None
        self._outcome: str | Failure | None = None
        self._delivered = Signal(clock)

    async def add(self, data: bytes) -> None:
        if self._writing or self._delivery:
            raise PinkyError("Send each piece once the last is answered, and none after the end.")
        if len(data) > self._missing:
            raise PinkyError("The file is longer than was announced. Send it again.")
        self._writing = True
        try:
            await self._spool.append(data)
        except PinkyError as error:
            raise PinkyError(to_a_person(error)) from None
        finally:
            self._writing = False
        self._missing -= len(data)

    async def finish(self, seconds: float) -> str | None:
        """None if the phone is still busy with it. However often it is called, it sends once."""
        if self._missing:
            raise PinkyError(f"{self._missing:,} bytes of the file have not come. Send it again.")
        if self._delivery is None:
            self._delivery = Deferred.fromCoroutine(self._pass_on())
        await self._delivered.until(lambda: self._outcome, self._clock.seconds() + seconds)
        if isinstance(self._outcome, Failure):
            self._outcome.raiseException()
        return self._outcome

    def end(self) -> None:
        if self._delivery is None:
            Deferred.fromCoroutine(self._spool.close()).addErrback(report)
        else:
            self._delivery.cancel()

    async def _pass_on(self) -> None:
        outcome: str | Failure
        try:
            outcome = await self._deliver(await self._spool.seal())
        except CancelledError:
            outcome = Failure(PinkyError(_ENDED))
        except Exception:
            outcome = Failure()
        with suppress(PinkyError, CancelledError):  # What stays is removed at the next start.
            await self._spool.close()
        self._outcome = outcome
        self._delivered.fire()


class Uploads:
    def __init__(self, clock: IReactorTime, deliveries: Deliveries, by: str) -> None:
        self._clock = clock
        self._deliveries = deliveries
        self._by = by
        self._open: dict[int, Upload] = {}
        # So that a client that has reconnected cannot add its old file's pieces to a new one.
        self._numbers = count(1 + secrets.randbelow(2**31))

    async def begin(self, phone_id: str, name: str, size: int) -> int:
        try:
            spool = await self._deliveries.expect(phone_id, name, size)  # Nothing is stored yet.
        except PinkyError as error:
            raise PinkyError(to_a_person(error)) from None
        if len(self._open) >= MOST_UPLOADS:
            raise PinkyError(f"The limit is {MOST_UPLOADS} files at once. Let some arrive first.")
        number = next(self._numbers)
        self._open[number] = Upload(
            self._clock, spool, size, lambda it: self._deliveries.deliver(phone_id, it, self._by)
        )
        return number

    async def add(self, number: int, data: bytes) -> None:
        upload = self._find(number)
        try:
            await upload.add(data)
        except Exception:  # A later piece would leave a hole.
            self.end(number)
            raise

    async def finish(self, number: int, seconds: float) -> str | None:
        upload = self._find(number)
        try:
            message = await upload.finish(seconds)
        except Exception:
            self.end(number)
            raise
        if message:
            self.end(number)
        return message

    def end(self, number: int) -> None:
        if upload := self._open.pop(number, None):
            upload.end()

    def close(self) -> None:
        for number in list(self._open):
            self.end(number)

    def _find(self, number: int) -> Upload:
        if number not in self._open:
            raise PinkyError(_ENDED)
        return self._open[number]
