"""The SQL of the index, which is all that differs between the engines.

In the index each term is joined to the day on which its task began. Neither engine gives its
matches by time, but this way a search reads only the days that it needs to fill a page.
"""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from pinky.history.search.queries import Query
from pinky.history.search.terms import ANY_WORDS, Term, facts_needed, words_needed
from pinky.storage.database import Database

DAY_SECONDS = 86400
_DAY = "@"  # In an expression, until SQL puts a day there.


@frozen(kw_only=True)
class Dialect:
    both: str
    either: str
    whole: str
    prefix: str
    # The entries that have `:expression`, on the days of the tasks that `{tasks}` picks.
    matching: str
    empty: Callable[[Any], None]  # Takes the engine's own connection.

    def expression(self, query: Query) -> str:
        needed = list(map(self._any, facts_needed(query)))
        if words := self.both.join(map(self._any, words_needed(query))):
            needed.append(f"(({words}){self.either}{self._term(ANY_WORDS)})")
        return self.both.join(needed)

    def _any(self, terms: list[Term]) -> str:
        return f"({self.either.join(map(self._term, terms))})"

    def _term(self, term: Term) -> str:
        return (self.prefix if term.prefix else self.whole).format(_DAY + term.text)


def _days(seconds: str) -> str:
    day = f"CAST({seconds} AS BIGINT) / {DAY_SECONDS}"
    return f"(SELECT DISTINCT {day} AS day FROM tasks WHERE {{tasks}}) AS days"


_ON_ITS_DAY = f"replace(:expression, '{_DAY}', CAST(days.day AS TEXT))"
_COLUMNS = "task_id, step_id, number, started_at"

_ALL_WAIT = """INSERT INTO search_backlog (task_id, started_at) SELECT id, started_at FROM tasks
    WHERE TRUE ON CONFLICT (task_id) DO UPDATE SET changes = search_backlog.changes + 1"""


def _empty_sqlite(connection: Any) -> None:
    """Without the trigger, which would take the terms out one by one."""
    name = "search_entry_deleted"
    (trigger,) = connection.execute("SELECT sql FROM sqlite_master WHERE name = ?", [name])
    connection.executescript(
        f"""BEGIN; DROP TRIGGER {name}; DELETE FROM search_entries; {trigger[0]};
            INSERT INTO search_index (search_index) VALUES ('delete-all'); {_ALL_WAIT}; COMMIT"""
    )


def _empty_postgres(connection: Any) -> None:
    connection.cursor().execute(f"TRUNCATE search_entries; {_ALL_WAIT}")


DIALECTS = {
    "sqlite": Dialect(
        both=" AND ",
        either=" OR ",
        whole='"{}"',
        prefix='"{}"*',
        matching=f"""SELECT {_COLUMNS} FROM {_days("started_at")}
            CROSS JOIN search_index({_ON_ITS_DAY})
            CROSS JOIN search_entries ON search_entries.id = search_index.rowid""",
        empty=_empty_sqlite,
    ),
    "postgres": Dialect(
        both=" & ",
        either=" | ",
        whole="'{}'",
        prefix="'{}':*",
        # OFFSET keeps the planner from any way to the entries but the index.
        matching=f"""SELECT {_COLUMNS} FROM {_days("floor(started_at)")}, LATERAL (
            SELECT {_COLUMNS} FROM search_entries
            WHERE search_vector(day, terms) @@ CAST({_ON_ITS_DAY} AS tsquery)
            OFFSET 0) AS entries""",
        empty=_empty_postgres,
    ),
}


async def empty_index(database: Database) -> None:
    """Searches stay correct, and a gateway without encryption fills it again."""
    await database.maintain(DIALECTS[database.engine].empty)
