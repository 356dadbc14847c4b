"""One action on its way through policy, approval, record, send, settle and observe.

This is the only code that sends input to a driver.
"""

from collections.abc import Awaitable, Callable, Sequence

from attrs import define, evolve
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from pinky.gateway.approvals import Approval
from pinky.gateway.boundaries import Driver
from pinky.gateway.calls import SETTLE_SECONDS, Call
from pinky.gateway.cards import card_for, refused
from pinky.gateway.journal import Journal
from pinky.gateway.leases import Lease
from pinky.gateway.parts import Parts
from pinky.gateway.sight import View
from pinky.gateway.signals import Signal, result_of
from pinky.model.approvals import Event, State
from pinky.model.effects import Action
from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.history import Moment
from pinky.model.inputs import Input
from pinky.model.phones import App, ImageFormat, Picture, Snapshot
from pinky.model.results import Result
from pinky.model.verdicts import Barrier, Decision, Verdict
from pinky.screen import unchanged

OBSERVE_FIRST = "Observe before anything else, and do not repeat it blindly."

_IN_FLIGHT = Result(Status.UNCERTAIN, f"The input may have reached the phone. {OBSERVE_FIRST}")
_WAITING = Result(Status.APPROVAL_PENDING, "Waiting for a person.")
_TROUBLE = {Status.DEVICE_OFFLINE, Status.DEVICE_BUSY, Status.DEVICE_NEEDS_SETUP}
_TROUBLE |= {Status.SCREEN_UNREADABLE, Status.INTERNAL_ERROR}


@define
class Slot:
    """A phone takes one step at a time, whichever task it is for."""

    changed: Signal
    step: "Step | None" = None
    owed_until: float = 0.0  # An earlier input may still take effect until then.


Script = Callable[["Step"], Awaitable[None]]


