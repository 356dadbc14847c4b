"""A person's Allow, in each of its forms."""

import re
from functools import partial

from attrs import evolve
from twisted.python.failure import Failure

from pinky.gateway.approvals.admissions import Admissions
from pinky.gateway.approvals.center import Offer
from pinky.gateway.parts import Parts
from pinky.gateway.signals import report
from pinky.model.agents import Scope
from pinky.model.approvals import Kind
from pinky.model.errors import PinkyError
from pinky.model.events import StatusChanged
from pinky.model.money import Amount
from pinky.model.verdicts import Lift
from pinky.policy.edits import forgetting, with_exemption
from pinky.policy.rules import Exemption
from pinky.policy.rules_file import check_limits, spending_limit


class Answers:
    def __init__(self, parts: Parts, admissions: Admissions) -> None:
        self._parts = parts
        self._admissions = admissions

    async def allow(
        self,
        approval_id: str,
        by: str,
        lift: Lift = Lift.ONCE,
        limits: tuple[str | None, str | None] = (None, None),
        scope: Scope | None = None,
        note: str = "",
    ) -> Lift:
        """Return how far the answer holds, which differs where what was asked is not on offer."""
        approval = self._parts.approvals.find(approval_id)
        asker = self._admissions.asker(approval_id)
        if (asker is None) != (scope is None):
            raise PinkyError(
                "Only a new agent's request takes a scope."
                if scope
                else "Choose the new agent's scope: everything, read-only, watch-only or APP,APP."
            )
        if asker and scope:
            await self.set_scope(asker, scope, by)
            return Lift.ONCE
        if note and approval.card.kind is not Kind.QUESTION:
            raise PinkyError("Only the answer to an agent's question takes a note with Allow.")
        if any(limits) and not (lift is Lift.ALWAYS and approval.card.payment):
            raise PinkyError("Spending limits go only with always allowing a payment.")

        offer, pays = approval.offer, approval.card.payment
        if lift is Lift.ONCE:
            lift = offer.choices[0]
        exemption = (
            offer.exemption if lift is Lift.ALWAYS and self._parts.rulebook.writable else None
        )
        if exemption and pays:
            exemption = _with_limits(exemption, offer, *limits)
        # Where Always allow cannot be kept it holds for the task, but a payment never
        # without the limits that were asked for.
        grant = offer.grant if lift is Lift.TASK or (lift is Lift.ALWAYS and not pays) else None
        short_of_always = Lift.TASK if grant else Lift.ONCE
        # The answer comes first, so that nothing is kept of one that lost to a Deny.
        self._parts.approvals.allow(
            approval_id, by, Lift.ALWAYS if exemption else short_of_always, note
        )
        if exemption:
            try:
                await self._parts.rulebook.edit_rules(partial(with_exemption, new=exemption))
                grant = offer.beside_exemption
            except PinkyError:
                report(Failure())
                approval.lift = short_of_always
        if grant:
            offer.keep(grant)
        return approval.lift

    async def set_scope(self, agent_id: str, scope: Scope, by: str) -> None:
        """It takes effect before it is stored, so that no other answer can come between."""
        self._parts.leases.permits.change_scope(agent_id, scope)
        for claim in self._parts.leases.claims:
            if claim.agent.id == agent_id:
                claim.agent = evolve(claim.agent, scope=scope)
        self._admissions.admit(agent_id, scope, by)
        self._parts.events.publish(StatusChanged())
        await self._parts.memory.set_scope(agent_id, scope)

    async def forget(self, agent_id: str) -> None:
        """An answer that a broken rules file keeps is harmless: no id is given out twice."""
        rulebook = self._parts.rulebook
        if any(each.agent == agent_id for each in rulebook.guard.policy.always_allow):
            try:
                await rulebook.edit_rules(partial(forgetting, agent_id=agent_id))
            except PinkyError:
                report(Failure())


def _with_limits(
    exemption: Exemption, offer: Offer, each: str | None, daily: str | None
) -> Exemption:
    if not each or not daily:
        raise PinkyError("Always allowing payments takes two limits: for each, and for a day.")
    currency = offer.amount.currency if offer.amount else None
    most, most_daily = _limit(each, currency), _limit(daily, currency)
    if {most.currency, most_daily.currency} != {currency or most.currency}:
        raise PinkyError(
            f"Give both limits in this payment's currency, {currency or 'whichever it is'}."
        )
    check_limits(most, most_daily)
    return evolve(exemption, each=most, daily=most_daily)


def _limit(text: str, currency: str | None) -> Amount:
    """A bare number is in the payment's own currency."""
    text = text.strip()
    if currency and re.fullmatch(r"[\d.,]+", text):
        text = f"{text} {currency}" if currency.isalpha() else f"{currency}{text}"
    return spending_limit(text)
