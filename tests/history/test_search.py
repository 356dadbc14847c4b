"""Searching the history: on each engine, with the index, before it, and under encryption."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
from attrs import evolve
from twisted.internet.task import Clock

from pinky.history.encryption.key import Key
from pinky.history.encryption.sealing import Sealing
from pinky.history.opening import open_database
from pinky.history.search import searching
from pinky.history.search.documents import load
from pinky.history.search.index import empty_index
from pinky.history.search.indexing import Indexer
from pinky.history.search.queries import Query, phrases_of
from pinky.history.search.searching import Search
from pinky.history.store import MIGRATIONS, SqlHistory
from pinky.model.errors import PinkyError
from pinky.model.history import ApprovalRecord, StepRecord, TaskRecord
from pinky.storage import migrations
from pinky.storage.migrations import scripts, upgrade_from
from pinky.threads import Threads
from tests.support.loop import reactor, until

DAY, NOON = 86400, 1_700_000_000.25
THREADS = Threads(reactor, "The search", 1)


def task(number, name="Lunch", **fields):
    known = {"agent_id": "agent_1", "agent": "Claude", "device": "SIM1", "device_name": "Pixel"}
    known |= {"started_at": NOON + number, "ended_at": NOON + number, "outcome": "done"}
    return TaskRecord(id=f"task_{number}", task=name, **known | fields)


def step(task, number, result="", **fields):
    known = {"arguments": "{}", "intent": "", "description": "", "standing": "", "judgements": ()}
    known |= {"tool": "phone_tap", "status": "settled", "started_at": NOON, "ended_at": NOON}
    id = f"step_{task.id}_{number}"
    return StepRecord(id=id, task_id=task.id, number=number, result=result, **known | fields)


def approval(step, by, note=""):
    known = {"binding": "", "rule": "pay", "amount": None, "state": "spent", "lift": "once"}
    times = {"opened_at": NOON, "decided_at": NOON}
    return ApprovalRecord(
        id=f"ap_{step.id}", step_id=step.id, decided_by=by, note=note, **known, **times
    )


def indexer_of(history, clock=reactor):
    return Indexer(clock, history.database, history.sealing, THREADS, "gateway_1")


async def index(history):
    indexer = indexer_of(history)
    while await indexer.index_some():
        pass


async def page(history, words="", limit=100, after="", **filters):
    search = Search(reactor, history.database, history.sealing, THREADS)
    return await search.page(Query(phrases=phrases_of(words), **filters), limit, after)


async def hits(history, words="", limit=100, **filters):
    found, after = [], ""
    while after is not None:
        one = await page(history, words, limit, after, **filters)
        found, after = found + one["hits"], one["next"]
    return found


def places(hits):
    return [(hit["task"]["id"], hit["step"]["number"] if hit["step"] else 0) for hit in hits]


async def found(history, words="", **filters):
    return places(await hits(history, words, **filters))


async def count(history, table):
    (row,) = await history.database.query(f"SELECT COUNT(*) AS rows FROM {table}")
    return row["rows"]


async def test_every_field_is_found_and_each_filter_narrows(history):
    lunch = task(1, "Order noodles", summary="Paid in full")
    ride = task(
        DAY, "Order a ride", device="SIM2", agent="Codex", agent_id="agent_2", outcome="failed"
    )
    await history.save_task(lunch)
    await history.save_task(ride)
    await history.save_step(step(lunch, 1, description="Tap Dinely", intent="Open the menu"), [])
    await history.save_step(step(lunch, 2, arguments='{"text": "no\\nonions", "ref": 7}'), [])
    paying = step(lunch, 3, '+ [4] button "Place order · $12.50" @450,1875')
    await history.save_step(paying, [approval(paying, "Ana (Sales) (laptop)", "Keep the receipt")])
    booking = step(ride, 1, '[2] button "Order" @1,2')
    await history.save_step(booking, [approval(booking, None)])
    paid, booked = ("task_1", 3), (ride.id, 1)

    for waiting in (2, 0):
        assert await count(history, "search_backlog") == waiting
        fields = {"noodles": "task", "paid": "summary", "dinely": "description", "menu": "intent"}
        fields |= {"onions": "typed", "12.50": "screen", "receipt": "note"}
        for word, field in fields.items():
            assert [hit["snippet"]["field"] for hit in await hits(history, word)] == [field]
        assert await found(history, "order") == [booked, (ride.id, 0), paid, ("task_1", 0)]
        assert await found(history, "order receipt") == [paid]
        assert await found(history, "dinely onions") == []
        assert await found(history) == [(ride.id, 0), ("task_1", 0)]
        for filters in (
            *({"phones": ["SIM2"]}, {"agent": "codex"}, {"agent": "agent_2"}),
            *({"outcome": "failed"}, {"since": ride.started_at}),
        ):
            assert await found(history, "order", **filters) == [booked, (ride.id, 0)]
            assert await found(history, **filters) == [(ride.id, 0)]
        assert await found(history, before=ride.started_at) == [("task_1", 0)]
        assert await found(history, asked=True, gateways=["gateway_1"]) == [booked, paid]
        assert await found(history, decided_by="ana (sales)") == [paid]
        for filters in ({"phones": []}, {"gateways": ["gateway_2"]}, {"decided_by": "An"}):
            assert await found(history, "order", **filters) == []
        await index(history)


WORDS = (
    *("pay", "payment", "Café", "cafe", "STRASSE", "straße", "12.50", "12,5", "112", "A12", "OR"),
    *("拉面", "牛肉面", "面", "ラーメン", "ﾗｰﾒﾝ", "ガス", "カ"),
    *("김치찌개", "김", "ผัดไทย", "ไทย", "हिन्दी"),
    *("it's", "a_b", "x*", "d\\e", "(n:1)", "@w", "%s", "p\tq", "z" * 40, "z" * 41, "z" * 3000),
)


async def test_both_indexes_and_the_encrypted_scan_agree(postgres_url, tmp_path, monkeypatch):
    for name, small in {"FEWEST_TASKS": 3, "MOST_CANDIDATES": 30, "MOST_LOADED": 20}.items():
        monkeypatch.setattr(searching, name, small)
    dice = random.Random(9)
    ways = {tmp_path / "plain": None, postgres_url: None, tmp_path / "sealed": Key(bytes(32))}
    histories = [
        SqlHistory(open_database(reactor, where), "gateway_1", tmp_path, THREADS, Sealing(key))
        for where, key in ways.items()
    ]

    def text(most, words=WORDS):
        return "".join(dice.choice(words) + dice.choice(("", " ", " ", "\n")) for _ in range(most))

    everything = []
    for number in range(14):
        began = 19_000 * DAY + dice.randrange(5) * DAY / 2 - dice.choice((0, 1e-6))
        one = task(number, text(4), started_at=began, device=dice.choice("AB"))
        steps = [step(one, n, text(12), intent=text(3)) for n in range(1, dice.randrange(1, 7))]
        everything += [(began, one.id, 0, None), *((began, one.id, s.number, s.id) for s in steps)]
        for history in histories:
            await history.save_task(one)
            for each in steps:
                await history.save_step(each, [])
            if number == 11:
                await index(history)
    assert [await count(each, "search_backlog") for each in histories] == [2, 2, 14]
    assert await count(histories[2], "search_entries") == 0
    documents = await load(
        histories[0].database,
        [{"task_id": it[1], "step_id": it[3]} for it in sorted(everything, reverse=True)],
    )

    with_hits = 0
    for _ in range(60):
        words = text(dice.choice((1, 1, 2)), WORDS[:-1]).strip()
        words = dice.choice((words, f'"{words}"', words[: dice.randint(2, 6)]))
        phones = dice.choice((None, None, ["A"]))
        query = Query(phrases=phrases_of(words))
        expected = places(
            {"task": each.task, "step": each.step}
            for each in documents
            if query.matches(each) and each.task["device"] in (phones or "AB")
        )
        limit = dice.choice((5, 100))
        answers = [await hits(each, words, limit, phones=phones) for each in histories]
        assert places(answers[0]) == expected, words
        assert answers[0] == answers[1] == answers[2], words
        assert all(hit["snippet"]["ranges"] for hit in answers[0]), words
        with_hits += bool(expected)
    assert with_hits > 30
    for history in histories:
        await history.database.close()


async def test_a_change_during_or_after_indexing_is_never_missed(history):
    lunch = task(1, outcome="running")
    await history.save_task(lunch)
    for number in (1, 2, 3):
        await history.save_step(step(lunch, number, "soup"), [])
    await index(history)
    assert await count(history, "search_entries") == 0

    await history.save_task(evolve(lunch, outcome="done"))
    await indexer_of(history).index_some(1)  # And then its gateway crashes.
    assert len(await found(history, "soup", outcome="done")) == 3
    indexer = indexer_of(history)
    await indexer.index_some(2)
    await history.save_step(step(lunch, 3, "salad"), [])
    while await indexer.index_some(2):
        assert await found(history, "salad") == [("task_1", 3)]
    assert await count(history, "search_backlog") == 0
    assert await found(history, "soup") == [("task_1", 2), ("task_1", 1)]

    await history.save_task(evolve(lunch, outcome="done", summary="Salad it was"))
    await index(history)
    assert await found(history, "salad") == [("task_1", 3), ("task_1", 0)]
    await history.database.execute("DELETE FROM steps WHERE number = 1")
    assert await count(history, "search_entries") == 3

    await empty_index(history.database)
    assert await count(history, "search_entries") == 0
    for _ in range(2):
        assert await found(history, "salad") == [("task_1", 3), ("task_1", 0)]
        await index(history)
    await history.database.execute("DELETE FROM tasks")
    assert await count(history, "search_entries") == 0


async def test_a_screen_with_more_words_than_an_index_takes_is_found(history):
    dice = random.Random(1)
    text = "".join(chr(dice.randrange(0x4E00, 0x9000)) for _ in range(90_000))
    await history.save_task(task(1))
    await history.save_step(step(task(1), 1, text), [])
    await index(history)
    assert await count(history, "search_backlog") == 0
    assert await found(history, text[-3:]) == [("task_1", 1)]
    assert await found(history, "soup") == []


async def test_a_cursor_outlasts_new_and_deleted_tasks_and_a_call_out_of_time(history, monkeypatch):
    for number in range(6):
        await history.save_task(task(number, "Soup" if number in (0, 4, 5) else "Tea"))
    first = await page(history, "soup", 1)
    await history.save_task(task(9, "Soup"))
    await history.database.execute("DELETE FROM tasks WHERE id = 'task_5'")
    second = await page(history, "soup", 1, first["next"])
    assert places(first["hits"] + second["hits"]) == [("task_5", 0), ("task_4", 0)]

    monkeypatch.setattr(searching, "SECONDS_A_CALL", -1)
    third = await page(history, "soup", 1, second["next"])
    assert (third["hits"], third["reached"]) == ([], NOON + 3)
    assert await found(history, "soup", limit=1) == [("task_9", 0), ("task_4", 0), ("task_0", 0)]
    for cursor in ("x", "nan/0/", "1/99999999999/a", "1/0/\0"):
        with pytest.raises(PinkyError, match="no cursor"):
            await page(history, after=cursor)


async def test_a_released_history_is_searched_at_once_and_indexed_by_itself(tmp_path, monkeypatch):
    path = tmp_path / "history.sqlite"
    with closing(sqlite3.connect(path)) as old:
        old.executescript(upgrade_from(0, scripts(MIGRATIONS)[:5]))
        old.execute(
            "INSERT INTO tasks VALUES ('t', 'other', 'Soup', 'a', 'A', 'd', 'D', 1, 2, 'done', '')"
        )
        old.execute(
            """INSERT INTO steps VALUES
               ('s', 'other', 't', 1, 't', ?, '', '', '', '[]', 'settled', ?, 1, 2, '', 'null')""",
            (json.dumps({"text": "half \ud800 soup"}), "a\0b"),
        )
        old.commit()
    history = SqlHistory(open_database(reactor, path), "gateway_1", tmp_path, THREADS)
    before = await hits(history, "soup")
    assert [hit["snippet"]["text"] for hit in before] == ["half \ufffd soup", "Soup"]

    clock = Clock()
    clock.advance(NOON)
    indexer = indexer_of(history, clock)
    await indexer.open()
    clock.advance(5)
    await until(clock.getDelayedCalls)
    await indexer.close()
    assert (await count(history, "search_backlog"), clock.getDelayedCalls()) == (0, [])
    await history.database.close()

    monkeypatch.setattr(migrations, "MOST_BYTES_CHECKED_WHOLE", 0)  # It opens as a large one does.
    history = SqlHistory(open_database(reactor, path), "gateway_1", tmp_path, THREADS)
    assert await hits(history, "soup") == before
    await history.database.close()
