import pytest
from twisted.internet.defer import Deferred, ensureDeferred

from pinky.history import backlog as limits
from pinky.history.backlog import Backlog
from pinky.storage.database import StorageError, Unavailable
from tests.storage.test_database import note, notes


async def refused(backlog, key, text, **more):
    with pytest.raises(StorageError):
        await backlog.store(key, note(text, key), **more)


@pytest.mark.parametrize(("limit", "most"), [("MOST_RECORDS", 2), ("MOST_CHARACTERS", 15)])
async def test_a_flood_in_an_outage_does_not_crowd_out_an_ending(
    database, monkeypatch, limit, most
):
    monkeypatch.setattr(limits, limit, most)
    backlog = Backlog(database)
    await backlog.store("a", note("running"), finished=False)
    backlog.closed = "It is down."
    for key in "bcde":
        await refused(backlog, key, f"from {key}")
    await refused(backlog, "a", "waiting", finished=False)
    await refused(backlog, "a", "ended")
    await backlog.catch_up()
    assert (backlog.waiting, backlog.failure) == (3, "It is down.")

    backlog.closed = None
    await backlog.catch_up()

    assert await notes(database) == ["ended", "from b", "from c"]
    assert (backlog.waiting, backlog.failure) == (0, None)


async def test_a_record_that_can_never_be_stored_does_not_hold_up_the_rest(database):
    backlog = Backlog(database)
    await refused(backlog, "a", None)
    backlog.closed = "It is down."
    await refused(backlog, "b", "kept")
    backlog.closed = None

    await backlog.catch_up()

    assert (await notes(database), backlog.waiting) == (["kept"], 0)


async def test_an_older_form_that_fails_late_is_not_tried_again(database, monkeypatch):
    backlog, slow = Backlog(database), Deferred()
    with monkeypatch.context() as patch:
        patch.setattr(database, "transaction", lambda *_: slow)
        older = ensureDeferred(refused(backlog, "a", "older"))
    newer = ensureDeferred(backlog.store("a", note("newer")))

    slow.errback(Unavailable("It did not answer."))
    await backlog.catch_up()

    await older
    await newer
    assert await notes(database) == ["newer"]
