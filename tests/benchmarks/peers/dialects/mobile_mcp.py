"""mobile-mcp: a batch for each move, which lists the screen at its end."""

import json
import re

from tests.benchmarks.peers.dialects import Element

_LINE = re.compile(r"^@e\d+ (\w+)(.*) at=(\d+),(\d+) size=(\d+)x(\d+)(.*)", re.M)
_LABEL = re.compile(r' (?:text|label)=("(?:[^"\\]|\\.)*")')


class MobileMcp:
    def __init__(self, meter):
        self._meter = meter
        self._device = None
        self._listing = ""

    async def begin(self, task, package):
        if not self._device:
            found = await self._meter.call("mobile_list_available_devices")
            (self._device,) = (each["id"] for each in json.loads(found)["devices"])
        await self.open(package)

    async def open(self, package):
        await self._batch(_step("launch_app", packageName=package))

    async def elements(self, *, states=False):
        return [_element(*each) for each in _LINE.findall(self._listing)]

    async def tap(self, element):
        await self._batch(_click(element))

    async def submit(self, field, text):
        await self._batch(_click(field), _step("type_keys", text=text, submit=True))
        return any(each.label == text and not each.is_field for each in await self.elements())

    async def read_list(self):
        (area,) = (each for each in _LINE.findall(self._listing) if each[0] == "RecyclerView")
        left, top, width, height = map(int, area[2:6])
        start = {"x": left + width // 2, "y": top + height * 95 // 100}
        swipe = _step("swipe_on_screen", direction="up", distance=height * 90 // 100, **start)
        rows, before = [], None
        while (shown := await self.elements()) != before:
            rows += (each.label for each in shown if top <= each.target["y"] < top + height)
            before = shown
            await self._batch(swipe)
        return rows

    async def end(self):
        pass

    async def _batch(self, *steps):
        self._listing = await self._meter.call(
            "mobile_batch_commands", device=self._device, steps=steps, listElementsAtEnd=True
        )


def _step(name, **arguments):
    return {"name": f"mobile_{name}", "arguments": arguments}


def _click(element):
    """A ref would cost another read and be no safer, since it is a position in the listing."""
    return _step("click_on_screen_at_coordinates", **element.target)


def _element(kind, names, left, top, width, height, states):
    label = _LABEL.search(names)
    middle = {"x": int(left) + int(width) // 2, "y": int(top) + int(height) // 2}
    return Element(
        json.loads(label[1]) if label else "", middle, kind == "EditText", "checked" in states
    )
