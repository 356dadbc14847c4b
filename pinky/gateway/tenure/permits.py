"""The phones as one agent knows them. To it, those that it may not use do not exist."""

from collections.abc import Sequence

from attrs import evolve

from pinky.gateway.phones.attached import Phones
from pinky.model.agents import Agent, Scope
from pinky.model.phones import Phone


class Permits:
    def __init__(self, phones: Phones, default: str) -> None:
        self._phones = phones
        self._default = default.casefold()
        # A call that is under way carries its agent as it was when the call came in.
        self._changed: dict[str, tuple[str, ...] | None] = {}
        self._scopes: dict[str, Scope] = {}

    def change(self, agent_id: str, phone_ids: tuple[str, ...] | None) -> None:
        self._changed[agent_id] = phone_ids

    def change_scope(self, agent_id: str, scope: Scope) -> None:
        self._scopes[agent_id] = scope

    def as_now(self, agent: Agent) -> Agent:
        return evolve(agent, scope=self._scopes.get(agent.id, agent.scope))

    def phones_of(self, agent: Agent) -> Sequence[Phone]:
        ids = self._changed.get(agent.id, agent.phones)
        return [phone for phone in self._phones.all if ids is None or phone.id in ids]

    def default_for(self, agent: Agent) -> list[Phone]:
        """The phone that the owner chose for agents that name none. It need not be ready."""
        phones = self.phones_of(agent)
        by_id = [phone for phone in phones if phone.id.casefold() == self._default]
        return by_id or [phone for phone in phones if phone.name.casefold() == self._default]

    def named(self, agent: Agent, device: str) -> Phone:
        return self._phones.named(device, self.phones_of(agent))
