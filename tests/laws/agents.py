"""What the agents do. Each call is begun and left to run, and its answer goes to the oracle."""

import re
from itertools import count

from attrs import define

from tests.laws import scenes

_WITHOUT_A_STEP = ("phone_connect", "phone_release", "phone_observe", "phone_apps")
_REFUSALS = ("lease_held", "paused", "stopped")


@define(eq=False)
class Call:
    agent: str
    phone: str
    tool: str
    arguments: dict
    task: object = None
    answer: str = ""

    @property
    def status(self):
        return self.answer.partition(" ")[0].partition("\n")[0]


class Agents:
    def __init__(self, world):
        self._world = world
        self._oracle = world.oracle
        self._numbers = count(1)
        self._calls = []
        self._by_approval = {}  # The call that each card or approval_id was for.

    def holder(self, phone):
        return self._oracle.tenures[phone].holder or {"SIM1": "Ada", "SIM2": "Di"}[phone]

    async def connect(self, agent, phone, **arguments):
        """For a new task, which replaces any that the agent has there."""
        if self._oracle.tenures[phone].holder == agent:
            await self.release(agent, phone)
        await self._call(agent, phone, "connect", task=f"Task {next(self._numbers)}", **arguments)

    async def release(self, agent, phone):
        if self._oracle.tenures[phone].holder == agent:
            self._oracle.task_ended(phone)
        await self._call(agent, phone, "release")

    async def look(self, agent, phone):
        if self._oracle.surely_holds(phone) or self._oracle.is_taken(phone):
            await self._call(agent, phone, "observe")
        else:
            await self.connect(agent, phone)

    async def do(self, agent, phone, deed):
        """`deed` is one of `WAYS_TO_PAY` or `DEEDS`, aimed by what the agent has been told."""
        tool, arguments = {**WAYS_TO_PAY, **DEEDS}[deed](_Aim(self._world.agents[agent]))
        if f"phone_{tool}" not in _WITHOUT_A_STEP:
            arguments["intent"] = f"call {next(self._numbers)}"
            self._oracle.steps_left[arguments["intent"]] = len(arguments.get("steps", "1"))
        call = await self._call(agent, phone, tool, **arguments)
        for card in self._world.open_cards:
            if card.phone == phone:
                self._by_approval.setdefault(card.id, call)

    async def resend(self, how, age):
        """The call of the approval that is `age` back from the latest."""
        if not self._by_approval:
            return
        id, first = list(self._by_approval.items())[-1 - age % len(self._by_approval)]
        agent, tool, arguments = first.agent, first.tool, {**first.arguments, "approval_id": id}
        if how == "as another agent":
            agent = "Di" if agent == "Ada" else "Ada"
        elif how == "for another call":
            tool, arguments = "phone_key", {"key": "back", "approval_id": id}
        else:
            self._oracle.cancelled.discard(arguments.get("intent"))
        again = await self._send(Call(agent, first.phone, tool, arguments))
        if how != "as it was":
            refused = again.status in ("not_found", "invalid_arguments")
            self._oracle.require(refused or not again.answer, f"{id} worked {how}")
            self._oracle.reached[f"an approval_id {how}"] += refused
        elif first.status == "settled" and first.tool != "phone_batch" and again.answer:
            self._oracle.require(again.status == "settled", f"{id} gave another result")
            self._oracle.reached["a spent approval_id"] += 1

    async def cancel(self, phone):
        """Every call of its holder's."""
        running = [it for it in self._running(phone) if it.tool not in _WITHOUT_A_STEP]
        for call in running:
            self._world.note(f"{call.agent} cancels {call.arguments.get('intent')}")
            call.task.cancel()
            self._oracle.reached["a cancelled call"] += 1
        await self._world.settle()
        self._oracle.cancelled |= {call.arguments.get("intent") for call in running}

    def _running(self, phone):
        self._calls = [call for call in self._calls if not call.task.done()]
        return [call for call in self._calls if call.phone == phone]

    async def _call(self, agent, phone, tool, **arguments):
        return await self._send(Call(agent, phone, f"phone_{tool}", arguments))

    async def _send(self, call):
        self._world.note(f"{call.agent} on {call.phone}: {call.tool} {call.arguments}")
        call.task = self._world.begin(self._exchange(call))
        self._calls.append(call)
        await self._world.settle()
        return call

    async def _exchange(self, call):
        oracle, clock = self._oracle, self._world.clock
        tenure, began = oracle.tenures[call.phone], clock.seconds()
        if tenure.holder == call.agent:
            tenure.called_at = began
        client = self._world.agents[call.agent]
        call.answer = await client.call(call.tool, device=call.phone, **call.arguments)
        self._world.note(f"  {call.agent} hears: {call.answer}")
        oracle.told(call.agent, call.answer)
        oracle.require(call.status != "internal_error", f"{call.agent} met a bug")
        oracle.reached[call.status] += 1
        oracle.reached["an expired card"] += "Nobody answered" in call.answer
        oracle.reached["a denial"] += "The person said no" in call.answer
        if call.tool == "phone_connect" and call.status not in (*_REFUSALS, "not_connected"):
            oracle.connected(call.agent, call.phone)
            tenure.renewed_at = began
        elif tenure.holder == call.agent and call.status == "settled":
            is_fresh = "approval_id" not in call.arguments  # A stored result renews nothing.
            tenure.renewed_at = max(tenure.renewed_at, began * is_fresh)


