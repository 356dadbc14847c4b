"""The harness's own steps. It takes them as an agent, so the rules judge each."""

import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import groupby
from typing import Any
from urllib.parse import urlsplit

from attrs import asdict, frozen

from pinky.bench.stage import Json, Stage, name_for
from pinky.bench.values import Move, Outcome, Quit, Remember, Restore, Rewind, Spoiled
from pinky.client.agent.calls import AgentConnection
from pinky.client.agent.identity import AgentAccess
from pinky.client.agent.results import Result
from pinky.client.agent.screen import follow
from pinky.client.blocking import in_thread
from pinky.flows.finding import in_words
from pinky.flows.values import Flow, Press, Step, Tap, Target
from pinky.flows.writing import step_in_words, write_flow
from pinky.model.errors import Status
from pinky.model.inputs import Key
from pinky.model.rpc import Code, RpcError
from pinky.profile import trusting

# What a result with this status says of the attempt, whoever got it.
SPOILERS: dict[str, tuple[Outcome, str]] = {
    Status.DEVICE_LOCKED: (Outcome.DEVICE, "The phone is locked, or its screen is off."),
    Status.DEVICE_OFFLINE: (Outcome.DEVICE, "The phone is gone, or does not answer."),
    Status.DEVICE_PAUSED: (Outcome.DEVICE, "A person disconnected the phone."),
    Status.DEVICE_NEEDS_SETUP: (Outcome.DEVICE, "The phone is not set up."),
    Status.DEVICE_BUSY: (Outcome.DEVICE, "Another tool holds the phone's automation."),
    Status.STOPPED: (Outcome.HARNESS, "A person stopped the task."),
    Status.INTERNAL_ERROR: (Outcome.HARNESS, "The gateway failed. See its log."),
}
GO_HOME = Step(Press(key=Key.HOME))

_MOST_PAGES = 10
_HARMLESS_ICONS = ("Settings", "Clock")


@frozen
class Misstep:
    status: str
    words: str


def spoil_if_due(status: str) -> None:
    if status in SPOILERS:
        raise Spoiled(*SPOILERS[status])


@asynccontextmanager
async def saved_flow(stage: Stage, device: str, steps: Sequence[Step]) -> AsyncIterator[str]:
    """Its name. It is never there while another agent than the one that it is for has a token."""
    name, text = name_for("steps", device), write_flow(Flow(steps=tuple(steps)))
    await stage.client.call("flows.save", name=name, text=text, replace=True)
    try:
        yield name
    finally:
        await stage.client.call("flows.remove", name=name)


def misstep_of(result: Result, steps: Sequence[Step]) -> Misstep:
    """From what `phone_flow` said."""
    if ended := re.search(r"^step (\d+) \w+: (.*)", result.text, re.MULTILINE):
        step = steps[int(ended[1]) - 1]
        place = f"Line {step.line}, " * bool(step.line)
        return Misstep(result.status, f"{place}`{step_in_words(step)}`: {ended[2]}")
    return Misstep(result.status, result.text.partition("\n")[0])