class Step:
    """Runs apart from the calls that wait for it, so that none of them can cut it in half."""

    def __init__(self, parts: Parts, slot: Slot, lease: Lease, call: Call) -> None:
        self.lease = lease
        self.call = call
        self.callers = 0
        self.sent = False
        self.halted: Barrier | None = None
        self.approvals: list[Approval] = []
        self.result: Result | None = None
        self._parts = parts
        self._slot = slot
        self._journal = Journal(parts.clock, parts.history, lease, call)
        self._view: View | None = None  # None from each send until the screen is read again.
        self._quiet = True
        self._before: tuple[View, Picture | None] | None = None

    @property
    def held(self) -> Approval | None:
        """The approval that this step is waiting on, if any."""
        return self.approvals[-1] if self.approvals and self.approvals[-1].live else None

    def halt(self, why: Barrier) -> None:
        """Send nothing more."""
        self.halted = self.halted or why
        self._withdraw()
        self._slot.changed.fire()

    async def run(self, script: Script) -> None:
        try:
            await self._first_look()
            await script(self)
            result = await self._last_look()
        except Exception:
            result = self.honest(result_of(Failure()))
        self._withdraw()
        try:
            await self._journal.write(result, self.approvals, final=True)
        finally:
            self.result = result
            if not self.callers:
                self.lease.memory.in_step = False
            self._slot.changed.fire()
        await self._keep_screenshots()

    def honest(self, result: Result) -> Result:
        """No early ending may read as if nothing had happened, once something was sent."""
        if not self.sent or result.status is Status.UNCERTAIN:
            return result
        if result.status in _TROUBLE:
            return Result(Status.UNCERTAIN, f"Input was sent. {OBSERVE_FIRST} Then: {result.text}")
        return evolve(result, detail=f"{result.detail}\nSome of this call's input was sent first.")

    async def look(self) -> View:
        """The screen, once everything sent so far has had time to take effect."""
        return self._view or await self._settle(SETTLE_SECONDS)

    async def apps(self) -> Sequence[App]:
        return await self._driver.apps()

    def check(self, *inputs: Input) -> None:
        """Refuse inputs that this phone cannot take, before any of them is sent."""
        for input in inputs:
            self._driver.check(input)

    async def perform(self, input: Input) -> None:
        self.check(input)
        view = await self.look()
        verdict = self._judge(input, view)
        asks = verdict.decision is not Decision.ALLOW
        approval = await self._ask(input, view, verdict) if asks else None
        self._check_wanted()
        self._journal.passed(input)
        await self._journal.write(_IN_FLIGHT, self.approvals)
        driver = self._driver
        self._check_wanted()  # Nothing may be awaited between this and the send.
        if approval:
            approval.advance(Event.SPEND)
        if Action.PAYMENT in verdict.effect.actions:
            self.lease.memory.totals.pop(view.app_id, None)
        await self._send(driver, input)

    def with_screen(self, status: Status, message: str, view: View) -> Refusal:
        self._check_wanted()
        return Refusal(status, f"{message}\n{self.lease.memory.tell(view, whole=True)}")

    @property
    def _driver(self) -> Driver:
        return self._parts.phones.driver(self.lease.phone.id)

    def _check_wanted(self) -> None:
        self._parts.leases.check(self.lease)
        if self.halted:
            raise self.halted.refusal()

    def _withdraw(self) -> None:
        if self.held:
            self.held.advance(Event.WITHDRAW)

    def _see(self, snapshot: Snapshot) -> View:
        self._view = self._parts.sight.view(snapshot, self.lease.agent.scope, self.lease.memory)
        return self._view

    async def _first_look(self) -> None:
        self._check_wanted()
        owed = self._slot.owed_until - self._parts.clock.seconds()
        if owed > 0:
            await self._driver.settle(owed)
        capture = Deferred.fromCoroutine(self._capture())
        try:
            snapshot = await self._driver.read()
        finally:
            picture = await capture
        self._before = self._see(snapshot), picture

    async def _settle(self, limit: float) -> View:
        settled = await self._driver.settle(limit)
        self._quiet = settled.quiet
        if settled.quiet and limit >= SETTLE_SECONDS:
            self._slot.owed_until = 0.0
        return self._see(settled.snapshot)

    async def _last_look(self) -> Result:
        limit = SETTLE_SECONDS if self.approvals else self.call.settle_limit
        view = self._view or await self._settle(limit)
        if self.lease.ended:
            raise self.lease.ended.refusal()
        if view.barrier and view.barrier.status is Status.SCREEN_UNREADABLE:
            raise view.barrier.refusal()
        notes = ["allowed once · "] * bool(self.approvals) + ["settle: timeout · "] * (
            not self._quiet
        )
        return Result(Status.SETTLED, "".join(notes) + self.lease.memory.tell(view))

    def _judge(self, input: Input, view: View) -> Verdict:
        total = self.lease.memory.totals.get(view.app_id)
        verdict = self._parts.guard.judge(input, view.snapshot, self.lease.agent.scope, total)
        self._journal.judged(input, verdict.effect)
        if verdict.barrier:
            raise verdict.barrier.refusal()
        return verdict

    async def _ask(self, input: Input, view: View, verdict: Verdict) -> Approval:
        """Return only if a person allowed this input and the screen is still what they saw."""
        read_at = self._parts.clock.seconds()
        picture = await self._capture()
        webp = await self._develop(view, picture)
        self._check_wanted()
        card = card_for(self.lease, self.call, view, input, verdict)
        approval = self._parts.approvals.open(card, webp, self._slot.changed.fire)
        self.approvals.append(approval)
        self._slot.changed.fire()
        await self._journal.write(_WAITING, self.approvals)
        await self._slot.changed.until(lambda: approval.state is not State.OPEN)
        if approval.live and not self.callers:
            await self._journal.write(_WAITING, self.approvals)
            await self._slot.changed.until(lambda: self.callers or not approval.live)
        approval.stop_clock()
        self._check_wanted()
        if not approval.live:
            raise refused(approval)

        # Where the tree says nothing, the person went by the picture.
        blind = Action.UNREADABLE in verdict.effect.actions
        same_picture = not blind or await self._parts.sight.alike(picture, await self._capture())
        now = self._see(await self._driver.read())
        self._check_wanted()
        if not (
            same_picture
            and not now.barrier
            and unchanged(view.snapshot, now.snapshot, self._parts.clock.seconds() - read_at)
            # The label is screen text, which may hold a countdown.
            and evolve(self._judge(input, now).effect, label=verdict.effect.label) == verdict.effect
        ):
            approval.advance(Event.SCREEN_CHANGED)
            message = "The screen changed while the approval waited, so this was not sent."
            raise self.with_screen(Status.STALE, message, now)
        return approval

    async def _send(self, driver: Driver, input: Input) -> None:
        sent_before, self.sent, self._view = self.sent, True, None
        try:
            await driver.send(input)
        except Refusal as refusal:
            self.sent = sent_before or refusal.status is Status.UNCERTAIN
            raise
        finally:
            self._slot.owed_until = self._parts.clock.seconds() + SETTLE_SECONDS

    async def _capture(self) -> Picture | None:
        """A step goes on without a screenshot: an app may forbid them."""
        try:
            return await self._driver.screenshot()
        except PinkyError:
            return None

    async def _develop(self, view: View, picture: Picture | None) -> bytes | None:
        if picture is None:
            return None
        try:
            return await self._parts.sight.image(picture, ImageFormat.WEBP, view)
        except PinkyError:
            return None

    async def _keep_screenshots(self) -> None:
        """The phone is free for the next step as soon as the last capture is made."""
        shots = {Moment.BEFORE: self._before}
        if self.sent and self._view and not self._view.barrier and not self.halted:
            shots[Moment.AFTER] = self._view, await self._capture()
        self.release()
        for moment, shot in shots.items():
            if shot and (webp := await self._develop(*shot)):
                await self._journal.attach(moment, webp)

    def release(self) -> None:
        if self._slot.step is self:
            self._slot.step = None
            self._slot.changed.fire()
