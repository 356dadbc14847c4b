"""Readers and writers see plain rows."""

import pytest

from pinky.history.encryption.key import PREFIX, Key
from pinky.history.encryption.rows import seal_database
from pinky.history.encryption.sealing import Sealing
from pinky.storage.database import StorageError, insert, upsert

KEY = Key(bytes(range(32)))
TASK = {
    **dict.fromkeys(("id", "gateway", "agent_id", "agent", "device", "device_name"), "a"),
    "task": "Lunch",
    "summary": "",
    "started_at": 1.0,
    "outcome": "done",
}


async def test_every_way_to_write_a_sealed_column_seals_it(database):
    sealed = seal_database(database, Sealing(KEY))
    await sealed.transaction(insert("tasks", TASK), upsert("tasks", {**TASK, "id": "b"}))
    await sealed.execute("UPDATE tasks SET summary = :why WHERE id = :task", why="午餐", task="b")

    assert await sealed.query("SELECT task, summary FROM tasks ORDER BY id") == [
        {"task": "Lunch", "summary": ""},
        {"task": "Lunch", "summary": "午餐"},
    ]
    first, second = await database.query("SELECT task, summary FROM tasks ORDER BY id")
    assert first["task"] != second["task"]
    assert all(it.startswith(PREFIX) for it in (first["task"], second["task"], second["summary"]))


@pytest.mark.parametrize("key", [None, KEY], ids=["plain", "encrypted"])
@pytest.mark.parametrize("text", [PREFIX, KEY.seal_text("Secret", "task")], ids=["bare", "whole"])
async def test_text_that_looks_sealed_stays_text(database, key, text):
    sealed = seal_database(database, Sealing(key))
    await sealed.transaction(upsert("tasks", {**TASK, "task": text, "agent": text}))

    assert await sealed.query("SELECT task, agent FROM tasks") == [{"task": text, "agent": text}]


async def test_a_value_from_another_column_is_damage(database):
    await database.transaction(upsert("tasks", {**TASK, "task": KEY.seal_text("Hi", "summary")}))

    with pytest.raises(StorageError, match="encrypted task in the history is damaged"):
        await seal_database(database, Sealing(KEY)).query("SELECT task FROM tasks")


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE tasks SET summary = 'Done'",
        "UPDATE tasks SET summary = summary || :a",
        "UPDATE tasks SET summary = :a || :b",
        "UPDATE tasks SET outcome = :b, summary = task WHERE id = :a",
        "UPDATE tasks SET summary = :a, agent = :a",
        "INSERT INTO happenings VALUES (:a, :b)",
        "INSERT INTO happenings (id, detail) VALUES (:a, ''), (:a, :b)",
        "INSERT INTO happenings (id, detail) SELECT id, agent FROM tasks",
    ],
)
async def test_a_statement_that_could_leave_plain_text_is_refused(database, sql):
    with pytest.raises(ValueError, match="parameter"):
        await seal_database(database, Sealing()).execute(sql, a="a", b="b")