class Hands:
    def __init__(self, stage: Stage, device: str, token: str) -> None:
        self._stage = stage
        self._device = device
        self._switches: dict[Target, bool] = {}  # As the set-up found them.
        self._connection = AgentConnection(
            AgentAccess(
                url=f"https://{urlsplit(stage.url).netloc}",
                verify=trusting(stage.profile.authority),
                headers={"Authorization": f"Bearer {token}"},
            )
        )

    async def clear_away(self) -> None:
        """The steps that a killed run left would tell the agent what is checked."""
        with suppress(RpcError):
            await self._stage.client.call("flows.remove", name=name_for("steps", self._device))

    async def take(self, moves: Sequence[Move], purpose: str) -> Misstep | None:
        """It frees the phone afterwards, since only then does a look read the phone afresh."""
        if not moves:
            return None
        connected = await self._call("phone_connect", task=f"Benchmark: {purpose}")
        misstep: Misstep | None = misstep_of(connected, ())
        try:
            spoil_if_due(connected.status)
            if connected.status == Status.LEASE_HELD:
                raise Spoiled(Outcome.DEVICE, "Another task has the phone.")
            if misstep := await self._send(moves):
                spoil_if_due(misstep.status)
            return misstep
        finally:
            await self._call("phone_release", outcome="failed" if misstep else "done")

    async def look(self, target: Target | None = None) -> Json:
        aim = {"target": asdict(target)} if target else {}
        try:
            screen: Json = await self._stage.client.call(
                "inspect.screen", device=self._device, **aim
            )
        except RpcError as error:
            blamed = Outcome.DEVICE if error.code == Code.REFUSED else Outcome.HARNESS
            raise Spoiled(blamed, f"The phone could not be read. {error}") from None
        if "locked" not in screen:
            raise Spoiled(Outcome.HARNESS, "This gateway is too old for benchmarks. Upgrade it.")
        if screen["locked"]:
            spoil_if_due(Status.DEVICE_LOCKED)
        return screen

    async def check_input_arrives(self) -> None:
        """A phone can take every input and act on none, while each read is perfect."""
        before = await self.look()
        if not _is_home(before):
            before = await self._must_change(before, GO_HOME)
        icons = {each["label"] for each in before["elements"] if not each["covered"]}
        for label in [each for each in _HARMLESS_ICONS if each in icons and _is_home(before)][:1]:
            await self._must_change(before, Step(Tap(target=Target(label=label))))
            await self.take([GO_HOME], "trying the phone's input")

    async def _must_change(self, before: Json, step: Step) -> Json:
        misstep = await self.take([step], "trying the phone's input")
        after = await self.look()
        went_out = misstep is None or misstep.status == Status.UNCERTAIN
        if went_out and all(after[key] == before[key] for key in ("app", "elements")):
            reason = f"The phone drops input: `{step_in_words(step)}` changed nothing. Restart it."
            raise Spoiled(Outcome.DEVICE, reason)
        return after

    async def _send(self, moves: Sequence[Move]) -> Misstep | None:
        for _, group in groupby(self._with_restoring_as_taps(moves), type):
            alike = list(group)
            for move in alike:
                if isinstance(move, Quit):
                    await self._must("phone_app", action="stop", app=move.app)
                elif isinstance(move, Rewind):
                    await self._rewind(move.app)
                elif isinstance(move, Remember):
                    await self._remember(move.target)
            if steps := [each for each in alike if isinstance(each, Step)]:
                async with saved_flow(self._stage, self._device, steps) as name:
                    result = await self._call("phone_flow", name=name)
                if result.status != Status.SETTLED:
                    return misstep_of(result, steps)
        return None

    def _with_restoring_as_taps(self, moves: Sequence[Move]) -> Iterator[Move]:
        for move in moves:
            if not isinstance(move, Restore):
                yield move
            elif move.target in self._switches:  # Else the set-up ended before it got there.
                yield Step(Tap(target=move.target, turn=self._switches[move.target]))

    async def _remember(self, target: Target) -> None:
        await self._must("phone_observe")
        screen = await self.look(target)
        states = [it["checked"] for it in screen["elements"] if it["ref"] in screen["found"]]
        if states not in ([True], [False]):
            why = f"The set-up failed. No one switch on the screen fits {in_words(target)}."
            raise Spoiled(Outcome.HARNESS, why)
        self._switches.setdefault(target, states[0])

    async def _rewind(self, app: str) -> None:
        """Back, until that leaves the app or changes nothing."""
        await self._must("phone_launch", app=app)
        before = follow(None, (await self._must("phone_observe")).text)
        for _ in range(_MOST_PAGES):
            result = await self._call("phone_key", key=Key.BACK)
            spoil_if_due(result.status)
            after = follow(before, result.text)
            if not (before and after) or after.app != before.app:
                await self._must("phone_launch", app=app)
                return
            if after == before:
                return
            before = after

    async def _must(self, tool: str, **arguments: Any) -> Result:
        """For a call that would work on any screen, so that its failure is not the agent's."""
        result = await self._call(tool, **arguments)
        spoil_if_due(result.status)
        if result.status != Status.SETTLED:
            why = f"The harness's {tool} failed: {misstep_of(result, ()).words}"
            raise Spoiled(Outcome.HARNESS, why)
        return result

    async def _call(self, tool: str, **arguments: Any) -> Result:
        return await in_thread(self._stage.reactor, lambda: self._connection.call(tool, arguments))


def _is_home(screen: Json) -> bool:
    return bool(screen["app"] and screen["app"]["home"])
