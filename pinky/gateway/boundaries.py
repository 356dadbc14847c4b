"""What the gateway needs from drivers."""

from collections.abc import Sequence
from typing import Protocol

from pinky.model.inputs import Input
from pinky.model.phones import App, Phone, Picture, Settled, Snapshot


class Driver(Protocol):
    """One phone. Every foreseen failure is a `Refusal`, and every method ends by itself."""

    async def read(self) -> Snapshot:
        """The screen as it is now. A failed tree read gives a snapshot without a tree."""

    async def settle(self, limit: float) -> Settled:
        """Wait at most about `limit` seconds for the screen to stand still, and read it."""

    async def screenshot(self) -> Picture:
        """Refuse with `screen_unreadable` rather than return a stand-in."""

    async def apps(self) -> Sequence[App]:
        """The apps that can be launched."""

    def check(self, input: Input) -> None:
        """Refuse with `unsupported` what `send` cannot do, without touching the phone."""

    async def send(self, input: Input) -> None:
        """Send once, and never again.

        Refuse with `uncertain` if any of it may have reached the phone. Any other
        status promises that nothing did.
        """


class PhoneWatcher(Protocol):
    """Hears from each platform's discovery service."""

    def attached(self, phone: Phone, driver: Driver | None) -> None:
        """A phone appeared or changed state. A driver comes with it only when it is ready."""

    def detached(self, phone_id: str) -> None:
        """The phone is no longer connected in any way."""

    def troubled(self, platform: str, problem: str | None) -> None:
        """Discovery itself fails, for the given cause and with its fix, or works again."""
