"""The last day's payments and rate-limited inputs. It outlasts a restart."""

import secrets
from collections.abc import Sequence

from attrs import evolve
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.boundaries.stores import GatewayMemory
from pinky.model.effects import Effect
from pinky.model.money import Amount
from pinky.model.phones import App
from pinky.model.verdicts import Question
from pinky.policy.rules import Period

_DAY = Period.DAY.seconds  # Rolling, so that midnight is no second chance.


class Ledger:
    def __init__(self, clock: IReactorTime, memory: GatewayMemory) -> None:
        self._clock = clock
        self._memory = memory
        self._entries: dict[str, Question] = {}

    async def open(self) -> None:
        self._entries = await self._memory.ledger(since=self._clock.seconds() - _DAY)

    def recent(self, *, but: str | None = None) -> Sequence[Question]:
        since = self._clock.seconds() - _DAY
        self._entries = {key: each for key, each in self._entries.items() if each.at > since}
        return [each for key, each in self._entries.items() if key != but]

    def spent_in(self, app: App | None, *, but: str | None = None) -> tuple[Amount, ...]:
        return tuple(
            each.effect.amount
            for each in self.recent(but=but)
            if each.pays and each.effect.amount and app and each.app and each.app.id == app.id
        )

    def reserve(self, question: Question) -> str:
        """Counts at once, so that two phones cannot both take the last of a limit."""
        key = secrets.token_hex(8)
        # No screen text but the amount: wiping the history does not reach here.
        effect = Effect(question.effect.actions, amount=question.effect.amount)
        errand = question.errand and evolve(question.errand, action="", details="")
        self._entries[key] = evolve(question, effect=effect, errand=errand, spent=())
        return key

    async def store(self, key: str) -> None:
        await self._memory.enter(
            key, self._entries[key], forget_before=self._clock.seconds() - _DAY
        )

    async def refund(self, key: str) -> None:
        """For an input that surely did not go out."""
        self._entries.pop(key, None)
        await self._memory.strike(key)
