"""The total last seen in each app on each phone, which still counts once it is out of sight.

It belongs to the phone and outlasts a restart: an agent can replace its task at will.
"""

from attrs import evolve
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.boundaries.stores import GatewayMemory
from pinky.gateway.signals import Chores
from pinky.model.geometry import Size
from pinky.model.money import Amount, SeenTotal
from pinky.model.tree import Tree
from pinky.policy.detect import shows_receipt, total_on

KEPT_SECONDS = 3600
_LONG_AGO = 0.0
_RESTAMP_SECONDS = 60  # A total that stays in sight is not stored again at every read.


class Totals:
    def __init__(self, clock: IReactorTime, memory: GatewayMemory, chores: Chores) -> None:
        self._clock = clock
        self._memory = memory
        self._chores = chores
        self._seen: dict[tuple[str, str | None], SeenTotal] = {}
        self._lasting = True

    def scratch(self) -> "Totals":
        """A copy, whose changes count for no task."""
        other = Totals(self._clock, self._memory, self._chores)
        other._seen, other._lasting = dict(self._seen), False
        return other

    async def open(self) -> None:
        self._seen = {(each.phone_id, each.app_id): each for each in await self._memory.totals()}

    def note(self, phone_id: str, app_id: str, tree: Tree, size: Size) -> None:
        now, last = self._clock.seconds(), self._seen.get((phone_id, app_id))
        if amount := total_on(tree, size):
            total = SeenTotal(phone_id, app_id, evolve(amount, remembered=True), now)
            if not last or evolve(last, at=now) != total or now - last.at > _RESTAMP_SECONDS:
                self._keep(total)
        elif last and last.paid and shows_receipt(tree, size):
            self._keep(evolve(last, at=_LONG_AGO, paid=False))

    def paid(self, phone_id: str, app_id: str | None, amount: Amount | None) -> None:
        """Only a receipt ends it: a tap may have been one step of several, or have failed."""
        last = self._seen.get((phone_id, app_id))
        if last and amount and amount.value == last.amount.value:
            self._keep(evolve(last, paid=True))

    def last(self, phone_id: str, app_id: str | None) -> Amount | None:
        last = self._seen.get((phone_id, app_id))
        return last.amount if last and self._clock.seconds() - last.at < KEPT_SECONDS else None

    def _keep(self, total: SeenTotal) -> None:
        self._seen[total.phone_id, total.app_id] = total
        if self._lasting:
            oldest = total.at - KEPT_SECONDS
            self._chores.start(self._memory.keep_total(total, forget_before=oldest))