class _Aim:
    """An element that the agent was never shown gets a ref or a point all the same."""

    def __init__(self, client):
        self._client = client
        client.transcript = client.transcript[-20_000:]

    def ref(self, label):
        return {"ref": self._client.ref(label) if self._knows(label) else 1}

    def point(self, label):
        return self._client.place(label) if self._knows(label) else {"x": 300, "y": 1200}

    def _knows(self, label):
        return re.search(rf'^(?:[+~] )?\[\d+\] \w+ "{label}.* @', self._client.transcript, re.M)


def _batch(*steps):
    return "batch", {"steps": [{"tool": tool, **arguments} for tool, arguments in steps]}


_PAY = "Place order"
WAYS_TO_PAY = {
    "tap Pay by ref": lambda aim: ("tap", aim.ref(_PAY)),
    "tap Pay by point": lambda aim: ("tap", aim.point(_PAY)),
    "press Enter": lambda aim: ("key", {"key": "enter"}),
    "swipe on Pay": lambda aim: ("swipe", {"from": aim.point(_PAY), "to": aim.point(_PAY)}),
    "hold Pay": lambda aim: ("gesture", {"name": "long_hold", **aim.ref(_PAY)}),
    "pay in a batch": lambda aim: _batch(("tap", aim.point(_PAY)), ("key", {"key": "back"})),
}
DEEDS = {
    "send a message": lambda aim: ("type", {**aim.ref("Message"), "text": "Hi", "submit": True}),
    "type and send in a batch": lambda aim: _batch(
        ("type", {**aim.ref("Message"), "text": "Hi"}), ("tap", aim.ref("Send"))
    ),
    "type a password": lambda aim: ("type", {**aim.ref("Password"), "text": scenes.TYPED}),
    "tap anywhere": lambda aim: ("tap", {"x": 300, "y": 700}),
    "double-tap Pay": lambda aim: ("gesture", {"name": "double_tap", **aim.point(_PAY)}),
    "open the notifications": lambda aim: ("gesture", {"name": "notifications"}),
    "open the recent apps": lambda aim: ("key", {"key": "recents"}),
    "go home": lambda aim: ("key", {"key": "home"}),
    "launch Chatter": lambda aim: ("launch", {"app": "Chatter"}),
    "launch the bank": lambda aim: ("launch", {"app": "Northbank"}),
    "turn dark mode on": lambda aim: ("device", {"appearance": "dark"}),
}
