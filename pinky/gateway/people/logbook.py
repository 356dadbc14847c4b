"""Notes what people do with phones, in the history and in the gateway's log."""

import secrets

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from pinky.gateway.boundaries.stores import History
from pinky.gateway.signals import Chores
from pinky.model.history import Deed, Happening
from pinky.model.phones import Phone

_log = Logger()


class Logbook:
    def __init__(self, clock: IReactorTime, history: History, chores: Chores) -> None:
        self._clock = clock
        self._history = history
        self._chores = chores

    def note(self, phone: Phone, kind: Deed, who: str, detail: str = "") -> None:
        """Nothing waits for the history, which may be down."""
        _log.info("{id!r}: {kind} by {who!r}.", id=phone.id, kind=kind.value, who=who)
        happening = Happening(
            id=f"hap_{secrets.token_hex(6)}",
            at=self._clock.seconds(),
            device=phone.id,
            device_name=phone.name,
            kind=kind,
            who=who,
            detail=detail,
        )
        self._chores.start(self._history.save_happening(happening))
