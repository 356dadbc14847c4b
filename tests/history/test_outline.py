"""What clients are told of the history as a whole."""

from pinky.history.outline import outline
from pinky.model.activity import outcome_words
from pinky.model.flow_runs import stand_in_id
from tests.history.reports.stored import START, task


async def test_one_who_is_limited_to_a_phone_learns_of_no_other_agent_or_gateway(history):
    for id, name in (("gateway_1", "Office"), ("gateway_2", "Lab")):
        await history.database.execute("INSERT INTO gateways VALUES (:id, :n, 0, 0)", id=id, n=name)
    await history.save_task(task())
    await history.save_task(task(id="task_2", agent="ana", device="SIM2"))

    whole = await outline(history, "gateway_1", None)
    assert [each["name"] for each in whole["gateways"]] == ["Lab", "Office"]
    assert (whole["agents"], whole["unindexed"]) == (["ana", "Helper"], 2)
    assert await outline(history, "gateway_1", ["SIM2"]) == {
        "gateways": [{"id": "gateway_1", "name": "Office"}],
        "agents": ["ana"],
        "encrypted": False,
        "unindexed": 1,
    }
    assert (await outline(history, "gateway_1", []))["agents"] == []


async def test_an_agent_cannot_make_its_task_pass_for_a_flow_that_a_person_ran(history):
    await history.save_task(task(task="Flow “lunch”", agent="Ana"))
    await history.save_task(task(id="task_2", agent_id=stand_in_id("ana"), started_at=START - 1))

    said = [outcome_words(each).label for each in await history.tasks(2)]
    assert said == ["Agent says done", "Ran to its end"]
