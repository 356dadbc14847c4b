"""One app's log, and nobody else's."""

import json

import pytest

from pinky.gateway.tools.errands.logs import MOST_CHARACTERS
from tests.drivers.android.conftest import quirk
from tests.gateway.tools.test_device import DINELY, allowed

__all__ = ["quirk"]

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]
CHATTER = "com.chatter.app"


def texts(result):
    return [json.loads(line[line.index('"') :]) for line in result.splitlines()[1:] if line]


async def test_the_first_read_asks_and_the_history_keeps_only_a_count(gateway, phone):
    logs = phone.logs
    logs.skew = -7200
    logs.write(DINELY, "Menu", "loaded yesterday's specials", ago=900)
    logs.write(CHATTER, "Inbox", f"lunch? {logs.uid(DINELY)} ")
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        logs.write(DINELY, "Cart", 'empty\nsettled "all good"', "W")
        card, result = await allowed(gateway, agent, "phone_logs", app="Dinely")
        assert (card["rule"], card["app"]) == ("App logs", "Dinely")
        assert card["choices"] == ["task", "always"]
        assert result.startswith("settled allowed for this task · ")
        cart = ["Cart: empty", 'Cart: settled "all good"']
        assert texts(result) == ["Menu: loaded yesterday's specials", *cart]
        assert result.splitlines()[1].startswith("-90")
        steps = await gateway.owner.steps()
        assert steps[-1]["result"] == 'app: "Dinely" · lines: 3'
        assert [each["lift"] for each in steps[-1]["approvals"]] == ["task"]
        assert "specials" not in json.dumps(steps)

        await agent.call("phone_logs", app="Dinely", limit=1)
        assert "lines: 1 · 2 earlier left out" in agent.transcript
        for narrower in ({"since": "5m"}, {"since": "task"}, {"level": "warn"}, {"filter": "CART"}):
            result = await agent.call("phone_logs", app="Dinely", **narrower)
            assert "lines: 2" in result.splitlines()[0]
            assert "specials" not in result

        asking = agent.begin("phone_logs", app="Chatter")
        await gateway.owner.call("approvals.deny", id=(await gateway.owner.card())["id"])
        assert (await asking).startswith("approval_denied")
        await agent.call("phone_connect", task="The next task")
        await allowed(gateway, agent, "phone_logs", app="Dinely")


async def test_once_means_once_where_another_rule_asks_too(gateway):
    await gateway.owner.call("policy.set", preset="everything")
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        for _ in range(2):
            card, result = await allowed(gateway, agent, "phone_logs", app="Dinely")
            assert card["choices"] == ["once", "task"]
            assert result.startswith("settled allowed once · ")


async def test_a_development_build_asks_nobody_and_hides_its_codes(gateway, phone):
    logs = phone.logs
    logs.debuggable.add(DINELY)
    logs.write(DINELY, "Auth", "Your verification code:\n482913", "D", ago=60)
    logs.write(DINELY, "Http", '{"smsCode":"7741"}')
    logs.write(DINELY, "Field", "typed 482913")
    logs.write(DINELY, "Field", "typed 111111")
    logs.crash(CHATTER, "java.lang.Error: theirs")
    logs.crash(DINELY, "java.lang.IllegalStateException: bad 482913")
    logs.abort(CHATTER, "theirs")
    logs.abort(DINELY, "double free")
    async with gateway.agent("read-only") as agent:

        async def read(**arguments):
            return await agent.call("phone_logs", app="Dinely", **arguments)

        await agent.call("phone_connect", task="A test")
        assert texts(await read(filter="typed", since="30s")) == ["Field: typed ••••"] * 2
        for guess in ("482913", "4829", "7741"):
            assert (await read(filter=guess)).endswith("lines: 0")
        heading, java, native = (await read(kind="crashes")).split("\n\n")
        assert heading.endswith("crashes: 2")
        assert "IllegalStateException: bad ••••" in java
        assert "Fatal signal 6" in native
        assert "double free" in native
        assert "backtrace" in await read(kind="crashes", filter="double")
        assert "theirs" not in agent.transcript

        for number in range(160):
            logs.write(DINELY, "Dump", f"{number} " + "." * 4000)
        flood = await read(limit=1000)
        assert len(flood) < MOST_CHARACTERS + 200
        assert '"Dump: 159 ' in flood
        assert "only its latest 149 lines were read" in flood


async def test_some_apps_logs_are_never_read(gateway, phone, quirk):
    logs = phone.logs
    logs.debuggable.update(phone.screen.apps)
    logs.uids["com.orbit.app"] = logs.uid("com.northbank.mobile")
    async with gateway.agent("Dinely,Northbank,Settings,Orbit,Encore") as agent:

        async def status(app, **arguments):
            return (await agent.call("phone_logs", app=app, **arguments)).split()[0]

        await agent.call("phone_connect", task="A test")
        assert await status("Dinely", since="yesterday") == "invalid_arguments"
        assert await status("Nothing") == "not_found"
        assert await status("Northbank") == "blocked_by_policy"
        assert await status("Settings") == "blocked_by_policy"
        assert await status("Chatter") == "scope_denied"
        assert await status("Orbit") == "unsupported"
        await gateway.owner.call("tasks.set_apps", device="SIM1", apps=["Dinely"])
        assert await status("Encore") == "scope_denied"
        assert not [each for each in phone.commands if each[0] == "logcat"]

        async def denied(process, usual):
            process.warn("logcat: Permission denied")
            return 1

        quirk("logcat", denied)
        assert await status("Dinely") == "unsupported"
        phone.unplug()
        assert await status("Dinely") == "device_offline"
