"""agent-device, in two ways: one reads the least, and the other makes the fewest calls.

Both press by selector, which is looked up afresh. A ref taps where its element once was.
"""

import json
import re
from collections import Counter

from tests.benchmarks.peers.dialects import Element

_LINE = re.compile(r'^ *(?:([-+=]) )?@e\S+ \[([\w-]+)\](?: "(.*)")?(.*)', re.M)
_MORE_BELOW = "[content below list hidden]"
_SCROLL = {"direction": "down", "amount": 0.8, "durationMs": 100}  # Its longest, and quick.


class AgentDevice:
    """An action says little, and an interactive-only snapshot follows if one is needed."""

    def __init__(self, meter):
        self._meter = meter
        self._lines = None  # Each is a role, a label and whether it is checked.
        self._has_states = self._has_more = False

    async def begin(self, task, package):
        await self.open(package)

    async def open(self, package):
        self._read(await self._meter.call("open", app=package, platform="android", foreground=True))

    async def elements(self, *, states=False):
        if self._lines is None or (states and not self._has_states):
            # An interactive-only snapshot leaves out the switch inside a row.
            self._read(await self._meter.call("snapshot", interactiveOnly=not states), states)
        alike = Counter(label for _, label, _ in self._lines)
        return [
            Element(label, _selector(label, alike[label] > 1 and role), role == "text-field", on)
            for role, label, on in self._lines
        ]

    async def tap(self, element):
        await self._act("press", target=element.target)

    async def submit(self, field, text):
        """A wait confirms it, where a snapshot would list every key of the keyboard."""
        steps = (
            {"command": "fill", "input": {"target": field.target, "text": text}},
            {"command": "keyboard", "input": {"action": "enter"}},
            {"command": "wait", "input": {"kind": "text", "text": text}},
        )
        self._lines = None
        return "3/3 steps" in await self._meter.call("batch", steps=steps)

    async def read_list(self):
        rows, before = [], None
        while (shown := await self.elements()) != before:
            rows += (each.label for each in shown if not each.is_field)
            if not self._has_more:
                break
            before = shown
            await self._act("scroll", **_SCROLL)
        return rows

    async def end(self):
        """The session stays open, and with it the helper on the phone."""

    async def _act(self, tool, **arguments):
        await self._meter.call(tool, **arguments)
        self._lines = None

    def _read(self, snapshot, states=False):
        self._has_states, self._has_more = states, _MORE_BELOW in snapshot
        self._lines = [
            ("text" if role == "list" else role, part, "[checked]" in rest)
            for _, role, label, rest in _LINE.findall(snapshot)
            for part in (label.split(", ") if role == "list" else [label])  # Its rows' texts.
        ]


class SettlingAgentDevice(AgentDevice):
    """As its own instructions advise: an action settles, and returns what changed."""

    async def _act(self, tool, **arguments):
        # Its default quiet is 500 ms. Pinky's is 90.
        result = await self._meter.call(tool, **arguments, settle=True, settleQuietMs=100)
        lines, self._has_states = self._lines, False
        for change, role, label, rest in _LINE.findall(result):
            if change == "+":
                lines.append((role, label, "[checked]" in rest))
            elif change == "-" and (old := [each for each in lines if each[:2] == (role, label)]):
                lines.remove(old[0])
        if "settled after" not in result:
            self._lines = None


def _selector(label, role):
    terms = f"label={json.dumps(label, ensure_ascii=False)}"
    return {"kind": "selector", "selector": f"role={role} {terms}" if role else terms}
