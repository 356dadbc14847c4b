"""Runs a scenario again and again, with a fault at each successive point."""

import asyncio
import re
import secrets
from collections import Counter
from typing import NamedTuple

from pinky.model.errors import PinkyError
from tests.faults import promises
from tests.faults.faults import Cancel
from tests.faults.rigs import PATIENCE
from tests.faults.scenarios import FLOW
from tests.faults.tripwires import Arm, Count, RunOut
from tests.support.flows import write_flow
from tests.support.gateway import eventually


class Point(NamedTuple):
    """Counted by name, since work in the background shifts the order from run to run."""

    name: str
    number: int

    def __str__(self):
        return f"{self.name} #{self.number}"


class Trial:
    """One run, in which the fault strikes at the first point that is `wanted`, if there is one."""

    def __init__(self, rig, scenario, fault, wanted):
        self.rig, self.scenario = rig, scenario
        self.task = f"Trial {secrets.token_hex(4)}"
        self.passed = []  # Every point up to the fault, in order.
        self.points = []  # Those of them where it could have struck.
        self.struck = None
        self.call = None
        self.out_of_time = False  # The call is about to be answered, so it cannot be cancelled.
        self.answer = None  # To the agent's last call, if that got one.
        self.approval_ids = []
        self.allowed = False
        self.effects = []  # The most that the phone has shown, since a switch goes back.
        self.unallowed = False  # The guarded effect showed while nobody had allowed it.
        self.cancels = isinstance(fault, Cancel)
        self._fault, self._wanted = fault, wanted
        self._counts = Counter()
        self._striking = None
        self._pending = asyncio.Event()

    async def run(self):
        rig, found = self.rig, promises.state_of(self.rig.phone)
        self.scenario.set_up(rig.phone)
        write_flow(rig, "order", FLOW)
        async with rig.agent(token=rig.agent_token) as agent:
            screen = await agent.call("phone_connect", task=self.task)
            assert screen.startswith("settled"), screen
            tool, arguments = self.scenario.call(agent)
            await self._play(agent, tool, arguments)
        if self.struck:
            await self._fault.heal(rig)
        async with rig.agent(token=rig.agent_token) as agent:
            await promises.check(self, agent, tool, arguments, found)

    def look_at_phone(self):
        effects = self.scenario.effects(self.rig.phone)
        self.effects = max(effects, self.effects, key=len)
        self.unallowed |= self.scenario.guarded in effects and not self.allowed

    async def _play(self, agent, tool, arguments):
        rig, cards = self.rig, asyncio.Queue()
        rig.owner.client.listen(lambda name, it: name == "approval.opened" and cards.put_nowait(it))
        person = asyncio.create_task(self._be_the_person(cards))
        rig.on_reach = self._reach
        await rig.tell(Arm, on=True)
        try:
            async with asyncio.timeout(PATIENCE):
                await self._ask(agent, tool, arguments)
                if held := re.match(r"approval_pending.*?approval_id: (\w+)", self.answer or ""):
                    self._pending.set()
                    if not self.cancels:
                        await person
                    await self._ask(agent, tool, arguments | {"approval_id": held[1]})
                await self._until_gone_or(self._finish(agent))
        finally:
            person.cancel()
        self.look_at_phone()

    async def _finish(self, agent):
        async def undone():
            return self.struck or not self.rig.rows("SELECT 1 FROM owed", "state")

        await self.rig.until_no("calls", "steps")
        if self.scenario.undone and not self.struck:
            await agent.call("phone_release")
            await eventually(undone, PATIENCE)
        await self.rig.tell(Arm, on=False)

    async def _until_gone_or(self, work):
        """Whatever is asked of a gateway that is being killed fails, each in its own way."""
        try:
            await work
        except Exception:
            if not (self._striking and await self._was_killed()):
                raise
        if self._striking:
            await self._striking

    async def _was_killed(self):
        await self._striking
        return self.rig.process.returncode is not None

    async def _ask(self, agent, tool, arguments):
        self.answer, self.out_of_time = None, False
        self.call = agent.begin(tool, **arguments)
        await asyncio.wait([self.call])
        if not self.call.cancelled():
            await self._until_gone_or(self._hear())

    async def _hear(self):
        self.answer = await self.call

    async def _be_the_person(self, cards):
        card = await cards.get()
        self.approval_ids.append(card["id"])
        await self._until_gone_or(self._decide(card))

    async def _decide(self, card):
        if self.scenario.late:
            self.out_of_time = True
            if self._striking:
                await asyncio.wait([self._striking])
            await self.rig.tell(RunOut)
            await self._pending.wait()
            if self.cancels:  # Or the allowed step would race the repeated call.
                await eventually(self._is_asked_again, PATIENCE)
        self.look_at_phone()
        self.allowed = self.scenario.answer == "allow"
        try:
            await self.rig.owner.call(f"approvals.{self.scenario.answer}", id=card["id"])
        except PinkyError as error:
            if "is not open" not in str(error):
                raise
            self.allowed = False

    async def _is_asked_again(self):
        return self.struck or (await self.rig.tell(Count))["calls"]

    async def _reach(self, name, writes, calls):
        self.look_at_phone()
        if self.struck:
            return writes and self._fault.fails_later_writes()
        self._counts[name] += 1
        point = Point(name, self._counts[name])
        self.passed.append(point)
        if not self._fault.can_strike(self, writes, calls):
            return False
        self.points.append(point)
        if not self._wanted(point):
            return False
        self.struck = point
        self._striking = asyncio.create_task(self._fault.strike(self))
        return await self._striking


async def strike_each(rig, scenario, kind, only=None):
    """At each point in turn, or each of `only`, until a run meets no fault. Return those struck."""
    struck = []

    def wanted(point):
        return point not in struck and (only is None or point in only)

    while only is None or len(struck) < len(only):
        trial = await attempt(rig, scenario, kind(), wanted)
        if not trial.struck:
            break
        struck.append(trial.struck)
    return struck


async def attempt(rig, scenario, fault, wanted):
    trial = Trial(rig, scenario, fault, wanted)
    try:
        await trial.run()
    except Exception as error:
        error.add_note(f"{type(fault).__name__} at: {trial.struck or 'no point'}")
        error.add_note(f"The points before: {', '.join(map(str, trial.passed))}")
        error.add_note(f"The agent was told: {trial.answer}")
        raise
    return trial
