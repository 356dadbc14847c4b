"""Runs blocking scripts beside a gateway that shares the test's event loop."""

import asyncio
import re
from pathlib import Path

from pinky.client.agent.calls import AgentConnection
from pinky.client.sdk import Result, connect

MANUAL = Path(__file__).parents[3] / "docs/agents/sdk.md"
SCREEN = """\
settled screen 900x2000 · app: Notes · portrait · keyboard hidden
[1] button "Save" @10,20
[2] input "Title" @30,40
[3] list "Notes" scrollable
ocr "Drawn" @50,60"""


async def be_an_agent(gateway, monkeypatch, scope="everything"):
    monkeypatch.setenv("PINKY_URL", gateway.status["mcp_url"])
    monkeypatch.setenv("PINKY_TOKEN", await gateway.token(scope))


def start(script, **options):
    def run():
        with connect("A script", **options) as phone:
            return script(phone)

    return asyncio.create_task(asyncio.to_thread(run))


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]


def record_calls(monkeypatch, *answers):
    """With no gateway: each call gets the next answer, and then `SCREEN`."""
    calls, left = [], list(answers)

    def send(self, tool, arguments):
        calls.append((tool, arguments))
        return Result(left.pop(0) if left else SCREEN)

    monkeypatch.setenv("PINKY_URL", "http://127.0.0.1/mcp")
    monkeypatch.setenv("PINKY_TOKEN", "unused")
    monkeypatch.setattr(AgentConnection, "open", AgentConnection)
    monkeypatch.setattr(AgentConnection, "send", send)
    return calls
