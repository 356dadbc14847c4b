"""Logs each approval and what became of it, but none of its words: those are the screen's."""

from twisted.logger import Logger

from pinky.gateway.people.control import Control
from pinky.model.approvals import State
from pinky.model.events import ApprovalChanged, ApprovalOpened, GatewayEvent

_log = Logger()


def log_decisions(control: Control) -> None:
    def hear(event: GatewayEvent) -> None:
        match event:
            case ApprovalOpened():
                for card in (it.card for it in control.approvals.waiting if it.card.id == event.id):
                    _log.info(
                        "{card.id} is open: {card.agent!r} met the rule {card.rule!r}.", card=card
                    )
            case ApprovalChanged(state=State.ALLOWED | State.DENIED):
                _log.info("{it.id} is {it.state} by {it.decided_by!r}.", it=event)
            case ApprovalChanged():
                _log.info("{it.id} is {it.state}.", it=event)

    control.subscribe(hear)
