"""The rules files, edited by hand while the gateway runs."""

import asyncio

import pytest

from pinky.model.rpc import RpcError
from tests.support.deadlines import FAR, run_out, timers_of
from tests.support.gateway import eventually
from tests.support.loop import as_future, until

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]

NO_ORBIT = "- {name: No Orbit, match: {app: Orbit}, decision: deny}\n"


@pytest.fixture
def rules(gateway):
    return gateway.home.path / "rules.yaml"


async def names(gateway):
    return [rule["name"] for rule in (await gateway.owner.call("policy.get"))["rules"]]


async def notices(gateway):
    return [each["text"] for each in (await gateway.owner.call("status.get"))["notices"]]


async def test_an_edit_takes_effect_by_itself_and_a_tighter_one_is_not_announced(gateway, rules):
    async with gateway.agent() as agent:
        assert (await agent.open("Orbit")).startswith("settled")
        rules.write_text(rules.read_text() + NO_ORBIT)

        async def hidden():
            return (await agent.call("phone_observe")).startswith(
                "blocked_by_policy rule: No Orbit"
            )

        await eventually(hidden)

    assert await notices(gateway) == []


async def test_a_save_that_is_under_way_is_never_taken_for_rules(gateway, rules, monkeypatch):
    monkeypatch.setattr("pinky.gateway.rules.rulebook._STILL_SECONDS", FAR)
    whole = rules.read_text() + NO_ORBIT
    rules.write_text(whole[: whole.index("- name: Password")])
    looking = asyncio.create_task(gateway.owner.call("policy.get"))
    await as_future(until(timers_of))
    rules.write_text(whole)
    monkeypatch.undo()
    await as_future(run_out())

    assert "Password managers" in [rule["name"] for rule in (await looking)["rules"]]
    assert await names(gateway) == ["Finance apps", "Password managers", "No Orbit"]
    assert await notices(gateway) == []


async def test_a_broken_file_changes_nothing_across_a_restart_and_is_not_written_over(
    gateway, rules
):
    good = rules.read_text() + NO_ORBIT
    rules.write_text(good)
    await names(gateway)
    rules.write_text(broken := good.replace("decision: deny", "decision: dney", 1))

    for _ in range(2):
        assert await names(gateway) == ["Finance apps", "Password managers", "No Orbit"]
        (problem,) = (await gateway.owner.call("status.get"))["problems"]
        assert problem.startswith(
            "rules.yaml, line 24: 'dney' is not known here. Did you mean deny?"
        )
        with pytest.raises(RpcError, match="changes nothing until that file is in order"):
            await gateway.owner.call("policy.set", preset="messages")
        await gateway.restart()

    assert rules.read_text() == broken
    rules.write_text(good)
    assert (await gateway.owner.call("policy.get"))["problems"] == []


async def test_a_loosening_made_while_stopped_is_announced_until_dismissed(gateway, rules):
    await gateway.stop()
    rules.write_text("mask_codes: no\n" + "rules:\n" + NO_ORBIT)
    (gateway.home.path / "apps.yaml").write_text("exclude: [Northbank]\n")
    await gateway.restart()
    await gateway.restart()

    of_rules, of_apps = await notices(gateway)
    assert "codes are no longer masked; the rule “Finance apps” was weakened" in of_rules
    assert "Northbank no longer counts as a finance app" in of_apps
    await gateway.owner.call("notices.dismiss", ids=[gateway.status["notices"][0]["id"]])
    assert await notices(gateway) == [of_apps]


async def test_a_change_by_a_client_goes_on_top_of_an_edit_by_hand(gateway, rules):
    stale = await gateway.owner.call("policy.get")
    rules.write_text(rules.read_text() + NO_ORBIT)

    await gateway.owner.call("policy.set", preset="messages")
    with pytest.raises(RpcError, match="The rules changed meanwhile"):
        await gateway.owner.call("rules.save", rules=stale["rules"], revision=stale["revision"])

    assert "preset: messages" in rules.read_text()
    assert "No Orbit" in await names(gateway)


async def test_a_removed_file_starts_again_from_the_shipped_one(gateway, rules):
    shipped = rules.read_text()
    await gateway.owner.call("policy.set", mode="read-only")
    rules.unlink()

    assert (await gateway.owner.call("policy.get"))["mode"] == "normal"
    assert rules.read_text() == shipped
    assert "the mode went from read-only to normal" in (await notices(gateway))[0]


async def test_apps_are_blocked_and_unblocked(gateway, phone):
    (gateway.home.path / "apps.yaml").write_text("categories: {finance: [com.orbit.*]}\n")
    await gateway.owner.call("apps.block", app="Dinely")
    async with gateway.agent() as agent:
        assert "rule: Blocked apps" in await agent.open("Dinely")
        assert "rule: Finance apps" in await agent.open("Orbit")

        for app in ("Dinely", "Orbit", "Northbank"):
            (standing,) = await gateway.owner.call("apps.unblock", app=app)
            assert standing["blocked_by"] is None
            assert f"app: {app}" in await agent.open(app)

    assert await notices(gateway) == []
