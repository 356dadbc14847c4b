"""Searching a running gateway's history, as people and the command do."""

import pytest

from pinky.model.rpc import RpcError

pytestmark = pytest.mark.aio


async def test_people_search_what_they_may_see(two_phones):
    gateway, owner = two_phones, two_phones.owner
    ana = await gateway.visitor("Ana", "approver", phones=["SIM1"])
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Rice for \x1b[31mwork", device="SIM2")
        await agent.call("phone_release", outcome="failed")
        await agent.call("phone_connect", task="Lunch", device="SIM1")
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        await ana.call("approvals.deny", id=(await ana.card())["id"], note="No rice today")
        await call

    async def phones(person, **params):
        found = await person.call("history.search", query="rice", **params)
        return {hit["task"]["device"] for hit in found["hits"]}

    name = (await owner.call("history.list"))[0]["gateway_name"]
    assert await phones(owner) == await phones(owner, gateway=name.upper()) == {"SIM1", "SIM2"}
    assert await phones(owner, device="Work phone") == {"SIM2"}
    assert await phones(ana) == await phones(ana, gateway=name) == {"SIM1"}
    assert await phones(owner, gateway="Elsewhere") == await phones(ana, outcome="failed") == set()
    with pytest.raises(RpcError, match="SIM2"):
        await phones(ana, device="SIM2")

    (hit,) = (await gateway.cli("history", "search", "--decided-by=ana", "--json")).json["hits"]
    assert hit["step"]["approvals"][0]["note"] == "No rice today"
    printed = (await gateway.cli("history", "search", "RICE", "--since=2020-01-01")).out
    assert f"  step {hit['step']['number']}, note: No rice today\n" in printed
    assert printed.endswith("  task: Rice for  [31mwork\n")
