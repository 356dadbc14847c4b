"""What the gateway needs of storage."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from pinky.model.agents import Scope
from pinky.model.checks import Check
from pinky.model.events import Notice
from pinky.model.history import ApprovalRecord, Happening, Moment, StepRecord, TaskRecord
from pinky.model.money import SeenTotal
from pinky.model.phones import (
    Preferences,
)
from pinky.model.results import Result
from pinky.model.verdicts import Question

T = TypeVar("T")


class Vault(Protocol):
    """Secrets that a person stored. Each method raises `PinkyError` when it cannot work."""

    async def read(self, name: str) -> str | None: ...

    async def write(self, name: str, secret: str) -> None: ...

    async def erase(self, name: str) -> None:
        """There need be no such secret."""

    async def examine(self) -> Check: ...


class PreferenceStore(Protocol):
    async def preferences(self) -> dict[str, Preferences]: ...

    async def set_preferences(self, phone_id: str, preferences: Preferences) -> None: ...


class History(Protocol):
    """Writes take effect in the order asked, and are durable once they return."""

    async def save_task(self, task: TaskRecord) -> None: ...

    async def save_step(self, step: StepRecord, approvals: Sequence[ApprovalRecord]) -> None: ...

    async def save_screenshot(self, step: StepRecord, moment: Moment, webp: bytes) -> str:
        """Return the path by which an export names it."""

    async def save_happening(self, happening: Happening) -> None: ...

    async def is_recorded(self, task_id: str) -> bool:
        """Whether any video of it is kept."""

    async def approved_result(
        self, agent_id: str, approval_id: str
    ) -> tuple[str | None, Result] | None:
        """The binding of one of this agent's approvals, unless wiped, and its step's result."""


class GatewayMemory(Protocol):
    """What must hold across restarts, whatever becomes of the history."""

    async def paused_phones(self) -> set[str]: ...

    async def set_paused(self, phone_id: str, paused: bool) -> None: ...

    async def taken_over(self) -> dict[str, str]:
        """By phone: who has it."""

    async def yielded(self) -> set[str]:
        """Those of them that go back once they are put down."""

    async def set_taken_over(self, phone_id: str, by: str, *, yielded: bool = False) -> None:
        """By nobody, once it is handed back."""

    async def task_apps(self) -> dict[str, tuple[tuple[str, ...], float | None]]:
        """By phone: the apps, and when that list lapses."""

    async def set_task_apps(
        self, phone_id: str, apps: tuple[str, ...], lapses_at: float | None
    ) -> None: ...

    async def ledger(self, since: float) -> dict[str, Question]: ...

    async def enter(self, key: str, question: Question, forget_before: float) -> None: ...

    async def strike(self, key: str) -> None: ...

    async def totals(self) -> Sequence[SeenTotal]: ...

    async def keep_total(self, total: SeenTotal, forget_before: float) -> None: ...

    async def last_good(self, name: str) -> bytes | None:
        """The copy of a rules file that was last in force."""

    async def keep_good(self, name: str, data: bytes, notice: Notice | None) -> None:
        """Keep both or neither."""

    async def notices(self) -> Sequence[Notice]: ...

    async def dismiss_notices(self, ids: Sequence[str]) -> None: ...

    async def set_scope(self, agent_id: str, scope: Scope) -> None: ...


class Files(Protocol):
    """The files in the data folder that people edit."""

    async def read(self, name: str) -> bytes | None:
        """None when there is no such file."""

    async def write(self, name: str, data: bytes) -> None: ...

    async def parse(self, parser: Callable[[str, bytes], T], name: str, data: bytes) -> T:
        """Run a parser off the reactor, since a file may be large."""
