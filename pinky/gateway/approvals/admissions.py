"""An agent that enrolled without a scope waits here for a person to give it one."""

from pinky.gateway.approvals import cards
from pinky.gateway.approvals.center import Approval, Offer, new_approval_id
from pinky.gateway.parts import Parts
from pinky.gateway.signals import Signal
from pinky.model.agents import Agent, Newcomer, Scope
from pinky.model.approvals import Card, Event, Kind, State
from pinky.model.errors import Refusal, Status


class Admissions:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._changed = Signal(parts.clock)
        self._requests: dict[str, Approval] = {}  # Each agent's latest.
        self._scopes: dict[str, Scope] = {}

    async def wait(
        self, newcomer: Newcomer, task: str, approval_id: str | None, deadline: float
    ) -> Agent:
        request = self._requests.get(newcomer.id)
        if newcomer.id in self._scopes:
            return self._admitted(newcomer)
        if request is None or not (request.live or request.card.id == approval_id):
            card = Card(
                id=new_approval_id(),
                kind=Kind.AGENT,
                rule="New agent",
                action=f"Let “{newcomer.name}” use your phones",
                agent=newcomer.name,
                task=task,
            )
            request = self._parts.approvals.open(card, None, Offer(), self._changed.fire)
            self._requests[newcomer.id] = request
        await self._changed.until(lambda: not request.live, deadline)
        if newcomer.id in self._scopes:
            return self._admitted(newcomer)
        if request.live:
            raise Refusal(Status.APPROVAL_PENDING, cards.pending(request, "phone_connect").detail)
        if request.state is State.WITHDRAWN:
            raise Refusal(
                Status.NOT_CONNECTED, "The request was withdrawn. Call phone_connect again."
            )
        raise cards.refused(request)

    def asker(self, approval_id: str) -> str | None:
        """The id of the agent whose request this is."""
        asked = (
            agent for agent, request in self._requests.items() if request.card.id == approval_id
        )
        return next(asked, None)

    def admit(self, agent_id: str, scope: Scope, by: str) -> None:
        self._scopes[agent_id] = scope
        request = self._requests.pop(agent_id, None)
        if request and request.live:
            request.answer(Event.ALLOW, by)
            request.advance(Event.SPEND)

    def withdraw(self, agent_id: str | None = None) -> None:
        for asker, request in list(self._requests.items()):
            if request.live and agent_id in (None, asker):
                request.advance(Event.WITHDRAW)

    def _admitted(self, newcomer: Newcomer) -> Agent:
        scope = self._scopes[newcomer.id]
        return Agent(id=newcomer.id, name=newcomer.name, scope=scope, phones=newcomer.phones)
