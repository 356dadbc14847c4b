"""One action on its way through policy, approval, record, send, settle and observe.

This is the only code that sends input to a driver.
"""

import math
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar

from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

from pinky.flows.traces import Trace
from pinky.gateway.approvals import cards
from pinky.gateway.approvals.center import Approval
from pinky.gateway.boundaries.drivers import Driver
from pinky.gateway.looking.eyes import Eyes
from pinky.gateway.looking.views import View
from pinky.gateway.parts import Parts
from pinky.gateway.signals import result_of
from pinky.gateway.steps.calls import SETTLE_SECONDS, Call
from pinky.gateway.steps.endings import CUT_SHORT, IN_FLIGHT, PERSONS_OWN, after_input
from pinky.gateway.steps.holding import Holding
from pinky.gateway.steps.journal import Journal
from pinky.gateway.steps.judge import Ruling
from pinky.gateway.steps.slot import Slot
from pinky.gateway.tenure.leases import Lease
from pinky.model.approvals import Card, Event
from pinky.model.effects import Action
from pinky.model.errands import Errand
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Input, Launch, Press, Swipe, Tap, Type
from pinky.model.phones import App, Picture
from pinky.model.results import Result
from pinky.model.verdicts import Barrier, Move
from pinky.policy.errands import TERMS
from pinky.screen import unchanged

T = TypeVar("T")

FRESH_SECONDS = 0.5  # A screen read longer ago than this is read again before a send.

_WAITING = Result(Status.APPROVAL_PENDING, "Waiting for a person.")
_CHANGED = "The screen or the rules changed before this could be sent, so it was not."
_WOULD_ASK = "That would have to wait for the person, which this tool never does."

Script = Callable[["Step"], Awaitable[None]]


