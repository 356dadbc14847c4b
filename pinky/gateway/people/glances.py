"""A phone's uncovered screen as images, for people whose clients cannot play its video."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from pinky.gateway.boundaries.pictures import Thumbnailer
from pinky.gateway.phones.attached import Phones

LEAST_REST_SECONDS = 0.2
MOST_REST_SECONDS = 3.0


class Glances:
    """However many ask, a phone makes one capture at a time, and then rests about as long."""

    def __init__(self, clock: IReactorTime, phones: Phones, thumbnailer: Thumbnailer) -> None:
        self._clock = clock
        self._phones = phones
        self._thumbnailer = thumbnailer
        self._waiting: dict[str, list[tuple[int, Deferred[bytes]]]] = {}  # By busy phone.

    async def take(self, phone_id: str, width: int) -> bytes:
        """A WebP that is at most this wide."""
        idle = phone_id not in self._waiting
        image: Deferred[bytes] = Deferred()
        self._waiting.setdefault(phone_id, []).append((width, image))
        if idle:
            self._next(phone_id)
        return await image

    def _next(self, phone_id: str) -> None:
        if self._waiting[phone_id]:
            Deferred.fromCoroutine(self._serve(phone_id))
        else:
            del self._waiting[phone_id]

    async def _serve(self, phone_id: str) -> None:
        started, served = self._clock.seconds(), self._waiting[phone_id]
        try:
            try:
                capture = await self._phones.driver(phone_id).mirror.capture()
            finally:
                self._waiting[phone_id] = []  # Those who come from now on get the next one.
            images = await self._thumbnailer.shrink(capture, {width for width, _ in served})
        except Exception:
            failure = Failure()
            for _, waiter in served:
                waiter.errback(failure)
        else:
            for width, waiter in served:
                waiter.callback(images[width])
        rest = min(max(self._clock.seconds() - started, LEAST_REST_SECONDS), MOST_REST_SECONDS)
        self._clock.callLater(rest, self._next, phone_id)
