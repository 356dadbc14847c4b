"""What of a phone's screen an agent, a person's card and the history may have."""

from attrs import define, field, frozen

from pinky.gateway.boundaries import Darkroom
from pinky.model.agents import Scope
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Rect, Scale
from pinky.model.money import Amount
from pinky.model.phones import ImageFormat, Picture, Snapshot
from pinky.model.verdicts import Barrier
from pinky.policy.detect import total_on
from pinky.policy.guard import Guard
from pinky.policy.redaction import redact
from pinky.screen import Refs, Screen, header, lay_out, render, render_change


@frozen(kw_only=True)
class View:
    """One reading of the screen, as one agent may see it."""

    snapshot: Snapshot  # Whole, for policy. It never leaves the gateway.
    shown: Snapshot | None  # Redacted; None behind a barrier, like `screen`.
    screen: Screen | None
    barrier: Barrier | None
    covers: tuple[Rect, ...]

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
    """What a task has seen so far."""

    refs: Refs = field(factory=Refs)
    totals: dict[str | None, Amount] = field(factory=dict)  # The last one seen, by app.
    told: View | None = None  # The last screen described to the agent.
    in_step: bool = False  # That description arrived, so the next may be a diff.

    def tell(self, view: View, *, whole: bool = False, offset: int = 0) -> str:
        before = self.told.screen if self.told and self.in_step else None
        self.told, self.in_step = view, not offset
        if view.screen is None:
            return f"{header(view.snapshot, view.scale)}\nwithheld: {view.barrier}"
        return render(view.screen, offset=offset) if whole else render_change(before, view.screen)


class Sight:
    def __init__(self, guard: Guard, darkroom: Darkroom) -> None:
        self._guard = guard
        self._darkroom = darkroom

    def view(self, snapshot: Snapshot, scope: Scope, memory: Memory) -> View:
        barrier = self._guard.screen_barrier(snapshot, scope)
        if barrier or snapshot.tree is None:
            return View(snapshot=snapshot, shown=None, screen=None, barrier=barrier, covers=())
        redacted = redact(snapshot)
        view = View(
            snapshot=snapshot,
            shown=redacted.snapshot,
            screen=lay_out(redacted.snapshot, memory.refs, Scale.fitting(snapshot.size)),
            barrier=None,
            covers=redacted.covers,
        )
        if total := total_on(snapshot.tree):
            memory.totals[view.app_id] = total
        return view

    async def alike(self, one: Picture | None, other: Picture | None) -> bool:
        if one is None or other is None:
            return one is other
        return await self._darkroom.alike(one, other)

    async def image(self, picture: Picture, format: ImageFormat, *views: View) -> bytes:
        """Develop a picture, hiding whatever any of the views taken around it hides."""
        for view in views:
            view.open_screen()
            if picture.app_id != view.app_id or view.snapshot.size != views[0].snapshot.size:
                raise Refusal(Status.SCREEN_UNREADABLE, "The screen changed during the screenshot.")
        covers = [cover for view in views for cover in view.covers]
        return await self._darkroom.develop(picture, views[0].snapshot.size, covers, format)
