"""Shows a person what an agent would see, and what its tap would meet. No task notices."""

from copy import deepcopy

from attrs import evolve, frozen

from pinky.gateway.looking.views import Memory, View
from pinky.gateway.parts import Parts
from pinky.gateway.people.shared_reads import SharedReads
from pinky.gateway.steps.judge import Judge, Ruling
from pinky.gateway.tenure.leases import Lease
from pinky.model.agents import Agent, Scope
from pinky.model.errors import PinkyError
from pinky.model.geometry import Point, Rect, Size
from pinky.model.history import TaskRecord
from pinky.model.inputs import Tap
from pinky.screen import Refs
from pinky.screen.gaps import drawn

_ANY_AGENT = Agent(id="", name="", scope=Scope())


@frozen(kw_only=True)
class Inspection:
    view: View
    text: str
    task_refs: bool  # Its refs are those of the task that runs.
    lease: Lease  # A stand-in, as the judge is.
    judge: Judge

    def rule_on_tap(self, at: Point, picture: Size) -> Ruling:
        """`at` is in a picture of the whole screen, of any scale."""
        size = self.view.snapshot.size
        if (picture.width - picture.height) * (size.width - size.height) < 0:
            raise PinkyError("The screen has turned since that picture. Point again.")
        if not Rect.of(picture).contains(at):
            raise PinkyError(f"That point is off the picture, of {picture.width}x{picture.height}.")
        place = Point(at.x * size.width // picture.width, at.y * size.height // picture.height)
        return self.judge.rule(self.lease, self.view, Tap(place))


class Inspector:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._looks = SharedReads(parts.clock, self._look)

    async def inspect(self, device: str) -> Inspection:
        return await self._looks.get(self._parts.phones.named(device).id)

    async def _look(self, phone_id: str) -> Inspection:
        parts, driver = self._parts, self._parts.phones.driver(phone_id)
        task = parts.leases.on(phone_id)
        seen = task.memory.seen if task else None
        borrowed = seen if task and seen and not self._may_read(task, seen) else None
        snapshot = borrowed.snapshot if borrowed else await driver.read()
        lease, totals = self._stand_in(phone_id), parts.totals.scratch()
        view = await parts.sight.preview(lease, snapshot, totals, ocr=not borrowed)
        if borrowed:
            view = evolve(view, read_at=borrowed.read_at)
        task_refs = False
        if seen and seen.screen and view.screen and seen.screen.snapshot == view.screen.snapshot:
            task_refs = True
            view = evolve(view, screen=evolve(view.screen, elements=seen.screen.elements))
        return Inspection(
            view=view,
            text=lease.memory.tell(view, whole=True),
            task_refs=task_refs,
            lease=lease,
            judge=Judge(parts.clock, parts.rulebook, parts.ledger, totals, parts.task_apps),
        )

    def _may_read(self, task: Lease, seen: View) -> bool:
        """Not if a step could have to wait for it: by plain adb or OCR a read takes seconds."""
        parts, phone_id = self._parts, task.phone.id
        if parts.takeovers.of(phone_id) or phone_id in parts.phones.paused:
            return True
        changed = parts.phones.driver(phone_id).changed_since(seen.snapshot)
        return bool(changed) and not task.calls and not drawn(seen.snapshot)

    def _stand_in(self, phone_id: str) -> Lease:
        """With the running task's scope and grants, but nothing of its own that a look changes."""
        filled = deepcopy(self._parts.leases.filled_on(phone_id))
        if task := self._parts.leases.on(phone_id):
            memory = evolve(task.memory, filled=filled, refs=Refs())
            return evolve(task, filled=filled, memory=memory)
        phone = self._parts.phones.get(phone_id)
        record = TaskRecord(
            id="",
            task="",
            agent_id=_ANY_AGENT.id,
            agent=_ANY_AGENT.name,
            device=phone.id,
            device_name=phone.name,
            started_at=self._parts.clock.seconds(),
        )
        return Lease(_ANY_AGENT, phone, record, filled, Memory(filled))
