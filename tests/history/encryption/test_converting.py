"""Turning encryption on and off, and the keys and settings that are refused."""

import keyring.core
import pytest
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import Clock

from pinky.history.encryption import converting, gatekeeper
from pinky.history.encryption.files import MAGIC
from pinky.history.encryption.key import PREFIX
from pinky.history.opening import open_database
from pinky.history.search.indexing import Indexer
from pinky.history.store import SqlHistory
from pinky.home import Home
from pinky.model.errors import PinkyError, Status
from pinky.model.history import Moment, Outcome, StepRecord, TaskRecord
from pinky.service.encrypting import Encryption
from pinky.settings import Settings
from pinky.storage.database import StorageError, Unavailable
from pinky.threads import Threads
from tests.history.planting import released_history
from tests.identity.test_vault import Desktop
from tests.support.loop import reactor, wait

DISK = Threads(reactor, "The disk", 1)
WEBP = b"RIFF....WEBP of a zebra"
on_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


class Machine:
    """What a gateway has of the history."""

    def __init__(self, folder, url, name, **settings):
        self.database = open_database(reactor, url or folder / "history.sqlite")
        self.name, self.media = name, folder / "media"
        self.encryption = Encryption(
            reactor, Home(folder), Settings(history_url=url, **settings), self.database
        )

    def start(self):
        sealing = self.encryption.gatekeeper(self.name)
        return SqlHistory(self.database, self.name, self.media, DISK, sealing)

    async def convert(self, how, progress=lambda share: None):
        return await getattr(self.encryption, how)(self.name, progress)


@pytest.fixture
def machine(tmp_path, history_url, key_file):
    made = []

    def machine(encrypt=True, key_file=key_file, name="one"):
        settings = {"encrypt_history": encrypt, "secrets_key_file": key_file}
        made.append(Machine(tmp_path, history_url, name, **settings))
        return made[-1]

    yield machine
    for each in made:
        wait(each.database.close())


def task(number, **changes):
    names = dict.fromkeys(("agent_id", "agent", "device", "device_name"), "a")
    fields = {"task": "A zebra", "started_at": 1.0, "outcome": Outcome.DONE, **names, **changes}
    return TaskRecord(id=f"task_{number}", **fields)


async def fill(history, tasks=2):
    for number in range(tasks):
        step = StepRecord(
            id=f"step_{number}",
            task_id=f"task_{number}",
            number=1,
            tool="tap",
            **dict.fromkeys(("intent", "description", "standing"), "zebra"),
            arguments='{"text": "zebra"}',
            judgements=(),
            status=Status.SETTLED,
            result=f"{PREFIX}zebra\0\ud800",
            started_at=1.0,
            ended_at=2.0,
        )
        await history.save_task(task(number))
        await history.save_step(step, ())
        await history.save_screenshot(step, Moment.AFTER, WEBP)
    return await everything(history)


async def everything(history):
    exports = [await history.export(each["id"]) for each in await history.tasks(100)]
    steps = [step["id"] for each in exports for step in each["steps"]]
    pictures = [await history.screenshot(step, Moment.AFTER) for step in steps]
    return sorted(exports, key=lambda each: each["id"]), pictures


async def index(history):
    return await Indexer(reactor, history.database, history.sealing, DISK, "one").index_some()


def holding(files, text=b"zebra"):
    spelled = b"_".join(bytes([letter]) for letter in text)  # As the search index has a word.
    return sorted(path.name for path, data in files().items() if text in data or spelled in data)


async def test_the_setting_encrypts_what_is_there_and_a_command_goes_back(machine, files, tmp_path):
    before = await fill(plain := machine(encrypt=False).start())
    assert await index(plain)
    (tmp_path / "media/task_0/.left-by-a-crash").write_bytes(WEBP)
    if (tmp_path / "history.sqlite").exists():
        (tmp_path / "history.sqlite.v5").write_text("zebra")
    assert holding(files)

    one = machine()
    assert await everything(one.start()) == before
    assert holding(files) == []
    remains = " ".join(f"{it.what} {it.fix}" for it in one.encryption.converter.remnants)
    assert ("write-ahead log holds the plain text" in remains) == (
        one.database.engine == "postgres"
    )
    assert "wipe" not in remains.lower()

    await machine().convert("decrypt")
    assert await everything(plain := machine(encrypt=False, key_file=None).start()) == before
    assert await index(plain)
    assert holding(files, MAGIC) == []
    assert (tmp_path / "media/task_0/0001-after.webp").read_bytes() == WEBP


