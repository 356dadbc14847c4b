"""One task's recording: it gathers the evidence, and passes on what that vouches for."""

from collections import deque
from collections.abc import Callable, Collection
from math import inf

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall

from pinky.gateway.boundaries.drivers import Driver
from pinky.gateway.boundaries.recordings import Reel
from pinky.gateway.parts import Parts
from pinky.gateway.recording.vetting import LEAD_SECONDS, WATCHED_SECONDS, Cut, Footage, Vetting
from pinky.gateway.signals import report
from pinky.gateway.tenure.leases import Lease
from pinky.model.media import Format, Packet
from pinky.model.recordings import Reason
from pinky.model.sightings import Sighting
from pinky.policy.filming import objection, shows_blocked_app, shows_web_page

STORAGE_REST_SECONDS = 5.0

_TICK_SECONDS = 0.1
_IDLE_SECONDS = 0.2  # The steps of a flow or a script follow each other sooner.
_KEY_FRAME_REST_SECONDS = 1.0
# From the start of one look to the next.
_REST_IN_DOUBT, _REST_WATCHED, _REST_UNWATCHED = 1.0, 0.45, 0.15


class Take:
    """A `Hearer`. Whatever takes time is done on its own ticks, and never on a step's way."""

    ready = True

    def __init__(
        self, parts: Parts, lease: Lease, reel: Reel, own_addresses: Collection[str]
    ) -> None:
        self.entering_secret = False
        self._parts, self._clock, self._lease, self._reel = parts, parts.clock, lease, reel
        self._own_addresses = own_addresses
        self._vetting = Vetting(self._clock.seconds())
        self._driver: Driver | None = None
        self._unfollow: Callable[[], None] = lambda: None
        self._format: Format | None = None
        self._barred: Reason | None = Reason.UNKNOWN
        self._unjudged: list[Sighting] = []
        self._recent: deque[Sighting] = deque()
        self._rules = parts.rulebook.guard, lease.agent.scope
        self._joining = False  # A feed first shows what it had kept, which is old.
        self._looking = False
        self._busy_at = self._asked_at = self._refused_at = -inf
        self._looked_at = -inf  # It only paces the looks.
        self._examined_at = -inf  # No look can tell more of what stirred before then.
        self._ticks = LoopingCall(self._tick)
        self._ticks.clock = self._clock
        self._ticks.start(_TICK_SECONDS, now=False).addErrback(report)

    def review(self) -> None:
        """Catch up with the phone's driver, and with who has the phone."""
        driver = self._parts.phones.any_driver(self._lease.phone.id)
        if driver is not self._driver:
            self._driver = driver
            self._leave()
            if driver:
                self._joining = True
                self._unfollow = driver.witness.follow(self)
                self._joining = False
        self._review_bar()

    async def end(self) -> None:
        if self._ticks.running:
            self._ticks.stop()
        try:
            self._judge()
            self._store(self._vetting.finish(self._clock.seconds()))
        finally:
            self._leave()
            await self._reel.close()

    def show(self, item: Format | Packet) -> None:
        if isinstance(item, Format):
            self._format = item if item.size else None
            self._review_bar()
        elif self._format and self._driver and not self._joining:
            if item.key and self._vetting.in_doubt:  # The look that it follows may wait for a tick.
                self._judge()
            made_after = self._driver.witness.made_after
            self._vetting.frame(self._format, item, self._clock.seconds(), made_after)

    def interrupted(self, why: str) -> None:
        if self._format:
            self._format, self._barred = None, Reason.NO_VIDEO
            self._vetting.doubt(Reason.NO_VIDEO, self._clock.seconds())

    def ended(self, why: str) -> None:
        self.interrupted(why)
        self._driver = None  # It is followed anew.

    def saw(self, sighting: Sighting) -> None:
        self._unjudged.append(sighting)

    def stirred(self) -> None:
        self._vetting.stir(self._clock.seconds())

    def stepped(self, *, sending: bool) -> None:
        self._vetting.after_input = sending

    def _leave(self) -> None:
        unfollow, self._unfollow = self._unfollow, lambda: None
        unfollow()
        self.interrupted("")

    def _review_bar(self) -> None:
        now = self._clock.seconds()
        before, self._barred = self._barred, self._bar(now)
        if self._barred or before:
            self._vetting.doubt(self._barred or Reason.UNKNOWN, now)
            self._vetting.stir(now)

    def _bar(self, now: float) -> Reason | None:
        phone_id = self._lease.phone.id
        if self._format is None:
            return Reason.NO_VIDEO
        if self._parts.takeovers.of(phone_id) or phone_id in self._parts.phones.paused:
            return Reason.PERSON
        if self._lease.left_open:
            return Reason.PERSON
        if self.entering_secret and self._lease.calls:
            return Reason.CREDENTIAL
        return Reason.STORAGE if 0 <= now - self._refused_at < STORAGE_REST_SECONDS else None

    def _tick(self) -> None:
        self.review()
        self._judge()
        now = self._clock.seconds()
        self._store(self._vetting.advance(now))
        if self._driver and not self._barred:
            self._seek_evidence(self._driver, now)

    def _judge(self) -> None:
        sightings, self._unjudged = self._unjudged, []
        recent, rules = self._recent, (self._parts.rulebook.guard, self._lease.agent.scope)
        if rules != self._rules:
            self._rules = rules
            if any(shows_blocked_app(each, *rules) for each in recent):
                self._vetting.doubt(Reason.BLOCKED_APP, self._clock.seconds())
            if self._vetting.in_doubt:  # The screen may be harmless now, and never change.
                self.stirred()
        for sighting in () if self._barred else sightings:
            reason = objection(sighting, *rules, self._lease.filled, self._own_addresses)
            if reason:
                self._vetting.doubt(reason, sighting.ended)
            else:
                self._vetting.saw(sighting, page=shows_web_page(sighting.snapshot))
                recent.append(sighting)
            if reason or sighting.whole:
                self._looked_at = max(self._looked_at, sighting.began)
            if sighting.whole:
                self._examined_at = max(self._examined_at, sighting.began)
        # What is held may be from any of these.
        while recent and recent[0].ended < recent[-1].began - WATCHED_SECONDS - LEAD_SECONDS:
            recent.popleft()

    def _store(self, vetted: list[Footage | Cut]) -> None:
        for each in vetted:
            if isinstance(each, Cut):
                self._reel.cut(each.at, each.reason)
            elif not self._reel.add(each.frames, each.until):
                self._refused_at = self._clock.seconds()
                self._vetting.doubt(Reason.STORAGE, self._refused_at)
                return

    def _seek_evidence(self, driver: Driver, now: float) -> None:
        vetting, lease = self._vetting, self._lease
        asking = any(it.card.device == lease.phone.id for it in self._parts.approvals.waiting)
        if lease.calls and not asking:
            self._busy_at = now
        busy = 0 <= now - self._busy_at < _IDLE_SECONDS
        due = now - driver.witness.lag >= vetting.key_frame_due
        if due and not busy and abs(now - self._asked_at) >= _KEY_FRAME_REST_SECONDS:
            self._asked_at = now
            driver.witness.ask_for_key_frame()
        rest = _REST_WATCHED if vetting.watched else _REST_UNWATCHED
        rested = abs(now - self._looked_at) >= (_REST_IN_DOUBT if vetting.in_doubt else rest)
        # In a step, the only time to spare is while it waits for the picture to stand still.
        wanted = now - vetting.changed_at <= _TICK_SECONDS if busy else True
        if wanted and rested and vetting.stirred_at >= self._examined_at and not self._looking:
            Deferred.fromCoroutine(self._look(driver, now, during_step=busy)).addErrback(report)

    async def _look(self, driver: Driver, now: float, *, during_step: bool) -> None:
        self._looking = True
        if not during_step:  # Where it gives nothing, only another change is worth another try.
            self._looked_at = self._examined_at = now
        try:
            await driver.witness.look(during_step=during_step)
        finally:
            self._looking = False
