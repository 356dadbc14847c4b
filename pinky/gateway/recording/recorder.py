"""Records each task from its start to its end."""

from collections.abc import Callable, Collection

from pinky.gateway.boundaries.recordings import Reel
from pinky.gateway.parts import Parts
from pinky.gateway.recording.take import Take
from pinky.gateway.signals import Signal
from pinky.gateway.tenure.leases import Lease
from pinky.model.effects import Action
from pinky.model.errands import Purpose
from pinky.model.errors import Status
from pinky.model.progress import Progress, StepChanged
from pinky.model.verdicts import Question


class Recorder:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._takes: dict[Lease, Take] = {}
        self.closing: set[str] = set()  # The ids of tasks that have ended, with video to write.
        self._closed = Signal(parts.clock)

    def start(self, reel_for: Callable[[str], Reel], own_addresses: Collection[str]) -> None:
        """Until then nothing is recorded. `reel_for` takes a task's id."""
        parts = self._parts

        def review(*_: object) -> None:
            for lease in parts.leases.all:
                if lease not in self._takes:
                    self._takes[lease] = Take(
                        parts, lease, reel_for(lease.record.id), own_addresses
                    )
            for lease in list(self._takes):
                if not lease.ended:
                    self._takes[lease].review()
                elif take := self._takes.pop(lease, None):
                    parts.chores.start(self._end(lease.record.id, take))

        parts.events.subscribe(review)
        parts.leases.watch(review)
        parts.progress.subscribe(self._progressed)

    async def until_closed(self, deadline: float) -> None:
        await self._closed.until(lambda: not self.closing, deadline)

    async def _end(self, task_id: str, take: Take) -> None:
        self.closing.add(task_id)
        try:
            await take.end()
        finally:
            self.closing.remove(task_id)
            self._closed.fire()

    def _progressed(self, progress: Progress) -> None:
        """A step is announced before each input that it sends."""
        if not isinstance(progress, StepChanged):
            return
        step = progress.step
        for lease, take in list(self._takes.items()):
            if lease.record.id == step.task_id and step.number == lease.steps:
                secret = any(_is_secret(each.question) for each in step.judgements)
                take.entering_secret = secret and step.ended_at is None
                take.stepped(sending=step.ended_at is None and step.status is Status.UNCERTAIN)
                take.review()


def _is_secret(question: Question) -> bool:
    fills = question.errand is not None and question.errand.purpose is Purpose.FILL
    return fills or Action.CREDENTIAL in question.effect.actions