@pytest.mark.parametrize(("engine", "how"), [("postgres", "encrypt"), ("sqlite", "decrypt")])
async def test_a_conversion_that_is_cut_off_again_and_again_loses_nothing(
    machine, how, monkeypatch
):
    monkeypatch.setattr(converting, "_ROWS_AT_ONCE", 1)
    encrypted = how == "decrypt"
    before, reached, one = await fill(machine(encrypt=encrypted).start()), [0], machine()

    def cut(share):
        if share > reached[-1]:
            reached.append(share)
            raise InterruptedError

    while reached[-1] < 1:
        with pytest.raises(InterruptedError):
            await one.convert(how, cut)
        if len(reached) == 3:
            with pytest.raises(StorageError, match=r"partly decrypted|encrypt_history is off"):
                machine(encrypt=False).start()

    assert len(reached) == 1 + 6 + 2 + 1  # The start, each row, each folder, the end.
    assert await everything(machine(encrypt=not encrypted).start()) == before


@on_sqlite
async def test_whoever_waits_for_a_long_conversion_is_told_how_far_it_is(machine, monkeypatch):
    before, one = await fill(machine(encrypt=False).start()), machine()
    clock, scrubbing, scrubbed = Clock(), Deferred(), Deferred()

    async def slowly(database):
        scrubbing.callback(None)
        await scrubbed

    clock.advance(reactor.seconds())
    clock.callWhenRunning = reactor.callWhenRunning
    monkeypatch.setattr(converting, "empty_index", slowly)
    history = one.start()
    monkeypatch.setattr(history.sealing, "_reactor", clock)
    saving = Deferred.fromCoroutine(history.save_task(task(9)))
    await scrubbing
    clock.advance(gatekeeper.DEADLINE)

    with pytest.raises(Unavailable, match="being encrypted, and 99% is done"):
        await saving
    scrubbed.callback(None)
    assert await everything(history) == before


async def test_a_wrong_key_or_setting_is_refused_and_changes_nothing(machine, tmp_path):
    first = machine()
    await fill(first.start())
    await first.start().save_task(task(9, outcome=Outcome.RUNNING))
    (other := tmp_path / "other").write_text("another key file, which is long enough")
    rows = await first.database.query("SELECT * FROM tasks, encryption")

    for settings, why in (
        ({"key_file": other}, "does not open the encrypted history"),
        ({"key_file": tmp_path / "gone"}, "cannot be read"),
        ({"key_file": None}, "no secure keyring, and no key file"),
        ({"encrypt": False}, "encrypted, but encrypt_history is off"),
    ):
        with pytest.raises(PinkyError, match=why):
            machine(**settings).start()

    assert await first.database.query("SELECT * FROM tasks, encryption") == rows
    await first.database.execute("DELETE FROM encryption")
    with pytest.raises(StorageError, match="does not say whether it is encrypted"):
        machine(encrypt=False).start()


@pytest.mark.parametrize("engine", ["postgres"])
async def test_a_database_that_comes_later_is_checked_then(machine, postgres, tmp_path):
    before = await fill(machine().start())
    (other := tmp_path / "other").write_text("another key file, which is long enough")
    postgres.stop()
    right, wrong, plain = (
        machine(**each).start() for each in ({}, {"key_file": other}, {"encrypt": False})
    )
    with pytest.raises(Unavailable):
        await right.recover()
    postgres.start()

    for history, why in ((wrong, "does not open"), (plain, "encrypt_history is off")):
        with pytest.raises(StorageError, match=why):
            await history.save_task(task(9))
        with pytest.raises(StorageError):
            history.media.write("task_9/a.webp", WEBP)
    assert await everything(right) == before


