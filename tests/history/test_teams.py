"""Two gateways on one Postgres. Each has a phone called SIM1."""

import asyncio

import pytest

from pinky.history import steward
from pinky.model.errors import PinkyError
from pinky.simulator import SimulatedPhone
from tests.support.gateway import _unstarted, eventually

pytestmark = pytest.mark.aio


@pytest.fixture
def pair(reactor, tmp_path, postgres_url, monkeypatch):
    monkeypatch.setattr(steward, "ROUND_SECONDS", 0.05)
    with (
        _unstarted(tmp_path / "attic", [SimulatedPhone(reactor)]) as attic,
        _unstarted(tmp_path / "lab", [SimulatedPhone(reactor)]) as lab,
    ):
        for gateway, name in ((attic, "Attic"), (lab, "Lab")):
            gateway.flags += (f"--history-url={postgres_url}", f"--gateway-name={name}")
            gateway.flags += (f"--media-folder={tmp_path / 'media'}",)
        yield attic, lab


async def listed(person):
    return {it["gateway_name"]: it for it in await person.call("history.list")}


async def test_two_gateways_write_at_once_across_a_restart_and_each_shows_all(pair, postgres):
    attic, lab = [await each.start() for each in pair]
    kim = await lab.visitor("Kim", "approver", phones=["SIM1"])
    async with attic.agent() as first, lab.agent() as second:
        pay, _ = await asyncio.gather(first.walk_to_checkout(), second.walk_to_checkout())
        postgres.stop()
        postgres.start()
        paying = first.begin("phone_tap", ref=pay)
        await attic.owner.call("approvals.allow", id=(await attic.owner.card())["id"])
        assert (await paying).startswith("settled")

        tasks = await listed(lab.owner)
        theirs = tasks["Attic"]["id"]
        export = await lab.owner.call("history.export", id=theirs)
        (approval,) = export["steps"][-1]["approvals"]
        assert [it["status"] for it in export["steps"]] == ["settled"] * 5
        assert (export["gateway_name"], approval["decided_by"][:5]) == ("Attic", "Owner")
        assert (await attic.owner.call("history.export", id=tasks["Lab"]["id"]))["step_count"] == 4
        picture = {"step": export["steps"][0]["id"], "moment": "after"}
        assert (await lab.owner.call("history.screenshot", **picture))["data"]
        assert len(await lab.owner.call("history.list", device="SIM1")) == 2

        # The other gateway's SIM1 is not Kim's, nor its task this agent's.
        assert list(await listed(kim)) == ["Lab"]
        for person, expected in ((kim, {"Lab"}), (lab.owner, {"Attic", "Lab"})):
            hits = (await person.call("history.search", query="lunch"))["hits"]
            assert {it["task"]["gateway_name"] for it in hits} == expected
        for method, params in (("export", {"id": theirs}), ("screenshot", picture)):
            with pytest.raises(PinkyError, match=r"^No "):
                await kim.call(f"history.{method}", **params)
        repeated = await second.call("phone_tap", ref=pay, approval_id=approval["id"])
        assert repeated.startswith("not_found")

    attic.owner.events.clear()
    await lab.restart()

    async def told():
        return ("history.changed", {}) in attic.owner.events

    await eventually(told)
    outcomes = {name: it["outcome"] for name, it in (await listed(attic.owner)).items()}
    assert outcomes == {"Attic": "running", "Lab": "interrupted"}

    await attic.owner.call("tasks.stop_all")
    assert await attic.owner.call("approvals.recent")
    await listed(attic.owner)  # Which waits for the task's ending to be stored.
    await lab.owner.call("history.wipe", task=theirs)

    async def forgotten():
        return ("history.wiped", {"approvals": [approval["id"]]}) in attic.owner.events

    await eventually(forgotten)
    assert await attic.owner.call("approvals.recent") == []


async def test_a_wrong_media_folder_and_a_newer_gateway_are_named(
    pair, postgres, postgres_url, tmp_path
):
    attic = await pair[0].start()
    lab = await pair[1].start(f"--media-folder={tmp_path / 'other'}")

    async def problems():
        return (await attic.owner.call("status.get"))["problems"]

    (problem,) = lab.status["problems"]
    assert f"{tmp_path / 'other'} is not the one that 'Attic' began" in problem
    assert await problems() == []

    postgres.sql("INSERT INTO migrations SELECT MAX(version) + 1 FROM migrations", postgres_url)

    assert (await eventually(problems))[0].endswith("Upgrade Pinky.")
    async with attic.agent() as agent:
        assert "Upgrade Pinky" in await agent.call("phone_connect", task="Lunch")
    assert postgres.sql("SELECT id FROM tasks", postgres_url) == []
