"""A history that cannot be kept: nothing is sent, Stop works, and all is put right afterwards."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from pinky.history import steward
from pinky.monitoring import health
from pinky.storage.sqlite import _Connections
from tests.support.gateway import eventually
from tests.support.postgres import PASSWORD
from tests.support.wire import request

pytestmark = pytest.mark.aio


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(steward, "ROUND_SECONDS", 0.05)
    monkeypatch.setattr(health, "FRESH_SECONDS", 0)


@pytest.fixture
def outage(engine, request, unstarted):
    """Gives the words that name it."""

    @contextmanager
    def crash():
        postgres = request.getfixturevalue("postgres")
        postgres.stop(crash=True)
        yield "cannot be reached"
        postgres.start()

    @contextmanager
    def no_room():
        """Each write of a task or a step first needs a page that SQLite may not have."""
        most, run = [1], _Connections.run

        def limited(self, work, deadline):
            def within(connection):
                connection.execute(f"PRAGMA max_page_count = {most[0]}")
                return work(connection)

            return run(self, within if self._path == unstarted.home.history else work, deadline)

        with closing(sqlite3.connect(unstarted.home.history)) as database:
            database.execute("CREATE TABLE ballast (bytes)")
            for table in ("tasks", "steps"):
                database.execute(
                    f"""CREATE TRIGGER heavy_{table} BEFORE INSERT ON {table}
                        BEGIN INSERT INTO ballast VALUES (zeroblob(200000)); END"""
                )
        request.getfixturevalue("monkeypatch").setattr(_Connections, "run", limited)
        yield "The disk that holds history.sqlite is full"
        most[0] = 10**9

    return crash if engine == "postgres" else no_room


async def problems(gateway):
    return (await gateway.owner.call("status.get"))["problems"]


async def recovered(gateway):
    async def well():
        return not await problems(gateway)

    await eventually(well)


async def health_of(gateway):
    response = await request(gateway, "GET", gateway.status["mcp_url"].replace("/mcp", "/health"))
    return response.json()["status"]


async def doctors_word(gateway):
    checks = await gateway.owner.call("doctor.gateway")
    return next(each for each in checks if each["name"] == "history")


async def test_an_outage_in_the_middle_of_a_task(gateway_on_each, phone, outage):
    gateway, owner = gateway_on_each, gateway_on_each.owner
    async with gateway.agent() as agent:
        pay = await agent.walk_to_checkout()
        paying = agent.begin("phone_tap", ref=pay)
        card = await owner.card()
        before, touches = await owner.steps(), len(phone.touches)

        with outage() as why:
            await owner.call("approvals.allow", id=card["id"])
            refused = await paying
            assert refused.startswith("internal_error")
            assert why in refused
            assert "does nothing that it cannot record" in refused
            assert (await agent.call("phone_key", key="back")).startswith("internal_error")
            (problem,) = await problems(gateway)
            check = await doctors_word(gateway)
            assert (why in problem, why in check["fix"], check["health"]) == (True, True, "broken")
            assert await health_of(gateway) == "degraded"
            assert PASSWORD not in refused + problem + str(await owner.call("settings.get"))
        await recovered(gateway)

        assert len(phone.touches) == touches
        assert ("history.changed", {}) in owner.events
        assert (await health_of(gateway), (await doctors_word(gateway))["health"]) == ("ok", "ok")
        assert (await agent.call("phone_key", key="back")).startswith("settled")
    held, key, retried = (await owner.steps())[len(before) - 1 :]
    assert [it["status"] for it in (held, key, retried)] == [*["internal_error"] * 2, "settled"]
    assert [(it["state"], bool(it["decided_by"])) for it in held["approvals"]] == [
        ("withdrawn", True)
    ]
    assert PASSWORD not in gateway.home.log.read_text()


async def test_deny_and_stop_work_in_an_outage_and_are_recorded_after(unstarted_on_each, outage):
    gateway = await unstarted_on_each.start()
    owner = gateway.owner
    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        card = await owner.card()
        await owner.steps()

        with outage():
            await owner.call("approvals.deny", id=card["id"])
            assert (await paying).startswith("approval_denied")
            assert await owner.call("tasks.stop_all") == {"stopped": 1}
            assert (await agent.call("phone_connect", task="More")).startswith("internal_error")
        await recovered(gateway)

    refused, stopped = await owner.call("history.list")
    last = (await owner.call("history.export", id=stopped["id"]))["steps"][-1]
    assert (refused["outcome"], stopped["outcome"]) == ("failed", "stopped")
    assert (last["status"], last["approvals"][0]["state"]) == ("approval_denied", "denied")


async def test_a_gateway_starts_without_its_postgres_and_sets_it_up_later(unstarted, postgres):
    with postgres.database("") as empty:
        postgres.stop()
        gateway = await unstarted.start(f"--history-url={empty}")
        async with gateway.agent() as agent:
            assert "Connection refused" in await agent.call("phone_connect", task="Early")
            assert await gateway.owner.call("tasks.stop_all") == {"stopped": 0}
            assert "agents cannot act" in (await problems(gateway))[0]

            postgres.start()
            await recovered(gateway)

            assert (await agent.open("Dinely", "Later")).startswith("settled")
        listed = await gateway.owner.call("history.list")
        await gateway.stop()
    assert [(it["task"], it["outcome"]) for it in listed] == [
        ("Later", "running"),
        ("Early", "failed"),
    ]


async def test_a_media_folder_that_fails_is_reported_until_it_works(unstarted, tmp_path):
    media = tmp_path / "pictures"
    media.write_text("A file is in the way.")
    gateway = await unstarted.start(f"--media-folder={media}")
    async with gateway.agent() as agent:
        assert (await agent.open("Dinely")).startswith("settled")

    (problem,) = await eventually(lambda: problems(gateway))
    media.unlink()

    assert problem.startswith(f"The media folder {media} cannot be written")
    await recovered(gateway)
