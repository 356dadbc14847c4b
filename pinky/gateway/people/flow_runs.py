"""Flows that people start. Each phone gets a task, which is judged as an agent's is."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pinky.gateway.parts import Parts
from pinky.gateway.people.flow_task import BY_A_PERSON, FlowTask, Prepared
from pinky.gateway.signals import Signal
from pinky.gateway.steps.pipeline import Pipeline
from pinky.gateway.tools import definitions
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.sequences.replay import with_values
from pinky.model.agents import Agent, Scope
from pinky.model.clients import Person, Right
from pinky.model.errors import PinkyError
from pinky.model.events import GatewayEvent, HistoryWiped
from pinky.model.flow_runs import FlowProgress, stand_in_id
from pinky.model.phones import Phone

_MOST_KEPT = 50  # Of the runs that are over.
_DISOWNED = "The rights of the person who started it changed."


class FlowRuns:
    def __init__(self, parts: Parts, pipeline: Pipeline) -> None:
        self._parts = parts
        self._pipeline = pipeline
        self._runs: list[Run] = []  # The newest first.
        parts.events.subscribe(self._heard)

    @property
    def progress(self) -> Sequence[FlowProgress]:
        return [each for run in self._runs for each in run.progress]

    async def prepare(self, name: str, values: Mapping[str, Any]) -> Prepared:
        saved = await self._parts.flows.get(name)
        if saved.flow is None:
            raise PinkyError(saved.problem)
        return Prepared(saved.name, with_values(saved.flow, values))

    def start(self, prepared: Prepared, person: Person, devices: Sequence[str]) -> "Run":
        """A name that is none of the person's phones starts nothing."""
        if not devices:
            raise PinkyError("Choose a phone to run the flow on.")
        phones = self._parts.phones
        own = [each for each in phones.kept if person.may(Right.ANSWER, each.id)]
        if not own:
            raise PinkyError("None of your phones is attached.")
        chosen = dict.fromkeys(phones.named(each, own) for each in devices)
        run = Run(self._parts, self._pipeline, prepared, person, list(chosen))
        too_old = [each for each in self._runs if each.over][_MOST_KEPT:]
        self._runs = [run, *(each for each in self._runs if each not in too_old)]
        return run

    def stop(self, run_id: str, person: Person) -> int:
        return sum(
            each.stop(BY_A_PERSON)
            for run in self._runs
            for each in run.tasks
            if run.id == run_id and person.may(Right.ANSWER, each.progress.device)
        )

    def _heard(self, event: GatewayEvent) -> None:
        if isinstance(event, HistoryWiped):  # A reason may quote a screen.
            self._runs = [each for each in self._runs if not each.over]
        for run in self._runs:
            for each in run.tasks:
                each.review()


class Run:
    def __init__(
        self,
        parts: Parts,
        pipeline: Pipeline,
        prepared: Prepared,
        person: Person,
        phones: Sequence[Phone],
    ) -> None:
        self.id = f"run_{secrets.token_hex(5)}"
        self._chores = parts.chores
        self._changed = Signal(parts.clock)
        # The handle keeps a second run by the same person from joining this one's task.
        agent = Agent(
            id=stand_in_id(person.id),
            name=person.name,
            scope=Scope(),
            handle=self.id,
            phones=tuple(each.id for each in phones),
        )
        calling = Calling(
            parts=parts,
            pipeline=pipeline,
            agent=agent,
            tool=definitions.FLOW.name,
            arguments={},
            deadline=0,
        )
        self.tasks = [
            FlowTask(
                calling, prepared, self._changed, self._first_news(parts, prepared, person, it)
            )
            for it in phones
        ]
        for each in self.tasks:
            parts.chores.start(each.run())

    @property
    def progress(self) -> Sequence[FlowProgress]:
        return [each.progress for each in self.tasks]

    @property
    def over(self) -> bool:
        return all(each.state.is_over for each in self.progress)

    async def under_way(self) -> None:
        """Until each phone has its task, or has refused one."""
        await self._changed.until(lambda: all(it.task or it.state.is_over for it in self.progress))

    def when_over(self, callback: Callable[[], None]) -> None:
        async def wait() -> None:
            await self._changed.until(lambda: self.over)
            callback()

        self._chores.start(wait())

    def disown(self) -> None:
        for each in self.tasks:
            each.stop(_DISOWNED)

    def _first_news(
        self, parts: Parts, prepared: Prepared, person: Person, phone: Phone
    ) -> FlowProgress:
        return FlowProgress(
            run=self.id,
            flow=prepared.name,
            by=person.name,
            started_at=parts.clock.seconds(),
            device=phone.id,
            device_name=phone.name,
            steps=len(prepared.flow.steps),
        )
