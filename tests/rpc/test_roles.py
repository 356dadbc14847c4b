"""Several people at once: who sees what, whose answer counts, and catching up."""

import asyncio

import pytest

from pinky.home import write_private
from pinky.model.rpc import Code, RpcError
from tests.support.gateway import eventually
from tests.support.wire import enrol_at

pytestmark = pytest.mark.aio


async def refused(call):
    with pytest.raises(RpcError) as raised:
        await call
    return raised.value


async def test_an_approver_allows_a_payment_under_their_own_name_and_a_watcher_looks_on(gateway):
    sam, kim = await gateway.visitor("Sam", "approver"), await gateway.visitor("Kim", "watcher")
    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        cards = [await each.card() for each in (gateway.owner, sam, kim)]
        id = cards[0]["id"]
        assert [each["choices"] for each in cards] == [
            ["once", "task", "always"],
            ["once", "task"],
            [],
        ]
        assert (await kim.call("approvals.screenshot", id=id))["type"] == "image/webp"
        always = await refused(sam.call("approvals.allow", id=id, lift="always"))
        assert (always.code, "Sam is an approver" in str(always)) == (Code.FORBIDDEN, True)

        await sam.call("approvals.allow", id=id)

        assert "Order placed" in await paying
    (approval,) = (await kim.steps())[-1]["approvals"]
    assert approval["decided_by"] == "Sam (Laptop)"


async def test_the_first_answer_wins_everywhere_and_a_latecomer_catches_up(gateway):
    sam = await gateway.visitor("Sam", "approver")
    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        id = (await sam.card())["id"]
        answers = {
            "Sam (Laptop) allowed": sam.call("approvals.allow", id=id),
            "Owner (The gateway's machine) denied": gateway.owner.call("approvals.deny", id=id),
        }
        results = await asyncio.gather(*answers.values(), return_exceptions=True)
        result = await paying

    (lost,) = (each for each in results if isinstance(each, RpcError))
    winner = list(answers)[1 - results.index(lost)]
    assert (lost.code, f"{winner} it first" in str(lost)) == (Code.NOT_OPEN, True)
    allowed = winner.endswith("allowed")
    assert result.startswith("settled" if allowed else "approval_denied")
    for each in (sam, gateway.owner):
        await each.call("status.get")
        deciders = {told["decided_by"] for name, told in each.events if name == "approval.changed"}
        assert deciders == {winner.rpartition(" ")[0]}

    (missed,) = await (await gateway.person(unlocked=True)).call("approvals.recent")
    ending = ("spent", "sent") if allowed else ("denied", None)
    assert (missed["id"], missed["amount"]) == (id, "$12.80")
    assert (missed["state"], missed["delivery"]) == ending


async def test_someone_limited_to_a_phone_learns_nothing_of_another(two_phones):
    gateway, owner = two_phones, two_phones.owner
    sam = await gateway.visitor("Sam", "owner", ["Work phone"])
    await owner.call("phones.take_over", device="SIM1")
    await owner.call("phones.resume", device="SIM1")
    async with gateway.agent() as agent, gateway.agent() as other:
        await other.call("phone_connect", task="At work", device="SIM2")
        await agent.call("phone_connect", task="Lunch", device="SIM1")
        asking = agent.begin("phone_request_approval", summary="Shall I?")
        id = (await owner.card())["id"]

        for method in ("approvals.allow", "approvals.deny", "approvals.screenshot"):
            assert "never existed" in str(await refused(sam.call(method, id=id)))
        seen = [await sam.call("approvals.list"), await sam.call("status.get")]
        assert await sam.call("tasks.stop_all") == {"stopped": 1}
        await owner.call("approvals.allow", id=id)
        assert (await asking).startswith("settled")
        await agent.call("phone_launch", app="Dinely")

    lunch = next(each for each in await owner.call("history.list") if each["task"] == "Lunch")

    async def pictured():
        steps = (await owner.call("history.export", id=lunch["id"]))["steps"]
        return [{"step": it["id"], "moment": when} for it in steps for when in it["screenshots"]]

    picture, *_ = await eventually(pictured)
    assert await owner.call("history.screenshot", **picture)
    assert "No screenshot" in str(await refused(sam.call("history.screenshot", **picture)))
    assert "No task" in str(await refused(sam.call("history.export", id=lunch["id"])))
    assert "No task" in str(await refused(sam.call("history.recording", id=lunch["id"])))
    assert "No task" in str(await refused(sam.call("flows.draft", task=lunch["id"])))
    assert "never existed" in str(await refused(sam.call("approvals.deny", id=id)))
    assert await owner.call("history.happenings")
    for method in ("history.list", "history.happenings", "approvals.recent", "phones.list"):
        seen.append(await sam.call(method))
    everything = repr((seen, sam.events))
    assert "At work" in everything
    assert [
        word for word in ("SIM1", "Pixel 9", "Lunch", "Shall I", id) if word in everything
    ] == []


async def test_only_an_owner_of_every_phone_lets_an_agent_or_a_person_in(gateway):
    sam = await gateway.visitor("Sam", "approver")
    token = (await gateway.owner.call("agents.add", name="Newcomer"))["token"]
    async with gateway.agent(token=token) as agent:
        connecting = agent.begin("phone_connect", task="Hello")
        id = (await gateway.owner.card())["id"]

        assert await sam.call("approvals.list") == []
        attempt = await refused(sam.call("approvals.allow", id=id, scope="everything"))
        await gateway.owner.call("approvals.deny", id=id)
        await connecting

    assert attempt.code == Code.NOT_OPEN
    for link in ({"role": "agent"}, {"role": "owner"}, {"person": "Owner"}):
        assert (await refused(sam.call("links.create", **link))).code == Code.FORBIDDEN
    assert "role=approver" in (await sam.call("links.create"))["link"]
    (own,) = await sam.call("clients.list")
    assert (own["person_name"], own["this"], own["connected"]) == ("Sam", True, True)
    owners = (await gateway.owner.call("session.get"))["client"]["id"]
    assert "No client" in str(await refused(sam.call("clients.revoke", client=owners)))


async def test_an_agents_link_can_limit_it_to_phones(two_phones, tmp_path):
    link = await two_phones.link(role="agent", name="Far", scope="everything", phones=["SIM2"])
    await enrol_at(tmp_path / "far", link)

    assert [each["phones"] for each in await two_phones.owner.call("agents.list")] == [["SIM2"]]


async def test_no_notice_or_problem_names_a_phone_that_is_not_ones_own(two_phones):
    owner, rules = two_phones.owner, two_phones.home.path / "rules.yaml"
    sam = await two_phones.visitor("Sam", "approver", ["SIM2"])
    shipped = rules.read_text()
    await owner.call("phones.set_mode", device="SIM1", mode="watch-only")

    async def owner_is_told(key):
        return "SIM1" in repr((await owner.call("status.get"))[key])

    write_private(rules, shipped.encode())
    await eventually(lambda: owner_is_told("notices"))
    write_private(rules, b"SIM1: watch-only")
    await eventually(lambda: owner_is_told("problems"))

    status = await sam.call("status.get")
    assert "loosened the rules" in status["notices"][0]["text"]
    assert "SIM1" not in repr((status, sam.events))
