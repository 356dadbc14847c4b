"""Times a long history: python -m tests.benchmarks.history [STEPS] [sqlite] [postgres]

docs/performance.md has the method and the figures.
"""

import json
import sqlite3
import sys
import time
import tracemalloc
from contextlib import ExitStack, closing
from functools import partial
from operator import itemgetter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.loop import reactor, stop, wait  # isort: skip

from twisted.internet.defer import Deferred

from pinky.history.encryption.key import Key
from pinky.history.encryption.sealing import Sealing
from pinky.history.opening import open_database
from pinky.history.reports.exporting import Exports
from pinky.history.search.index import DAY_SECONDS
from pinky.history.search.indexing import Indexer
from pinky.history.search.queries import Query, phrases_of
from pinky.history.search.searching import Search
from pinky.history.store import SqlHistory
from pinky.model.exports import ExportFormat
from pinky.model.history import Moment
from pinky.threads import Threads
from tests.benchmarks.filling import DAYS, GATEWAY, PHONES, START, STEPS_A_TASK, Author, repeat
from tests.reports import stored
from tests.support.postgres import PostgresServer

COPIES, RUNS, TASKS_A_PAGE, HITS_A_PAGE = 90, 5, 100, 20
SEALED_TASKS = 200
EARLY = START + DAYS * DAY_SECONDS / 10
THREADS = Threads(reactor, "The benchmark", 2)

# The words, the filters, and how many hits there are on the page.
SEARCHES = {
    "A rare word": ("quinoa", {}, 1),
    "A very common word": ("cart", {}, HITS_A_PAGE),
    "Two common words, once together": ("cart inbox", {}, 1),
    "A phrase": ('"place order"', {}, HITS_A_PAGE),
    "Its words the other way round": ('"order place"', {}, 0),
    "One Chinese character": ("面", {}, HITS_A_PAGE),
    "Two common Chinese words": ("拉面 订单", {}, HITS_A_PAGE),
    "Rare Japanese": ("うどん", {}, 1),
    "A prefix": ("de", {}, HITS_A_PAGE),
    "An amount": ("12.50", {}, HITS_A_PAGE),
    "No hit": ("xylophone", {}, 0),
    "A common word, two filters": ("cart", {"phones": PHONES[:3], "asked": True}, HITS_A_PAGE),
    "A common word, a rare phone": ("cart", {"phones": ["RARE"]}, 1),
    "No words, a rare agent": ("", {"agent": "helper"}, 1),
    "No words, who decided": ("", {"decided_by": "Ben"}, HITS_A_PAGE),
    "A deep page": ("cart", {"after": f"{EARLY}/0/"}, HITS_A_PAGE),
}


def history_at(where, folder, key=None):
    return SqlHistory(open_database(reactor, where), GATEWAY, folder, THREADS, Sealing(key))


async def write(history, tasks, days):
    author = Author()
    for number in range(tasks):
        await history.database.transaction(
            *author.task(START + number * days * DAY_SECONDS / tasks)
        )


async def index(history):
    indexer = Indexer(reactor, history.database, history.sealing, THREADS, GATEWAY)
    while await indexer.index_some():
        pass


async def plant(history):
    """The oldest task, which a search has to go all the way back for."""
    await history.save_task(stored.task(device="RARE", started_at=START - 1, ended_at=START))
    await history.save_step(stored.step(1, result="Quinoa, cart, inbox, きつねうどん"), [])
    await index(history)


async def search(history, words, after="", **filters):
    """As a client does: until the page is full, or the history ends."""
    searcher, hits = Search(reactor, history.database, history.sealing, THREADS), []
    query = Query(phrases=phrases_of(words), **filters)
    while after is not None and len(hits) < HITS_A_PAGE:
        page = await searcher.page(query, HITS_A_PAGE - len(hits), after)
        hits, after = hits + page["hits"], page["next"]
    return hits


async def milliseconds(work, expected=None):
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        json.dumps(answer := await work())
        times.append(1000 * (time.perf_counter() - began))
    assert expected is None or len(answer) == expected, (work, len(answer))
    return median(times)


