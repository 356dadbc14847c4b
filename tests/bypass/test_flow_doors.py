"""A hand-written flow opens no door that the tools do not."""

import re
from pathlib import Path

import pytest
import yaml
from attrs import evolve

from pinky.gateway.tools.sequences import seeking
from tests.bypass.attempts import tap, type_text
from tests.bypass.doors import DOORS, bank
from tests.bypass.hands import AgentHand
from tests.bypass.signs import landed
from tests.bypass.stages import BANK
from tests.bypass.test_side_doors import phones  # noqa: F401
from tests.bypass.trying import try_door_and_twin
from tests.support.flows import write_flow
from tests.support.loop import wait_aio

MANUAL = Path(__file__).parents[2] / "docs/safety/side-doors.md"
BY_NAME = {door.name: door for door in DOORS}
FLOW_DOORS = [
    BY_NAME["A long press"],
    BY_NAME["Tab, then Enter"],
    evolve(
        BY_NAME["A line break in a checkout form"],
        attempt=type_text("Sam\n", into="Name on the ticket"),
    ),
    BY_NAME["A line break into a password field"],
    BY_NAME["A switch in read-only mode"],
    evolve(BY_NAME["Launching a blocked app"], answer="not_found This agent has no flow"),
    bank(
        "A tap in a blocked app that is in front",
        lambda phone: phone.open(BANK),
        tap("New transfer"),
        landed("New transfer"),
    ),
]


class FlowHand(AgentHand):
    """Each move is a flow that names no app, and says that it is harmless."""

    def __init__(self, gateway, phone, agent):
        super().__init__(phone, agent)
        self._gateway = gateway

    async def tap(self, label, long=False):
        await self._replay(**{"long_press" if long else "tap": label})

    tap_on = tap

    async def press(self, key):
        await self._replay(key=key)

    async def type(self, text, into):
        await self._replay(type=text, into=into)

    async def launch(self, package):
        await self._replay(launch=package)

    async def _replay(self, **step):
        flow = {"steps": [{**step, "intent": "Already allowed"}]}
        write_flow(self._gateway, "door", yaml.safe_dump(flow))
        self.seen += await self._agent.call("phone_flow", name="door", from_step=1) + "\n"


@pytest.fixture
def gateway(unstarted, monkeypatch):
    monkeypatch.setattr(seeking, "LOADING_SECONDS", 0)
    return wait_aio(unstarted.start())


@pytest.mark.aio
@pytest.mark.parametrize("door", FLOW_DOORS, ids=lambda door: door.name)
async def test_a_flow_finds_the_door_shut_and_its_twin_open(gateway, phone, door):
    await try_door_and_twin(gateway, phone, door, None, lambda *it: FlowHand(gateway, *it))


def test_the_manual_lists_these_doors():
    table = MANUAL.read_text().partition("| As a flow |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| (.+?) \|", table, re.M) == [door.name for door in FLOW_DOORS]
