"""Counts what a tool costs its agent: calls, characters, time and round trips to the phone."""

import json
import re
import time
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from pinky.simulator.adb import adbd
from pinky.simulator.companion.operations import Operations

_QUOTED = re.compile(r'"((?:[^"\\\n]|\\.)*)"')


class Meter:
    """The official MCP client, with a bill."""

    def __init__(self, client, transcript=None):
        self.bill = Counter()
        self._client, self._transcript = client, transcript

    async def call(self, tool, /, **arguments):
        began = time.monotonic()
        result = await self._client.call_tool(tool, arguments)
        seconds = time.monotonic() - began
        text = "\n".join(part.text for part in result.content)
        structured = _compact(result.structured_content) if result.structured_content else ""
        self.bill.update(calls=1, seconds=seconds, text=len(text), structured=len(structured))
        self.bill.update(quoted=sum(map(len, _QUOTED.findall(text))))
        if self._transcript:
            print(f"→ {tool} {_compact(arguments)}", file=self._transcript)
            print(f"← after {seconds:.2f} s: {text}", file=self._transcript)
        return text

    async def schema_characters(self):
        """What a client tells a model of the server. Output schemas and annotations are not."""
        tools = (await self._client.list_tools()).tools
        shown = ((each.name, each.description, each.input_schema) for each in tools)
        return len(self._client.instructions or "") + sum(len(_compact(each)) for each in shown)

    @contextmanager
    def counting_round_trips(self):
        """Each stream that adb opens to the phone, and each request on the companion's one."""

        def counted(function):
            def count(*arguments):
                self.bill.update(trips=1)
                return function(*arguments)

            return count

        with (
            patch.object(adbd, "open_service", counted(adbd.open_service)),
            patch.object(Operations, "answer", counted(Operations.answer)),
        ):
            yield


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