async def measure(history):
    (deep,) = await history.tasks(1, before=EARLY)
    pages = {"Tasks": history.tasks, "Happenings": history.happenings}
    for name, read in pages.items():
        page = partial(read, TASKS_A_PAGE)
        yield name, await milliseconds(page, TASKS_A_PAGE)
        yield f"{name}, a deep page", await milliseconds(partial(page, before=EARLY))
        yield f"{name}, a rare phone", await milliseconds(partial(page, device="RARE"))
        yield f"{name}, a person with that phone", await milliseconds(partial(page, ["RARE"]))
        yield f"{name}, a person with 6 phones", await milliseconds(partial(page, PHONES[:6]))
    yield "Opening a task", await milliseconds(partial(history.export, deep["id"], None, 100))
    for name, (words, filters, hits) in SEARCHES.items():
        work = partial(search, history, words, **filters)
        yield f"Search: {name}", await milliseconds(work, hits)
    for name in ("recover", "outcomes", "size"):
        yield f"{name}()", await milliseconds(getattr(history, name))


async def fill(history, connect, steps):
    """Return how many steps a second were indexed, and the copying, which goes on meanwhile."""
    tasks, days = max(1, round(steps / STEPS_A_TASK / COPIES)), DAYS // COPIES
    await write(history, tasks, days)
    began = time.perf_counter()
    await index(history)
    rate = tasks * STEPS_A_TASK / (time.perf_counter() - began)

    def copy():
        with connect() as connection:
            repeat(connection, history.database.engine, COPIES - 1, days)

    return rate, Deferred.fromCoroutine(Threads(reactor, "The copying", 1).run(copy, 3600))


async def scan_rate(history):
    await write(history, SEALED_TASKS, 1)
    spent = await milliseconds(partial(search, history, "xylophone"), 0)
    await history.database.close()
    return SEALED_TASKS * STEPS_A_TASK / spent * 1000


def places(engine, folder, stack):
    """For a plain history and an encrypted one, and a way to the first that blocks."""
    if engine == "sqlite":
        path = folder / "history.sqlite"
        return path, folder / "sealed.sqlite", lambda: closing(sqlite3.connect(path))
    quick = ("wal_level=minimal", "max_wal_senders=0", "full_page_writes=off", "max_wal_size=4GB")
    server = PostgresServer("shared_buffers=128MB", *quick)
    stack.callback(server.remove)
    plain, sealed = (stack.enter_context(server.database()) for _ in range(2))
    return plain, sealed, partial(server.connect, plain)


async def on_engines(engines, steps, folder):
    with ExitStack() as stack:
        filled, columns = {}, {}
        for engine in engines:
            plain, sealed, connect = places(engine, folder, stack)
            history = history_at(plain, folder)
            filled[engine] = history, sealed, *await fill(history, connect, steps)
        for *_, copying in filled.values():
            await copying
        for engine, (history, sealed, rate, _) in filled.items():
            await plant(history)
            columns[engine] = {name: figure async for name, figure in measure(history)} | {
                "Bytes a step": await history.database.size() / steps,
                "Steps indexed a second": rate,
                "Encrypted steps searched a second": await scan_rate(
                    history_at(sealed, folder, Key(bytes(32)))
                ),
            }
            await history.database.close()
    return columns


async def exported(exports, format):
    """Its size, and Python's peak of memory while it was made."""
    tracemalloc.start()
    export = await exports.open(stored.TASK, format)
    size = 0
    async for piece in export.pieces:
        size += len(piece)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size, peak


async def print_exports(folder):
    history, done = history_at(folder / "exported.sqlite", folder), 0
    exports = Exports(reactor, history)
    await history.save_task(stored.task())
    for steps in (300, 3000):
        for number in range(done + 1, steps + 1):
            step = stored.step(number, result=f'[1] text "Line {number}"\n' * 50)
            await history.save_step(step, [])
            await history.save_screenshot(step, Moment.AFTER, stored.picture("red"))
        done = steps
        for format in (ExportFormat.JSON, ExportFormat.HTML):
            # The least of three leaves out imports, and Python's own tables as they grow.
            size, peak = min([await exported(exports, format) for _ in range(3)], key=itemgetter(1))
            print(
                f"{format} of {steps:,} steps: {size // 1000:,} kB, in {peak // 1000:,} kB at most"
            )
    await history.database.close()


def main(steps="1000000", *engines):
    with TemporaryDirectory() as folder:
        columns = wait(on_engines(engines or ("postgres", "sqlite"), int(steps), Path(folder)))
        print(f"{int(steps):,} steps. Milliseconds, the median of {RUNS}, unless a row says so.")
        print(" " * 44, *(f"{engine:>10}" for engine in columns))
        for name in next(iter(columns.values())):
            print(f"{name:44}", *(f"{figures[name]:10.1f}" for figures in columns.values()))
        wait(print_exports(Path(folder)))
    stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
