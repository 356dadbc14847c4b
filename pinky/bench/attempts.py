"""One attempt at one task: set-up, the agent's turn, the checks and the teardown."""

from contextlib import closing, suppress
from pathlib import Path

from attrs import evolve

from pinky.bench.agents import Agent, Turn
from pinky.bench.checking import unmet_by_cards, unmet_by_changes, unmet_by_screen
from pinky.bench.hands import GO_HOME, Hands, spoil_if_due
from pinky.bench.minding import Minder
from pinky.bench.records import Records, changes_between
from pinky.bench.stage import Json, Stage, name_for
from pinky.bench.values import (
    Asked,
    Changed,
    Check,
    Has,
    Interrupted,
    Move,
    Outcome,
    Result,
    Spoiled,
    Task,
)
from pinky.client.agent.counting import CountingRelay
from pinky.flows.values import Launch, Step
from pinky.model.errors import PinkyError, Status
from pinky.model.figures import counted

# What a step of the checks may meet because of where the agent left the phone.
_ASTRAY = (Status.NOT_FOUND, Status.BLOCKED_BY_POLICY, Status.SCREEN_UNREADABLE)
_LOOKING = {"phone_connect", "phone_observe", "phone_apps", "phone_release"}


async def attempt(stage: Stage, task: Task, agent: Agent, log: Path | None = None) -> Result:
    """Raises Interrupted, once the teardown has run."""
    try:
        result = await _Attempt(stage, task, agent, log).run(proven=False)
        # Checks that took steps to fail have moved the phone on from where the task begins.
        result = result or await _Attempt(stage, task, agent, log).run(proven=True)
        assert result
        return result
    except Interrupted:
        raise
    except PinkyError as error:
        return Result(outcome=_blamed(error), reason=str(error))


def _blamed(error: PinkyError) -> Outcome:
    return error.outcome if isinstance(error, Spoiled) else Outcome.HARNESS


