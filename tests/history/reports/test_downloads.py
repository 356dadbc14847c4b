import json
import stat

import pytest
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import Clock

from pinky.client.person.downloads import AlreadyThere, save_task
from pinky.model.errors import PinkyError
from pinky.model.files import MAX_PIECE_BYTES
from pinky.rpc.downloads import IDLE_SECONDS, MOST_DOWNLOADS, Downloads
from tests.history.reports.stored import START, TASK, film, history_of, save_steps, task
from tests.support.loop import as_future, wait


@pytest.fixture
def stocked(gateway):
    """With a task on a phone that is gone, whose JSON is larger than a message may be."""
    history = history_of(gateway)
    wait(history.save_task(task(device="SIM9")))
    wait(history.save_task(task(id="task_2", started_at=START + 100)))
    wait(save_steps(history, range(1, 121), result="点" * 7500))
    wait(film(history, 0, "red"))
    wait(history.database.close())
    return gateway


async def test_a_download_ends_what_makes_it_however_it_ends():
    clock, ended = Clock(), []
    downloads = Downloads(clock)

    async def pieces(name):
        try:
            yield bytes(MAX_PIECE_BYTES)
            await Deferred()
        finally:
            ended.append(name)

    names = ("cancelled", "busy", "forgotten", "closed")
    cancelled, busy, forgotten, closed = numbers = [downloads.begin(pieces(it)) for it in names]
    with pytest.raises(PinkyError, match=f"limit is {MOST_DOWNLOADS}"):
        downloads.begin(pieces("refused"))
    for number in numbers:
        assert await downloads.read(number) == (bytes(MAX_PIECE_BYTES), False)
    clock.advance(IDLE_SECONDS - 1)
    reads = [Deferred.fromCoroutine(downloads.read(each)) for each in (busy, closed)]

    downloads.end(cancelled)
    downloads.end(busy)
    clock.advance(1)
    downloads.close()

    assert (ended, clock.getDelayedCalls()) == (list(names), [])
    for read in (*reads, downloads.read(forgotten)):
        with pytest.raises(PinkyError, match="has ended"):
            await read


@pytest.mark.aio
async def test_a_client_saves_a_whole_file_or_none_and_only_of_its_own_phones(stocked, tmp_path):
    owner, file = stocked.owner, tmp_path / "saved" / "task.json"
    file.parent.mkdir()
    file.write_text("Earlier")

    def save(**options):
        return Deferred.fromCoroutine(save_task(owner.client, TASK, "json", file, **options))

    with pytest.raises(AlreadyThere):
        await as_future(save())
    begun = Deferred()
    saving = save(replace=True, progress=lambda _: begun.called or begun.callback(None))
    await as_future(begun)
    saving.cancel()
    with pytest.raises(CancelledError):
        await as_future(saving)
    assert [it.read_text() for it in file.parent.iterdir()] == ["Earlier"]

    assert await as_future(save(replace=True)) == file.stat().st_size > 4 * 1024**2
    assert len(json.loads(file.read_bytes())["steps"]) == 120
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    sam = await stocked.visitor("Sam", "watcher", ["SIM1"])
    owners = await owner.call("history.download", id=TASK, format="mp4")
    assert (owners["name"], owners["type"]) == ("pinky-task_1.mp4", "video/mp4")
    with pytest.raises(PinkyError, match="No task has the id"):
        await sam.call("history.download", id=TASK, format="mp4")
    with pytest.raises(PinkyError, match="has ended"):
        await sam.call("downloads.read", download=owners["download"])


@pytest.mark.aio
async def test_the_commands_page_print_and_save(stocked, tmp_path):
    async def history(*arguments):
        return await stocked.cli("history", *map(str, arguments))

    older = await history("list", "--before", "task_2", "--limit", 1)
    assert older.out.startswith(TASK)
    assert older.err == f"For older ones, give --before {TASK}\n"

    with pytest.raises(PinkyError, match="over 4 MiB"):
        await stocked.owner.call("history.export", id=TASK, limit=100)
    printed = (await history("export", TASK, "--json")).json
    assert [step["number"] for step in printed["steps"]] == list(range(1, 121))

    saved = await history("export", TASK, "-o", tmp_path, "--json")
    file = tmp_path / "pinky-task_1.html"
    assert saved.json == {"file": str(file), "format": "html", "size": file.stat().st_size}
    assert "not covered" in saved.err
    assert b"<video" in file.read_bytes()
    assert "--force" in (await history("export", TASK, "-o", file)).err