class Step:
    """Runs apart from the calls that wait for it, so that none of them can cut it in half."""

    def __init__(self, parts: Parts, slot: Slot, lease: Lease, call: Call, asked_at: float) -> None:
        self.lease = lease
        self.call = call
        self.sent = False
        self.halted: Barrier | None = None
        self.holding = Holding(parts, slot.changed)
        self.approvals = self.holding.approvals
        self.result: Result | None = None
        self._parts = parts
        self._slot = slot
        self._asked_at = asked_at
        self._journal = Journal(parts, lease, call)
        self._eyes = Eyes(parts, lease, slot.afterimage)
        self._typing_allowed: Ruling | None = None
        self._standing = ""
        self._conclusion: str | None = None
        self._report = Result(Status.SETTLED, "")
        self._long_send: Deferred[Any] | None = None

    @property
    def held(self) -> Approval | None:
        return self.holding.held

    def halt(self, why: Barrier) -> None:
        """Send nothing more."""
        self.halted = self.halted or why
        self.holding.withdraw()
        if self._long_send and why.status in PERSONS_OWN:
            sending, self._long_send = self._long_send, None  # Only once, so that it can tidy up.
            sending.cancel()
        self._slot.changed.fire()

    async def run(self, script: Script) -> None:
        try:
            self._check_wanted()
            if self.call.looks:
                await self._eyes.first_look(self._asked_at)
            await script(self)
            result = await self._last_look()
        except Exception:
            result = self.honest(result_of(Failure()))
        self.holding.withdraw()
        try:
            await self._journal.write(result, self.approvals, final=True)
        finally:
            self.result = result
            if not self.holding.callers:
                self.lease.memory.in_step = False
            self._slot.changed.fire()
        if self.sent and not self.halted:
            await self._eyes.last_photograph(self._idle)
        self.release()
        await self._eyes.keep_photographs(self._journal)

    def release(self) -> None:
        if self._slot.step is self:
            self._slot.step = None
            self._slot.changed.fire()

    def honest(self, result: Result) -> Result:
        """No early ending may read as if nothing had happened, once something was sent."""
        return after_input(result) if self.sent else result

    async def look(self) -> View:
        """The screen, once everything sent so far has had time to take effect."""
        return await self._eyes.look()

    def expect_nothing(self) -> None:
        """The tool knows why its input had no effect, so the next step need not wait for one."""
        self._eyes.expect_nothing()

    def conclude(self, text: str, *, kept: str | None = None) -> None:
        """End with this instead of the screen. The history gets `kept` for it, if that is given."""
        self._conclusion, self._journal.kept = text, kept

    def undertake(self, words: str, trace: Callable[[], Trace], **arguments: str) -> None:
        """The inputs that follow serve one end, which the history keeps in their place."""
        self._journal.undertaken(words, trace, arguments)

    def report(self, status: Status, text: str) -> None:
        """Say this before the screen. The tool has seen what became of its inputs."""
        self._report = Result(status, text)

    async def linger(self, seconds: float) -> View:
        """Read the screen again after a while, unless a person cuts in."""
        await self._slot.changed.until(lambda: self.halted, self._parts.clock.seconds() + seconds)
        self._check_wanted()
        return await self._eyes.read()

    def rule(self, view: View, input: Input) -> Ruling:
        """What the guard would say. Nothing is sent or recorded."""
        return self._parts.judge.rule(self.lease, view, input)

    async def ask(self, question: Errand) -> str:
        """Return the note that came with the person's yes."""
        approval = await self._clear(question)
        assert approval
        approval.advance(Event.SPEND)
        return approval.note

    async def run_errand(
        self, errand: Errand, work: Callable[[Driver], Coroutine[Any, Any, T]]
    ) -> T:
        """`work` refuses as `Driver.send` does, and is cancelled if a person cuts in."""
        self._parts.phones.driver(self.lease.phone.id)  # Ask nobody about a phone that is gone.
        first = self._parts.judge.rule_on_errand(self.lease, errand)
        approval = await self._clear(errand)
        await self._journal.write(IN_FLIGHT, self.approvals, spending=approval)
        later = self._parts.judge.rule_on_errand(self.lease, errand)
        driver = self._driver
        self._check_wanted()
        if later.barrier:
            raise later.barrier.refusal()
        if not first.covers(later):
            raise Refusal(
                Status.STALE, "The rules changed before this could be done, so it was not."
            )
        changes = TERMS[errand.purpose].changes_the_phone
        with self.holding.delivering(approval):
            return await self._send(work(driver), long=True, changes=changes)

    def check_errand(self, errand: Errand) -> None:
        """Refuse now what the rules will refuse, before anything is learnt of its app."""
        if barrier := self._parts.judge.rule_on_errand(self.lease, errand).barrier:
            raise barrier.refusal()

    async def check_rules(self, input: Input) -> None:
        """Refuse now what the rules will refuse, before anything is done to prepare for it."""
        if barrier := self._parts.judge.rule(self.lease, await self.look(), input).barrier:
            raise barrier.refusal()

    async def apps(self) -> Sequence[App]:
        return await self._driver.apps()

    @property
    def phone(self) -> Driver:
        """For what only reads. Whatever changes the phone goes by `perform` or `run_errand`."""
        return self._driver

    def check(self, *inputs: Input) -> None:
        """Refuse inputs that this phone cannot take, before any of them is sent."""
        for input in inputs:
            self._driver.check(input)

    def with_screen(self, status: Status, message: str, view: View) -> Refusal:
        self._check_wanted()
        return Refusal(status, f"{message}\n{self.lease.memory.tell(view, whole=True)}")

    async def perform(
        self,
        input: Input,
        errand: Errand | None = None,
        *,
        only_if: Callable[[View], bool] | None = None,
    ) -> None:
        """With an errand, the input is a part of that, and is asked about as that.

        With `only_if` nobody is asked, and a screen that is read again must still pass it.
        """
        self.check(input)
        view = await self.look()
        ruling = self._parts.judge.rule(self.lease, view, input, errand)
        self._journal.judged(input, ruling)
        told = self.lease.memory.told
        if told and told.snapshot.display != view.snapshot.display and not ruling.leaves:
            message = "The task has moved to another display since you saw it, so nothing was sent."
            raise self.with_screen(Status.STALE, message, view)
        if ruling.barrier:
            raise ruling.barrier.refusal()
        if only_if and ruling.asks:
            raise Barrier(Status.BLOCKED_BY_POLICY, _WOULD_ASK, ruling.verdict.rule).refusal()
        approval = picture = None
        if ruling.asks and not ruling.continues_typing(self._typing_allowed):
            approval, picture = await self._ask(input, view, ruling)
        self._check_wanted()

        ledger = self._parts.ledger
        entry = ledger.reserve(ruling.question) if ruling.counted else None
        went_out, stood_on = False, self._journal.standing
        try:
            if entry:
                await ledger.store(entry)
            self._note(input, ruling)
            await self._journal.write(IN_FLIGHT, self.approvals, spending=approval)
            aged = self._parts.clock.seconds() - view.read_at > FRESH_SECONDS
            outdated = self._parts.judge.is_outdated(self.lease, ruling)
            if approval or aged or outdated or self._driver.changed_since(view.snapshot):
                now = await self._look_again(input, view, ruling, entry, picture)
                if only_if and not only_if(now):
                    raise self.with_screen(Status.STALE, _CHANGED, now)
            # Nothing may be awaited from the last look to the send.
            driver = self._driver
            self._check_wanted()
            went_out = True
            if isinstance(input, Type) and not input.secret:
                self.lease.filled.typed(input.text)
            self._journal.sending(input, view, ruling)
            # The others can take seconds and several commands, which Stop must not sit through.
            long = not isinstance(input, Tap | Swipe | Press)
            with self.holding.delivering(approval):
                await self._send(driver.send(input), long=long)
            if isinstance(input, Launch) and input.app.id == self.lease.left_open:
                self.lease.left_open = ""
            self._eyes.expect(input, view, careful=bool(self.approvals or self._standing))
        except Refusal as refusal:
            went_out = went_out and refusal.status is Status.UNCERTAIN
            raise
        finally:
            if not went_out:
                self._journal.standing = stood_on
                if entry:
                    self._parts.chores.start(ledger.refund(entry))
            elif ruling.question.pays:
                self._parts.totals.paid(
                    self.lease.phone.id, view.app_id, ruling.question.effect.amount
                )

    async def _idle(self, seconds: float) -> bool:
        slot, until = self._slot, self._parts.clock.seconds() + seconds
        return not await slot.changed.until(lambda: slot.waiting or self.halted, until)

    async def _clear(self, errand: Errand) -> Approval | None:
        ruling = self._parts.judge.rule_on_errand(self.lease, errand)
        self._journal.judged(None, ruling)
        if ruling.barrier:
            raise ruling.barrier.refusal()
        self._note(None, ruling)
        if not ruling.asks:
            return None
        card = cards.errand_card(self.lease, self.call, errand, ruling)
        return await self._until_allowed(card, None, ruling)

    async def _until_allowed(self, card: Card, webp: bytes | None, ruling: Ruling) -> Approval:
        if not self.call.may_ask:
            raise Barrier(Status.BLOCKED_BY_POLICY, _WOULD_ASK, ruling.verdict.rule).refusal()
        offer = cards.offer_for(self.lease, ruling, rules_writable=self._parts.rulebook.writable)

        def record() -> Awaitable[None]:
            return self._journal.write(self.honest(_WAITING), self.approvals)

        return await self.holding.until_allowed(card, webp, offer, record, self._check_wanted)

    @property
    def _driver(self) -> Driver:
        return self._parts.phones.driver(self.lease.phone.id)

    def _check_wanted(self) -> None:
        self._parts.takeovers.check(self.lease)
        if self.halted:
            raise self.halted.refusal()

    def _note(self, input: Input | None, ruling: Ruling) -> None:
        self._journal.passed(input, ruling)
        if standing := cards.standing(ruling):
            self._standing, self._journal.standing = standing

    async def _ask(
        self, input: Input, view: View, ruling: Ruling
    ) -> tuple[Approval, Picture | None]:
        """Return once a person allowed it: with the picture, if that is all they had to go by."""
        shot = await self._eyes.photograph(view)
        webp = await self._eyes.webp(shot)
        self._check_wanted()
        blind = Action.UNREADABLE in ruling.question.effect.actions
        if blind and not webp:
            message = (
                "Neither this screen's tree nor its picture can be read, so nobody could judge it."
            )
            raise Refusal(Status.SCREEN_UNREADABLE, f"{message} Ask the person to do this step.")
        card = cards.card_for(self.lease, self.call, view, input, ruling)
        approval = await self._until_allowed(card, webp, ruling)
        if ruling.question.move is Move.TYPE:
            self._typing_allowed = ruling
        return approval, shot.picture if shot and blind else None

    async def _look_again(
        self, input: Input, view: View, ruling: Ruling, entry: str | None, picture: Picture | None
    ) -> View:
        """Refuse unless the input would do what was judged, on the screen that a person saw."""
        same = picture is None or await self._parts.sight.still_shows(self.lease, picture)
        now = await self._eyes.read()
        self._check_wanted()
        later = self._parts.judge.rule(self.lease, now, input, ruling.question.errand, entry)
        if self.held and not ruling.leaves and view.snapshot.tree is not None:
            same = same and unchanged(view.snapshot, now.snapshot, now.read_at - view.read_at)
        elif not ruling.leaves:
            same = same and view.snapshot.size == now.snapshot.size
        same = same and view.snapshot.display == now.snapshot.display
        if not (same and ruling.covers(later)):
            if self.held:
                self.held.advance(Event.SCREEN_CHANGED)
            raise self.with_screen(Status.STALE, _CHANGED, now)
        if later.barrier:
            raise later.barrier.refusal()
        return now

    async def _send(self, work: Coroutine[Any, Any, T], *, long: bool, changes: bool = True) -> T:
        sent_before, self.sent = self.sent, self.sent or changes
        if changes:
            self.lease.acted_at = math.inf
        sending = Deferred.fromCoroutine(work)
        self._long_send = sending if long else None
        try:
            return await sending
        except CancelledError:
            raise CUT_SHORT.refusal() from None
        except Refusal as refusal:
            self.sent = sent_before or refusal.status is Status.UNCERTAIN
            if refusal.status is not Status.STALE:
                raise
            stale = str(refusal)
        finally:
            self._long_send = None
            if changes:
                self.lease.acted_at = self._parts.clock.seconds()
                self._eyes.input_went_out()
        raise self.with_screen(Status.STALE, stale, await self._eyes.read())

    async def _last_look(self) -> Result:
        notes = [cards.allowed(self.approvals[-1])] if self.approvals else []
        if self._conclusion is not None:
            return self._settled(notes, self._conclusion)
        trusted = self.approvals or self._standing
        view = await self._eyes.look(SETTLE_SECONDS if trusted else self.call.settle_limit)
        if self.lease.ended and self.lease.ended.status is Status.STOPPED:
            raise self.lease.ended.refusal()
        if self.halted and self.halted.status is Status.USER_TOOK_OVER:
            raise self.halted.refusal()
        if view.barrier and view.barrier.status is Status.SCREEN_UNREADABLE:
            raise view.barrier.refusal()
        notes += ["settle: timeout"] * (not self._eyes.quiet)
        notes += ["settle: no effect yet"] * (self._eyes.quiet and self._eyes.effect_due)
        return self._settled(notes, self.lease.memory.tell(view))

    def _settled(self, notes: Sequence[str], text: str) -> Result:
        lines = [self._report.detail, " · ".join([*notes, text]), self._standing]
        return Result(self._report.status, "\n".join(filter(None, lines)))
