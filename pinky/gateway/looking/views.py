"""A screen as one agent may see it, and what its task has seen before."""

from collections.abc import Sequence

from attrs import define, field, frozen

from pinky.model.geometry import Scale
from pinky.model.phones import App, Snapshot
from pinky.model.verdicts import Barrier
from pinky.policy.redaction import Redacted
from pinky.policy.redaction.filled import Filled
from pinky.screen import Refs, Screen, header, render, render_change


@frozen(kw_only=True)
class View:
    """It has either a barrier, or a redacted snapshot and its screen."""

    read_at: float
    snapshot: Snapshot  # Whole, for policy. It never leaves the gateway.
    barrier: Barrier | None = None
    redacted: Redacted | None = None
    screen: Screen | None = None

    @property
    def scale(self) -> Scale:
        return Scale.fitting(self.snapshot.size)

    @property
    def app_id(self) -> str | None:
        return self.snapshot.app.id if self.snapshot.app else None

    def open_screen(self) -> Screen:
        if self.barrier:
            raise self.barrier.refusal()
        assert self.screen is not None
        return self.screen


@define
class Memory:
    filled: Filled = field(factory=Filled)  # The same as its lease's.
    refs: Refs = field(factory=Refs)
    apps: Sequence[App] | None = None
    seen: View | None = None  # The last screen read for the task.
    told: View | None = None  # The last screen described to the agent.
    in_step: bool = False  # That description arrived, so the next may be a diff.
    alerts_told_until: float = 0.0
    notes: Sequence[str] = ()  # The fallbacks that the agent knows of.

    def conceal(self, text: str) -> str:
        """Mask the credentials that were filled in on this phone. Search the text only after."""
        return self.filled.conceal(text)

    def tell(self, view: View, *, whole: bool = False, offset: int = 0) -> str:
        before = self.told.screen if self.told and self.in_step else None
        self.told, self.in_step = view, not offset
        if view.screen is None:
            return f"{header(view.snapshot, view.scale)}\nwithheld: {view.barrier}"
        if alerts := view.snapshot.alerts:
            self.alerts_told_until = max(self.alerts_told_until, alerts[-1].at)
        return render(view.screen, offset=offset) if whole else render_change(before, view.screen)
