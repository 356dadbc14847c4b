"""Pinky: refs, and the changes that each action returns."""

import json
import re

from tests.benchmarks.peers.dialects import Element

_LINE = re.compile(r'^(?:([-+~]) )?\[(\d+)\] (\w+)(?: ("(?:[^"\\]|\\.)*"))?(.*)', re.M)


class Pinky:
    def __init__(self, meter):
        self._meter = meter
        self._screen = {}

    async def begin(self, task, package):
        await self._call("phone_connect", task=task, app=package)

    async def open(self, package):
        await self._call("phone_launch", app=package)

    async def elements(self, *, states=False):
        return list(self._screen.values())

    async def tap(self, element):
        await self._call("phone_tap", ref=element.target)

    async def submit(self, field, text):
        await self._call("phone_type", ref=field.target, text=text, submit=True)
        return any(each.label == text for each in self._screen.values())

    async def read_list(self):
        rows, how = [], {"scroll_percent": 90, "max_screens": 30}
        while True:
            result = await self._call("phone_read_list", **how)
            rows += map(json.loads, re.findall(r'^".*"$', result, re.M))
            if not (more := re.search(r"^continuation: (\w+)", result, re.M)):
                return rows
            how["continuation"] = more[1]

    async def end(self):
        await self._call("phone_release")

    async def _call(self, tool, **arguments):
        result = await self._meter.call(tool, **arguments)
        while result.startswith("approval_pending"):
            held = re.search(r"approval_id: (\w+)", result)[1]
            result = await self._meter.call(tool, **arguments, approval_id=held)
        if re.search(r"(^|^\w+ |· )screen \d+x\d+", result, re.M):
            self._screen = {}
        for change, ref, role, label, states in _LINE.findall(result):
            self._screen[ref] = Element(
                json.loads(label or '""'), int(ref), role == "input", " checked" in states
            )
            if change == "-":
                del self._screen[ref]
        return result
