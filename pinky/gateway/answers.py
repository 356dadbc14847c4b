"""A person's Allow, in each of its forms."""

import re

from attrs import evolve

from pinky.gateway.admissions import Admissions
from pinky.gateway.approvals import Offer
from pinky.gateway.parts import Parts
from pinky.model.agents import Scope
from pinky.model.errors import PinkyError
from pinky.model.money import Amount
from pinky.model.verdicts import Lift
from pinky.policy.edits import with_exemption
from pinky.policy.rules import Exemption
from pinky.policy.rules_file import spending_limit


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
    ) -> Lift:
        """Return how far the answer holds, which is less than asked where that is not on offer."""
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
        if any(limits) and not (lift is Lift.ALWAYS and approval.card.payment):
            raise PinkyError("Spending limits go only with always allowing a payment.")

        offer = approval.offer
        if lift is Lift.ALWAYS and offer.exemption and self._parts.rulebook.writable:
            exemption = offer.exemption
            if approval.card.payment:
                exemption = _with_limits(exemption, offer, *limits)
            await self._parts.rulebook.edit_rules(lambda policy: with_exemption(policy, exemption))
        elif lift is not Lift.ONCE:
            lift = Lift.TASK if offer.grant else Lift.ONCE
        # Always allow covers the rest of the task too, but a payment only within its limits.
        for_task = lift is Lift.TASK or (lift is Lift.ALWAYS and not approval.card.payment)
        self._parts.approvals.allow(approval_id, by, lift)
        if for_task and offer.grant:
            offer.keep(offer.grant)
        return lift

    async def set_scope(self, agent_id: str, scope: Scope, by: str) -> None:
        await self._parts.memory.set_scope(agent_id, scope)
        for lease in self._parts.leases.all:
            if lease.agent.id == agent_id:
                lease.agent = evolve(lease.agent, scope=scope)
        self._admissions.admit(agent_id, scope, by)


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
    return evolve(exemption, each=most, daily=most_daily)


def _limit(text: str, currency: str | None) -> Amount:
    """A bare number is in the payment's own currency."""
    text = text.strip()
    if currency and re.fullmatch(r"[\d.,]+", text):
        text = f"{text} {currency}" if currency.isalpha() else f"{currency}{text}"
    return spending_limit(text)
