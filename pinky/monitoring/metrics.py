"""The gateway's figures. Every label's values are Pinky's own words, from a closed list."""

from collections import Counter as Tally
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress

from prometheus_client import (
    CollectorRegistry,
    Counter,
    GCCollector,
    Histogram,
    Metric,
    PlatformCollector,
    ProcessCollector,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily
from twisted.internet.interfaces import IReactorTime

from pinky import __version__
from pinky.gateway.people.control import Control
from pinky.gateway.tools import definitions
from pinky.model.approvals import State
from pinky.model.errors import PinkyError, Status
from pinky.model.events import ApprovalChanged, ApprovalOpened, GatewayEvent
from pinky.model.history import Outcome
from pinky.model.phones import PhoneState
from pinky.monitoring.health import Health

_ANSWERS = (State.ALLOWED, State.DENIED, State.EXPIRED, State.WITHDRAWN)


class ToolCalls:
    """Apart from `Metrics`, so that the agents' door is handed nothing that leads to `Control`."""

    def __init__(self) -> None:
        self._calls = Counter(
            "pinky_tool_calls", "Agents' tool calls.", ["tool", "status"], registry=None
        )
        self._seconds = Histogram(
            "pinky_tool_call_duration_seconds",
            "From a tool call to its answer, with any wait for a person.",
            ["tool"],
            buckets=(0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 45),
            registry=None,
        )

    def note(self, tool: str, status: Status, seconds: float) -> None:
        known = tool if tool in definitions.ALL else "unknown"
        self._calls.labels(known, status).inc()
        self._seconds.labels(known).observe(max(0, seconds))

    def collect(self) -> Iterator[Metric]:
        yield from self._calls.collect()
        yield from self._seconds.collect()


class Metrics:
    def __init__(
        self,
        clock: IReactorTime,
        control: Control,
        calls: ToolCalls,
        health: Health,
        *,
        outcomes: Callable[[], Awaitable[Mapping[str, int]]],
        connections: Callable[[], int],
    ) -> None:
        self._clock = clock
        self._control = control
        self._health = health
        self._outcomes = outcomes
        self._connections = connections
        self._answering: Mapping[str, bool] = {}
        self._ended: Mapping[str, int] | None = None
        self._opened_at: dict[str, float] = {}
        self.registry = CollectorRegistry()
        self._approvals = Counter(
            "pinky_approvals", "Approvals that closed.", ["outcome"], registry=self.registry
        )
        self._waits = Histogram(
            "pinky_approval_wait_seconds",
            "How long an approval was open.",
            ["outcome"],
            buckets=(1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600),
            registry=self.registry,
        )
        for outcome in _ANSWERS:  # Else `increase()` would miss the first of each.
            self._approvals.labels(outcome)
            self._waits.labels(outcome)
        self.registry.register(calls)
        self.registry.register(self)
        for standard in (ProcessCollector, PlatformCollector, GCCollector):
            standard(registry=self.registry)
        control.subscribe(self._hear)

    async def refresh(self) -> None:
        """Fetch what `collect` cannot wait for. While the history is down, the rest is served."""
        self._answering, ended = await self._health.answering(), None
        if self._answering["history"]:
            with suppress(PinkyError):
                ended = await self._outcomes()
        self._ended = ended

    def collect(self) -> Iterator[Metric]:
        control, phones = self._control, self._control.phones()
        yield InfoMetricFamily("pinky_build", "Pinky's version.", {"version": __version__})

        databases = GaugeMetricFamily(
            "pinky_database_up", "1 if the database answers.", labels=["database"]
        )
        for name, answers in self._answering.items():
            databases.add_metric([name], answers)
        yield databases

        states = Tally(each.phone.state for each in phones)
        by_state = GaugeMetricFamily("pinky_phones", "Phones by state.", labels=["state"])
        for state in PhoneState:
            by_state.add_metric([state], states[state])
        yield by_state

        for name, meaning, value in (
            ("phones_paused", "Phones that a person paused.", sum(it.paused for it in phones)),
            ("tasks_running", "Tasks that hold a phone.", sum(bool(it.task) for it in phones)),
            ("tasks_queued", "Tasks that wait for a phone.", sum(len(it.queue) for it in phones)),
            ("approvals_open", "Approvals that wait.", len(control.approvals.waiting)),
            ("clients_connected", "People's open connections.", self._connections()),
            ("problems", "Problems that `pinky status` lists.", len(control.problems)),
        ):
            yield GaugeMetricFamily(f"pinky_{name}", meaning, value)

        if self._ended is not None:
            ended = CounterMetricFamily(
                "pinky_tasks_ended", "Tasks in the history that ended.", labels=["outcome"]
            )
            for outcome in Outcome:
                if outcome is not Outcome.RUNNING:
                    ended.add_metric([outcome], self._ended.get(outcome, 0))
            yield ended

    def _hear(self, event: GatewayEvent) -> None:
        if isinstance(event, ApprovalOpened):
            self._opened_at[event.id] = self._clock.seconds()
        elif isinstance(event, ApprovalChanged) and event.id in self._opened_at:
            waited = self._clock.seconds() - self._opened_at.pop(event.id)
            self._approvals.labels(event.state).inc()
            self._waits.labels(event.state).observe(max(0, waited))
