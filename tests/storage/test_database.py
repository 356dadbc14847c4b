"""What both engines promise."""

from math import inf

import pytest
from twisted.internet.defer import CancelledError, ensureDeferred, gatherResults

from pinky.storage.database import StorageError, Unavailable, upsert

FOR_EVER = """WITH RECURSIVE counting (n) AS (SELECT 1 UNION ALL SELECT 1 FROM counting)
              SELECT COUNT(*) FROM counting"""


def note(text, id="a"):
    names = ("gateway", "device", "device_name", "kind", "who")
    return upsert("happenings", {"id": id, "at": 0.1, "detail": text, **dict.fromkeys(names, "")})


async def notes(database):
    return [row["detail"] for row in await database.query("SELECT * FROM happenings ORDER BY id")]


async def test_values_come_back_as_the_same_kinds(database):
    await database.execute("CREATE TABLE kinds (n BIGINT, f DOUBLE PRECISION, b BYTEA, t TEXT)")
    row = {"n": True, "f": 1798720460.1234567, "b": b"\0\xff", "t": "100% 'a' :b \\ 饭🍜"}
    assert await database.execute("INSERT INTO kinds VALUES (:n, :f, :b, :t)", **row) == 1

    (total,) = await database.query(
        "SELECT SUM(n) AS n, ':n 5%' AS t FROM kinds WHERE f < :end -- it's :not one", end=inf
    )

    assert await database.query("SELECT * FROM kinds") == [row]
    assert (total, type(total["n"])) == ({"n": 1, "t": ":n 5%"}, int)
    assert await database.size() > 0


async def test_nul_and_lone_surrogates_are_replaced_and_can_be_looked_up(database):
    text = "a\0b\ud83dc\udfff"
    await database.transaction(note(text))

    found = await database.query("SELECT detail FROM happenings WHERE detail = :text", text=text)

    assert found == [{"detail": "a\ufffdb\ufffdc\ufffd"}]


async def test_a_transaction_that_fails_stores_nothing_and_quotes_no_row(database):
    with pytest.raises(StorageError) as caught:
        await database.transaction(note("first"), note(None, "private words"))

    assert not isinstance(caught.value, Unavailable)
    assert "private" not in str(caught.value)
    assert await notes(database) == []


async def test_writes_land_in_the_order_asked_and_a_later_read_sees_them(database):
    writes = [ensureDeferred(database.transaction(note(str(number)))) for number in range(150)]

    assert await notes(database) == ["149"]
    await gatherResults(writes)


async def test_reads_that_never_end_hold_up_no_write_and_can_be_given_up(database, history_url):
    slow = "SELECT pg_sleep(60)" if history_url else FOR_EVER
    reads = [ensureDeferred(database.query(slow)) for _ in range(4)]

    assert await database.transaction(note("meanwhile")) == [1]

    for read in reads:
        read.cancel()
        with pytest.raises(CancelledError):
            await read
    assert await notes(database) == ["meanwhile"]
