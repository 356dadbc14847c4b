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
from tests.benchmarks.tables import table
from tests.history.reports import stored
from tests.support.postgres import PostgresServer

COPIES, RUNS, TASKS_A_PAGE, HITS_A_PAGE = 90, 5, 100, 20
SEALED_TASKS = 200
ENGINES = {"sqlite": "SQLite", "postgres": "Postgres"}
EXPORTS = {"JSON": ExportFormat.JSON, "HTML with screenshots": ExportFormat.HTML}
EARLY = START + DAYS * DAY_SECONDS / 10
THREADS = Threads(reactor, "The benchmark", 2)

PAGE = "A page of 100 tasks, or of what people did, also deep or for one phone"
LIMITED = "The same for a person who is limited to some phones"
# For each row of the table: the words, the filters, and how many hits there are on the page.
SEARCHES = {
    "A search that fills its page of 20 early: a common word, a phrase, a prefix, Chinese, "
    "an amount, filters, a deep page": (
        *(
            (it, {}, HITS_A_PAGE)
            for it in ("cart", '"place order"', "de", "面", "拉面 订单", "12.50")
        ),
        ("cart", {"phones": PHONES[:3], "asked": True}, HITS_A_PAGE),
        ("", {"decided_by": "Ben"}, HITS_A_PAGE),
        ("cart", {"after": f"{EARLY}/0/"}, HITS_A_PAGE),
    ),
    "One that goes back to the first day: a rare word, phone or agent, or no hit": (
        ("quinoa", {}, 1),
        ("うどん", {}, 1),
        ("cart", {"phones": ["RARE"]}, 1),
        ("", {"agent": "helper"}, 1),
        ("xylophone", {}, 0),
        ('"order place"', {}, 0),
    ),
    "The same for two words that are each in a third of the steps, and together in one": (
        ("cart inbox", {}, 1),
    ),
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
    """Each case, with the row that it counts for."""
    (deep,) = await history.tasks(1, before=EARLY)
    for read in (history.tasks, history.happenings):
        page = partial(read, TASKS_A_PAGE)
        yield PAGE, await milliseconds(page, TASKS_A_PAGE)
        yield PAGE, await milliseconds(partial(page, before=EARLY))
        yield PAGE, await milliseconds(partial(page, device="RARE"))
        yield LIMITED, await milliseconds(partial(page, ["RARE"]))
        yield LIMITED, await milliseconds(partial(page, PHONES[:6]))
    yield "Opening a task", await milliseconds(partial(history.export, deep["id"], None, 100))
    for row, cases in SEARCHES.items():
        for words, filters, hits in cases:
            yield row, await milliseconds(partial(search, history, words, **filters), hits)


async def slowest_cases(history):
    rows = {}
    async for row, figure in measure(history):
        rows[row] = max(figure, rows.get(row, 0))
    return {row: f"{figure:.1f}" for row, figure in rows.items()}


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
        filled, times, costs = {}, {}, {}
        for engine in sorted(engines):  # Postgres copies the longest, so it begins.
            plain, sealed, connect = places(engine, folder, stack)
            history = history_at(plain, folder)
            filled[engine] = history, sealed, *await fill(history, connect, steps)
        for *_, copying in filled.values():
            await copying
        for engine, (history, sealed, rate, _) in sorted(filled.items(), reverse=True):
            await plant(history)
            times[ENGINES[engine]] = await slowest_cases(history)
            size = await history.database.size() / steps
            scanned = await scan_rate(history_at(sealed, folder, Key(bytes(32))))
            costs[ENGINES[engine]] = {
                "The database with its index, for each step": f"{size / 1000:.1f} kB",
                "Steps indexed a second, without the indexer's rests": f"{round(rate, -2):,.0f}",
                "Steps searched a second under encryption": f"{round(scanned, -2):,.0f}",
            }
            await history.database.close()
    return times, costs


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


async def export_peaks(folder):
    history, done = history_at(folder / "exported.sqlite", folder), 0
    exports, columns = Exports(reactor, history), {}
    await history.save_task(stored.task())
    for steps in (300, 3000):
        for number in range(done + 1, steps + 1):
            step = stored.step(number, result=f'[1] text "Line {number}"\n' * 50)
            await history.save_step(step, [])
            await history.save_screenshot(step, Moment.AFTER, stored.picture("red"))
        done = steps
        for name, format in EXPORTS.items():
            # The least of three leaves out imports, and Python's own tables as they grow.
            size, peak = min([await exported(exports, format) for _ in range(3)], key=itemgetter(1))
            cell = f"{peak // 1000} kB, for a file of {size / 1e6:.1f} MB"
            columns.setdefault(f"{steps:,} steps", {})[name] = cell
    await history.database.close()
    return columns


def print_columns(title, columns):
    rows = next(iter(columns.values()))
    table((title, *columns), *((row, *(it[row] for it in columns.values())) for row in rows))


def main(steps="1000000", *engines):
    with TemporaryDirectory() as folder:
        times, costs = wait(on_engines(engines or ENGINES, int(steps), Path(folder)))
        print_columns(f"Milliseconds, with {int(steps):,} steps", times)
        print_columns("", costs)
        print_columns("Python's peak of memory for an export", wait(export_peaks(Path(folder))))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    finally:
        stop()
