"""The approval center: steps that wait for a person, and the answers they get."""

import secrets
from collections.abc import Callable, Sequence

from attrs import frozen
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.signals import Events
from pinky.model.approvals import TRANSITIONS, Card, Event, NotOpen, State
from pinky.model.events import ApprovalChanged, ApprovalExtended, ApprovalOpened
from pinky.model.money import Amount
from pinky.model.verdicts import Lift
from pinky.policy.rules import Exemption
from pinky.policy.standing import Grant


def new_approval_id() -> str:
    return f"ap_{secrets.token_hex(5)}"


@frozen(kw_only=True)
class Offer:
    """The answers that a person can give."""

    once: bool = True  # Else the least that an Allow gives is the grant.
    grant: Grant | None = None
    exemption: Exemption | None = None  # Still without its limits.
    beside_exemption: Grant | None = None
    amount: Amount | None = None
    keep: Callable[[Grant], None] = lambda grant: None  # Gives the grant to the task.

    @property
    def choices(self) -> list[Lift]:
        offered = {Lift.ONCE: self.once, Lift.TASK: self.grant, Lift.ALWAYS: self.exemption}
        return [lift for lift, on_offer in offered.items() if on_offer]


class Approval:
    def __init__(
        self,
        clock: IReactorTime,
        timeout: float,
        card: Card,
        webp: bytes | None,
        offer: Offer,
        changed: Callable[["Approval"], None],
    ) -> None:
        self.card = card
        self.webp = webp
        self.offer = offer
        self.lift = Lift.ONCE
        self.state = State.OPEN
        self.timeout = timeout
        self.opened_at = clock.seconds()
        self.decided_at: float | None = None
        self.decided_by: str | None = None
        self.note = ""
        self._clock = clock
        self._changed = changed
        self._timer = clock.callLater(timeout, self.advance, Event.TIMEOUT)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.opened_at + self.timeout - self._clock.seconds())

    @property
    def live(self) -> bool:
        return self.state in (State.OPEN, State.ALLOWED)

    def answer(self, event: Event, by: str, note: str = "") -> None:
        self.decided_at, self.decided_by, self.note = self._clock.seconds(), by, note
        self.advance(event)

    def lengthen(self, timeout: float) -> None:
        self._timer.delay(timeout - self.timeout)
        self.timeout = timeout

    def stop_clock(self) -> None:
        """An Allow that was collected in time must not run out during the last check."""
        if self._timer.active():
            self._timer.cancel()

    def advance(self, event: Event) -> None:
        self.state = TRANSITIONS[self.state, event]
        if not self.live:
            self.stop_clock()
        self._changed(self)


class ApprovalCenter:
    def __init__(self, clock: IReactorTime, events: Events, timeout: float) -> None:
        self._clock = clock
        self._events = events
        self._timeout = timeout
        self._open: dict[str, Approval] = {}

    @property
    def waiting(self) -> Sequence[Approval]:
        return list(self._open.values())

    def open(
        self, card: Card, webp: bytes | None, offer: Offer, changed: Callable[[], None]
    ) -> Approval:
        def announce(approval: Approval) -> None:
            self._open.pop(card.id, None)
            self._events.publish(ApprovalChanged(card.id, approval.state, approval.decided_by))
            changed()

        approval = self._open[card.id] = Approval(
            self._clock, self._timeout, card, webp, offer, announce
        )
        self._events.publish(ApprovalOpened(card.id))
        return approval

    def find(self, approval_id: str) -> Approval:
        try:
            return self._open[approval_id]
        except KeyError:
            raise NotOpen(
                f"The approval {approval_id!r} is not open: it was answered, ran out of time or "
                "never existed. `pinky approvals list` shows the open ones."
            ) from None

    def extend(self, approval_id: str, timeout: float) -> None:
        """To `timeout` seconds from its opening, unless it has closed or lasts that long anyway."""
        approval = self._open.get(approval_id)
        if approval and timeout > approval.timeout:
            approval.lengthen(timeout)
            self._events.publish(ApprovalExtended(approval_id))

    def allow(self, approval_id: str, by: str, lift: Lift = Lift.ONCE, note: str = "") -> None:
        approval = self.find(approval_id)
        approval.lift = lift
        approval.answer(Event.ALLOW, by, note)

    def deny(self, approval_id: str, by: str, note: str = "") -> None:
        self.find(approval_id).answer(Event.DENY, by, note)