class _Attempt:
    _device: str
    _hands: Hands
    _minder: Minder
    _records: Records  # As the set-up left them.

    def __init__(self, stage: Stage, task: Task, agent: Agent, log: Path | None) -> None:
        self._result = Result(outcome=Outcome.HARNESS)
        self._stage, self._task, self._agent, self._log = stage, task, agent, log
        self._moved = False

    async def run(self, *, proven: bool) -> Result | None:
        """None if it must begin again. `proven` says that the set-up leaves something to do."""
        stage = self._stage
        stage.check_wanted()
        self._device = device = await stage.phones.provide(stage.client, self._task)
        self._minder = Minder(stage, self._task, device)
        stage.hear = self._minder.hear
        async with stage.agent(name_for("harness", device), device, "everything") as token:
            self._hands = Hands(stage, device, token)
            await self._hands.clear_away()
            found = None if stage.phones.simulated else await self._hands.look()
            again, outcome, why = False, Outcome.HARNESS, "The agent never began."
            try:
                await self._set_up(proven=proven)
                if not (again := self._moved):
                    why = await self._agents_turn()
                    outcome = Outcome.FAILED if why else Outcome.PASSED
            except Interrupted:
                raise
            except PinkyError as error:
                cause = self._minder.spoiled or error
                outcome, why = _blamed(cause), str(cause)
            finally:
                problem = await self._tear_down(found)
                if problem and stage.interrupted():  # No result will tell of it.
                    stage.say(f"The teardown failed. {problem}")
        if again and not problem:  # Else the next set-up would remember what this one left.
            return None
        return evolve(self._result, outcome=outcome, reason=why, teardown_problem=problem)

    async def _set_up(self, *, proven: bool) -> None:
        if misstep := await self._hands.take(self._task.setup, "setting up"):
            await self._hands.check_input_arrives()
            raise Spoiled(Outcome.HARNESS, f"The set-up failed. {misstep.words}")
        self._stage.check_wanted()
        self._records = self._stage.phones.records()
        if not (proven or await self._unmet(cards=False)):
            await self._hands.check_input_arrives()
            raise Spoiled(Outcome.HARNESS, "The checks already hold after the set-up.")

    async def _agents_turn(self) -> str:
        """Why it failed, or blank."""
        stage, task, minder = self._stage, self._task, self._minder
        name, scope = name_for("agent", self._device), ",".join(task.apps) or "everything"
        async with stage.agent(name, self._device, scope) as token:
            relay = CountingRelay(stage.reactor, stage.url, stage.profile.authority, token)
            with closing(relay):
                why = await self._let_it_work(relay)
            statuses = list(relay.tally.statuses)  # Removing the agent makes a late call `stopped`.
        stage.check_wanted()
        for status in statuses:
            spoil_if_due(status)
        if relay.tally.unreachable:
            raise Spoiled(Outcome.HARNESS, "The agent's connection to the gateway broke.")
        if not (minder.spoiled or why):
            why = await self._unmet(cards=True)
        if why and not relay.tally.tools <= _LOOKING and not minder.spoiled:
            await self._hands.check_input_arrives()
        if minder.spoiled:
            raise minder.spoiled
        return why

    async def _let_it_work(self, relay: CountingRelay) -> str:
        stage, task, tally = self._stage, self._task, relay.tally
        began = stage.reactor.seconds()

        def past_limit() -> str:
            if tally.calls > task.calls:
                return f"It made more than {counted(task.calls, 'call')}."
            late: bool = stage.reactor.seconds() - began > task.seconds
            return f"It was not done after {task.seconds} s." * late

        turn = Turn(
            reactor=stage.reactor,
            device=self._device,
            instruction=task.instruction,
            url=relay.url,
            token=relay.token,
            log=self._log,
            must_end=lambda: (
                "ended" * bool(stage.interrupted() or self._minder.spoiled) or past_limit()
            ),
        )
        try:
            return await self._agent.attempt(turn) or past_limit()
        finally:
            self._result = evolve(
                self._result,
                calls=tally.calls,
                characters=tally.characters,
                images=tally.images,
                seconds=round(stage.reactor.seconds() - began, 2),
                approvals=tuple(rules[0] for rules in self._minder.cards),
            )

    async def _unmet(self, *, cards: bool) -> str:
        """The first check that does not hold, or blank. Without `cards`, only of the phone."""
        moves: list[Move] = []
        screen: Json | None = None
        # Before any step of the checks, so that each is the agent's.
        changes = changes_between(self._records, self._stage.phones.records())
        for line in self._task.checks:
            if not isinstance(line, Check):
                moves.append(line)
                continue
            if isinstance(test := line.test, Asked):
                why = unmet_by_cards(test, self._minder.cards) * cards
            elif isinstance(test, Changed):
                why = unmet_by_changes(test, changes)
            elif why := await self._find_the_way(moves):
                return why
            else:
                if moves or not screen or isinstance(test, Has):
                    screen = await self._hands.look(test.target if isinstance(test, Has) else None)
                moves, why = [], unmet_by_screen(test, screen)
            if why:
                return f"Line {line.line}: {why}"
        return await self._find_the_way(moves)

    async def _find_the_way(self, moves: list[Move]) -> str:
        self._moved |= bool(moves)
        misstep = await self._hands.take(moves, "checking")
        if misstep and misstep.status not in _ASTRAY:
            await self._hands.check_input_arrives()
            raise Spoiled(Outcome.HARNESS, f"A step of the checks failed. {misstep.words}")
        return misstep.words if misstep else ""

    async def _tear_down(self, found: Json | None) -> str:
        """What went wrong. `found` is the screen that a person's phone had."""
        try:
            misstep = await self._hands.take(self._task.teardown, "tearing down")
        except PinkyError as error:
            return str(error)
        if found and (app := found["app"]):
            back = GO_HOME if app["home"] else Step(Launch(app=app["id"]))
            with suppress(PinkyError):
                await self._hands.take([back], "going back to where the phone was")
        return misstep.words if misstep else ""
