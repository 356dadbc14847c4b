"""The total last seen in each app on each phone, which still counts once it is out of sight.

It belongs to the phone and outlasts a restart: an agent can replace its task at will.
"""

import hashlib

from attrs import evolve
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.boundaries import GatewayMemory
from pinky.gateway.signals import Chores
from pinky.model.money import Amount, SeenTotal

KEPT_SECONDS = 3600
_RESTAMP_SECONDS = 60  # A total that stays in sight is not stored again at every read.


class Totals:
    def __init__(self, clock: IReactorTime, memory: GatewayMemory, chores: Chores) -> None:
        self._clock = clock
        self._memory = memory
        self._chores = chores
        self._seen: dict[tuple[str, str | None], SeenTotal] = {}

    async def open(self) -> None:
        self._seen = {(each.phone_id, each.app_id): each for each in await self._memory.totals()}

    def saw(self, phone_id: str, app_id: str, amount: Amount) -> None:
        now, last = self._clock.seconds(), self._seen.get((phone_id, app_id))
        total = SeenTotal(phone_id, app_id, evolve(amount, remembered=True), now)
        if not last or evolve(last, at=now) != total or now - last.at > _RESTAMP_SECONDS:
            self._keep(total)

    def paid(self, phone_id: str, app_id: str | None, label: str) -> None:
        """From now on it counts only for that control, which a retry would press again."""
        if last := self._seen.get((phone_id, app_id)):
            self._keep(evolve(last, paid_with=_digest(label)))

    def last(self, phone_id: str, app_id: str | None) -> SeenTotal | None:
        last = self._seen.get((phone_id, app_id))
        return last if last and self._clock.seconds() - last.at < KEPT_SECONDS else None

    def _keep(self, total: SeenTotal) -> None:
        self._seen[total.phone_id, total.app_id] = total
        self._chores.start(self._memory.keep_total(total, forget_before=total.at - KEPT_SECONDS))


def counts_for(total: SeenTotal, label: str) -> bool:
    return total.paid_with in (None, _digest(label))


def _digest(label: str) -> str:
    """Wiping the history does not reach here, so no screen text is kept."""
    return hashlib.sha256(label.encode()).hexdigest()
