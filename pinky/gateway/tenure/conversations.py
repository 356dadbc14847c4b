"""The handles that were given out, and how each conversation's tasks ended."""

from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status
from pinky.model.verdicts import Barrier
from pinky.screen import quote

_MOST_REMEMBERED = 1024


class Conversations:
    def __init__(self) -> None:
        self._endings: dict[tuple[str, str], dict[str, Barrier]] = {}  # Then by phone; latest last.

    def begin(self, agent: Agent) -> None:
        self._endings[agent.conversation] = self._endings.pop(agent.conversation, {})
        if len(self._endings) > _MOST_REMEMBERED:
            del self._endings[next(iter(self._endings))]

    def check(self, agent: Agent) -> None:
        if agent.handle and agent.conversation not in self._endings:
            raise Refusal(
                Status.NOT_CONNECTED,
                f"This agent has no handle {quote(agent.handle)}; the gateway may have restarted. "
                "Leave handle out unless phone_connect gave you one. For a new one, call "
                "phone_connect with separate: true.",
            )

    def ended(self, agent: Agent, phone_id: str, why: Barrier) -> None:
        self.begin(agent)
        endings = self._endings[agent.conversation]
        endings.pop(phone_id, None)
        endings[phone_id] = why

    def ending(self, agent: Agent, phone_id: str | None) -> Barrier | None:
        """Of its last task on that phone, or on any."""
        endings = self._endings.get(agent.conversation, {})
        return endings.get(phone_id) if phone_id else next(reversed(endings.values()), None)