async def test_a_gateway_that_still_runs_writes_nothing_once_another_converts(machine, files):
    writer, reader = (machine(encrypt=False, name="two").start() for _ in range(2))
    await fill(writer)
    await reader.tasks(1)
    await writer.save_task(task(5, outcome=Outcome.RUNNING, started_at=reactor.seconds()))
    with pytest.raises(StorageError, match="Another gateway has a task running"):
        await machine().start().tasks(1)
    await writer.save_task(task(5))

    sealed = machine().start()
    await sealed.tasks(1)
    for attempt in (writer.save_task(task(6)), reader.tasks(1)):
        with pytest.raises(StorageError, match="encrypt_history is off"):
            await attempt
    assert holding(files) == []

    await machine().convert("decrypt")
    with pytest.raises(StorageError, match="decrypted while this gateway ran"):
        await sealed.save_task(task(7))
    assert len(await writer.tasks(9)) == 3


@pytest.mark.parametrize("engine", ["postgres"])
async def test_gateways_that_start_together_end_with_one_key(machine, monkeypatch):
    monkeypatch.setattr(converting, "_ROWS_AT_ONCE", 1)
    before = await fill(machine(encrypt=False).start(), tasks=5)
    both = [machine(name=name).start() for name in ("one", "two")]

    seen = await gatherResults([Deferred.fromCoroutine(everything(each)) for each in both])

    assert seen == [before, before]


@on_sqlite
async def test_a_recovery_copy_moves_the_key_from_a_keyring_to_a_key_file(
    machine, monkeypatch, files
):
    with monkeypatch.context() as patch:
        patch.setattr(keyring.core, "_keyring_backend", desktop := Desktop())
        before = await fill(machine(key_file=None).start())
        assert await everything(machine().start()) == before  # A key file was set since.
        copy = await machine(key_file=None).encryption.export_key()
    (secret,) = desktop.kept.values()
    with pytest.raises(PinkyError, match="pinky history key import"):
        await machine().start().recover()

    slip = copy[:25] + ("1" if copy[25] == "0" else "0") + copy[26:]
    for bad, why in ((slip, "damaged"), (copy[:-9], "damaged"), ("Hello", "not a file that")):
        with pytest.raises(PinkyError, match=why):
            await machine().encryption.import_key(bad.encode())
    await machine().encryption.import_key(f"\r\n{copy.upper()}\r\n".encode("utf-16"))

    assert await everything(machine().start()) == before
    assert holding(files, secret.encode()) == holding(files, bytes.fromhex(secret)) == []
    await machine().convert("decrypt")
    await machine().convert("encrypt")
    with pytest.raises(PinkyError, match="it gets a new one"):
        await machine().encryption.import_key(copy.encode())


@on_sqlite
async def test_damage_and_media_out_of_reach_do_not_block_the_way_back(machine, tmp_path):
    one = machine()
    await fill(one.start())
    await one.database.execute("UPDATE tasks SET task = :it WHERE id = 'task_0'", it=f"{PREFIX}A")
    (spoilt := tmp_path / "media/task_0/0001-after.webp").write_bytes(spoilt.read_bytes()[:-1])
    (tmp_path / "media/task_1").rename(tmp_path / "unmounted")

    (remnant,) = await one.convert("decrypt")
    assert (one.encryption.converter.damaged, "1 of the tasks" in remnant.what) == (2, True)
    (tmp_path / "unmounted").rename(tmp_path / "media/task_1")
    await one.convert("decrypt")

    assert await machine(encrypt=False).start().screenshot("step_1", Moment.AFTER) == WEBP


@pytest.mark.parametrize("engine", ["postgres"])
async def test_plain_copies_from_before_a_move_are_named(history_url, key_file, tmp_path):
    released_history(tmp_path / "history.sqlite")
    settings = {"secrets_key_file": key_file, "media_folder": tmp_path / "team"}
    one = Machine(tmp_path, history_url, "one", encrypt_history=True, **settings)

    remains = " ".join(it.what for it in await one.convert("encrypt"))
    check = await one.encryption.examine(one.start().sealing)

    for copy in ("history.sqlite holds an earlier history", "media holds earlier media"):
        assert (copy in remains, copy in check.fix, check.health) == (True, True, "limited")
    await one.database.close()
