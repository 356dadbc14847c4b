import re

import pytest

from pinky.mcp.live import TASK_KEY
from tests.support.agent import approval_id
from tests.support.deadlines import left_pending

pytestmark = pytest.mark.aio
ASK_FOR_CHATTER = "rules: [{name: Chats, match: {app: com.chatter.app}, decision: ask}]"


async def test_connecting_with_an_app_gives_that_apps_whole_screen_and_no_other(gateway, phone):
    async with gateway.agent() as agent:
        first = await agent.call("phone_connect", task="Lunch", app="Dinely")
        again = await agent.call("phone_connect", task="Lunch", app="Dinely")
        assert (await agent.tap("Orders")).startswith("settled")
    for result in (first, again):
        assert result.startswith("settled screen 900x2000 · ") and "Add Miso ramen" in result
        assert "Pixel 9" in result and "Gazette" not in result
    tools = [step["tool"] for step in await gateway.owner.steps()]
    assert tools == ["phone_launch", "phone_tap"]  # An app in front is not opened again.


@pytest.mark.parametrize(
    ("app", "status"), [("Nowhere", "not_found"), ("Northbank", "blocked_by_policy")]
)
async def test_an_app_that_does_not_open_leaves_the_task_its_phone(gateway, phone, app, status):
    async with gateway.agent() as agent:
        arguments = {"task": "A test", "app": app, "separate": True}
        answer = await agent.client.call_tool("phone_connect", arguments)
        result = answer.content[0].text
        assert result.startswith(status) and "this task has the phone" in result
        assert phone.screen.front is phone.screen.launcher and answer.meta[TASK_KEY]
        handle = re.search(r"handle: (\w+)", result)[1]
        assert "screen 900x2000" in await agent.call("phone_key", key="home", handle=handle)


@pytest.mark.parametrize(
    "again", [{"tool": "phone_connect", "task": "Chat"}, {"tool": "phone_launch"}]
)
async def test_a_launch_that_asks_is_held_and_either_tool_resumes_it(
    timeouts, unstarted, phone, again
):
    unstarted.home.path.mkdir(mode=0o700)
    (unstarted.home.path / "rules.yaml").write_text(ASK_FOR_CHATTER)
    gateway = await unstarted.start()
    async with gateway.agent() as agent:
        call = agent.begin("phone_connect", task="Chat", app="Chatter")
        held = approval_id(await left_pending(gateway, call))
        assert phone.screen.front is phone.screen.launcher
        await gateway.owner.call("approvals.allow", id=held)
        arguments = {**again, "app": "Chatter", "approval_id": held}
        result = await agent.call(arguments.pop("tool"), **arguments)
    assert result.startswith("settled allowed once") and "Climbing crew" in result
    assert len(await gateway.owner.steps()) == 1


async def test_the_id_of_an_admission_does_not_keep_the_app_from_opening(gateway, phone):
    async with gateway.agent() as agent:
        result = await agent.call("phone_connect", task="Hi", app="Dinely", approval_id="ap_0")
    assert result.startswith("settled") and phone.foreground == "com.dinely.app"


async def test_a_denied_launch_stays_denied_when_the_connection_is_resent(
    timeouts, unstarted, phone
):
    unstarted.home.path.mkdir(mode=0o700)
    (unstarted.home.path / "rules.yaml").write_text(ASK_FOR_CHATTER)
    gateway, arguments = await unstarted.start(), {"task": "Chat", "app": "Chatter"}
    async with gateway.agent() as agent:
        held = approval_id(await left_pending(gateway, agent.begin("phone_connect", **arguments)))
        await gateway.owner.call("approvals.deny", id=held)
        for _ in range(2):
            result = await agent.call("phone_connect", **arguments, approval_id=held)
            assert result.startswith("approval_denied") and "this task has the phone" in result
    assert phone.screen.front is phone.screen.launcher
    assert len(await gateway.owner.steps()) == 1


@pytest.mark.parametrize(
    ("scope", "status"), [("watch-only", "blocked_by_policy"), ("Chatter", "scope_denied")]
)
async def test_the_app_is_held_to_the_agents_scope(gateway, phone, scope, status):
    async with gateway.agent(scope=scope) as agent:
        result = await agent.call("phone_connect", task="Lunch", app="Dinely")
    assert result.startswith(status) and "this task has the phone" in result
    assert phone.screen.front is phone.screen.launcher
