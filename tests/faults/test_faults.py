"""Every promise is kept, whatever goes wrong and wherever. See docs/internals/proofs.md."""

from itertools import product
from random import Random

import pytest

from tests.faults.faults import FAULTS, Kill
from tests.faults.promises import Broken
from tests.faults.rigs import rigged
from tests.faults.scenarios import SCENARIOS
from tests.faults.trials import Point, attempt, strike_each

pytestmark = [pytest.mark.aio, pytest.mark.timeout(600)]

SENDS = (" send", " switches.set")
QUICK = [
    *product(["adb-sqlite"], ["tap", "payment"], ["kill", "cancel", "drop", "write"]),
    ("adb-sqlite", "denial", "kill"),
    ("adb-sqlite", "denial", "write"),
    ("adb-sqlite", "batch", "cancel"),
]
RIGS = ["adb-sqlite", "fast-sqlite", "iphone-sqlite", "adb-postgres"]
DRAWN = 1  # Points of a quick test, besides those around the record and the send.


def pytest_generate_tests(metafunc):
    if "fault" in metafunc.fixturenames:
        cases = product(RIGS, SCENARIOS, FAULTS) if metafunc.config.option.thorough else QUICK
        metafunc.parametrize(("setting", "scenario", "fault"), list(cases))


def around_the_send(trial):
    """Both sides of the first send and of the record before it, or else of the first record."""
    sends = [it for it in trial.passed if it.name.endswith(SENDS)][:2]
    before = trial.passed[: trial.passed.index(sends[0])] if sends else trial.passed
    records = [it for it in before if "steps" in it.name.split()]
    return {*sends, *(records[-2:] if sends else records[:2])} & set(trial.points)


async def test_the_promises_hold_after_a_fault_at_each_point(
    tmp_path, setting, scenario, fault, thorough, seed, record_property
):
    scenario, kind = SCENARIOS[scenario], FAULTS[fault]
    async with rigged(tmp_path, *setting.split("-")) as rig:
        clean = await attempt(rig, scenario, kind(), lambda point: False)
        vital = around_the_send(clean)
        others = sorted(set(clean.points) - vital)
        chosen = None if thorough else vital | set(Random(seed).sample(others, DRAWN))
        struck = await strike_each(rig, scenario, kind, chosen)
    record_property("faults", len(struck))
    assert len(vital) >= 2
    assert vital <= set(struck)


@pytest.mark.parametrize(
    ("guard", "promise"),
    [("approval", "No touch without its approval"), ("record", "The step is on record")],
)
async def test_a_gateway_without_a_guard_is_caught(tmp_path, guard, promise):
    async with rigged(tmp_path, knocked_out=guard) as rig:
        with pytest.raises(Broken, match=promise):
            await strike_each(rig, SCENARIOS["payment"], Kill, {Point("after send", 1)})
