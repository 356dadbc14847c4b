"""What the gateway needs of the place where flows are kept."""

from typing import Protocol

from pinky.flows.saved import SavedFlow
from pinky.flows.values import Flow


class FlowShelf(Protocol):
    async def all(self) -> list[SavedFlow]:
        """By name, the broken ones too."""

    async def get(self, name: str) -> SavedFlow:
        """Raise NoSuchFlow."""

    async def load(self, name: str) -> Flow:
        """Raise NoSuchFlow, or BadFile with the line of the mistake."""
