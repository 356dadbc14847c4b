import re

import httpx2
import pytest

from tests.history.reports.stored import START, film, history_of
from tests.support.gateway import eventually
from tests.support.loop import as_future

pytestmark = pytest.mark.aio


async def record(gateway):
    """Give the latest task some video, which a phone on plain adb does not send."""
    (task, *_) = await gateway.owner.call("history.list")
    history = history_of(gateway)
    await as_future(film(history, task["started_at"] - START - 10, "red", task_id=task["id"]))
    await as_future(history.database.close())


async def fetch(gateway, token, released):
    path = re.search(r"^report: (\S+)", released, re.M)[1]
    async with httpx2.AsyncClient(trust_env=False) as http:
        url, headers = gateway.status["web_url"] + "files", {"Authorization": f"Bearer {token}"}
        return await http.get(url, params={"path": path}, headers=headers)


async def test_an_agent_gets_its_own_report_as_far_as_it_may_see(gateway):
    token, owner = await gateway.token(), gateway.owner
    async with gateway.agent(token=token) as agent:
        await agent.open("Dinely")
        await agent.tap("Orders")
        released = await agent.call("phone_release", summary="It works", report="video")

    async def pictured():
        return "after" in (await owner.steps())[-1]["screenshots"]

    await eventually(pictured)
    report = (await fetch(gateway, token, released)).text
    assert "recording: left out · This task was not recorded." in released
    assert all(each in report for each in ("It works", "Chicken rice bowl", "data:image/webp"))
    assert not list(gateway.home.path.rglob("*.html"))

    await owner.call("apps.block", app="Dinely")

    veiled = (await fetch(gateway, token, released)).text
    assert "What the screen showed is left out" in veiled
    assert not any(each in veiled for each in ("Orders", "Chicken rice bowl", "data:image/webp"))


async def test_the_recording_takes_a_persons_allow_each_time(gateway):
    token, owner = await gateway.token(), gateway.owner

    async def has_video(released):
        return "<video" in (await fetch(gateway, token, released)).text

    async with gateway.agent(token=token) as agent:

        async def run_a_task(**arguments):
            await agent.call("phone_connect", task="A test")
            await record(gateway)
            return agent.begin("phone_release", **arguments)

        releasing = await run_a_task(report="video")
        card = await owner.card()
        assert card["rule"] == "Recordings"
        assert "outside this agent's scope" in card["text"]
        assert (await owner.call("approvals.allow", id=card["id"], lift="always"))["lift"] == "once"
        allowed = await releasing
        assert (await fetch(gateway, await gateway.token(), allowed)).status_code == 404
        report = (await fetch(gateway, token, allowed)).text
        assert "<video" in report
        assert "Allowed once by <bdi>a person</bdi>" in report
        assert not await has_video(allowed)

        again = await (await run_a_task(report="video", approval_id=card["id"]))
        assert "recording: left out" in again
        assert not await has_video(again)

        assert not await has_video(await (await run_a_task(report="steps")))

        releasing = await run_a_task(report="video")
        await owner.call("approvals.deny", id=(await owner.card())["id"])
        assert "left out · rule: Recordings · The person said no." in await releasing
        assert not await has_video(await releasing)

    assert {task["outcome"] for task in await owner.call("history.list")} == {"done"}
