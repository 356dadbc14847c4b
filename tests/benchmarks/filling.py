"""Half a year of a team's history, for tests/benchmarks/history.py."""

import json
import random
from contextlib import contextmanager
from itertools import accumulate

from pinky.history.search.index import DAY_SECONDS
from pinky.storage.database import insert

START, DAYS, STEPS_A_TASK = 19_000 * DAY_SECONDS, 180, 20
PHONES = [f"PHONE{number}" for number in range(12)]
GATEWAY = "gateway_1"

_SYLLABLES = [a + b for a in "bdfghklmnprstvz" for b in ("a", "e", "i", "o", "u", "an", "er")]
_ENDINGS = {"done": 85, "failed": 8, "stopped": 4, "idle": 3}
# Every step has one of these. So "cart" and "inbox" are each in a third, and never in the same.
_APPS = (
    ("Dinely", ("Cart", "Place order", "Order history", "Delivery address")),
    ("Mailer", ("Inbox", "Compose message", "Search mail", "Archive")),
    ("外卖", ("购物车", "提交订单", "牛肉拉面", "ラーメンを注文")),
)


class Author:
    """Words are as frequent as in a language: the nth is 1/n as common as the first."""

    def __init__(self):
        self._dice = dice = random.Random(1)
        self._words = [
            "".join(dice.choices(_SYLLABLES, k=dice.randint(2, 4))) for _ in range(50_000)
        ]
        self._han = [
            "".join(chr(0x4E00 + dice.randrange(3000)) for _ in range(2)) for _ in range(50_000)
        ]
        self._weights = list(accumulate(1 / rank for rank in range(1, 50_001)))

    def task(self, began):
        """The statements that store one."""
        dice = self._dice
        app, controls = dice.choice(_APPS)
        id, phone, agent = self._id("task"), dice.choice(PHONES), dice.randrange(6)
        own = {"gateway": dice.choice((GATEWAY, "gateway_2"))}
        on = {"device": phone, "device_name": phone.title()}
        task = {"id": id, "task": self._text(app, 5), "summary": self._text(app, 10)}
        task |= {"agent_id": f"agent_{agent}", "agent": f"Agent {agent}"}
        task |= {"outcome": dice.choices(list(_ENDINGS), _ENDINGS.values())[0]}
        yield insert("tasks", task | own | on | {"started_at": began, "ended_at": began + 90})
        deed = {"id": self._id("deed"), "at": began, "kind": "took_over", "who": "Ana (laptop)"}
        yield insert("happenings", deed | own | on | {"detail": ""})
        for number in range(1, STEPS_A_TASK + 1):
            at = began + 4 * number
            step = {"id": self._id("step"), "task_id": id, "number": number, "status": "settled"}
            step |= {"started_at": at, "ended_at": at + 1, "standing": "", "judgements": "[]"}
            yield insert("steps", step | own | self._said(app, controls))
            for kind in ("before", "after"):
                shot = {"id": f"{step['id']}-{kind}", "task_id": id, "step_id": step["id"]}
                shot |= {"kind": kind, "path": f"{id}/{number:04}-{kind}.webp", "size": 30_000}
                yield insert("media", shot | own | {"sha256": dice.randbytes(32).hex()})
            if dice.random() < 0.04:
                asked = {"id": self._id("ap"), "step_id": step["id"], "binding": "", "note": ""}
                asked |= {"rule": "payment", "amount": self._price(), "state": "spent"}
                asked |= {"lift": "once", "opened_at": at, "decided_at": at + 1}
                by = dice.choice(("Ana (laptop)", "Ben (phone)"))
                yield insert("approvals", asked | own | {"decided_by": by})

    def _said(self, app, controls):
        dice = self._dice
        labels = [controls[0], *dice.sample(controls[1:], 2), f"#{dice.randrange(10**8)}"]
        labels += [self._text(app, dice.randint(1, 4)) for _ in range(dice.randint(1, 14))]
        labels[-1] += f" · {self._price()}"
        lines = [
            f'+ [{dice.randrange(1, 200)}] button "{label}" @450,{dice.randrange(2000)}'
            for label in labels
        ]
        typed = {"text": self._text(app, 3)} if dice.random() < 0.1 else {}
        return {
            "tool": "phone_type" if typed else "phone_tap",
            "arguments": json.dumps({"ref": dice.randrange(200), **typed}, ensure_ascii=False),
            "intent": self._text(app, 4),
            "description": f'Tap "{dice.choice(labels)}"',
            "result": "\n".join([f"app: {app}", *lines]),
        }

    def _text(self, app, length):
        words, space = (self._words, " ") if app.isascii() else (self._han, "")
        return space.join(self._dice.choices(words, cum_weights=self._weights, k=length))

    def _price(self):
        return f"${self._dice.randrange(1, 60)}.{self._dice.randrange(10)}0"

    def _id(self, kind):
        return f"{kind}_{self._dice.randbytes(6).hex()}"


def repeat(connection, engine, times, days):
    """Copy every row, with its terms, so many times and each time so many days later."""
    cursor = connection.cursor()
    with _in_bulk(cursor, engine):
        for table in ("tasks", "happenings", "steps", "approvals", "media", "search_entries"):
            cursor.execute(f"CREATE TEMPORARY TABLE sample AS SELECT * FROM {table}")
            cursor.execute("SELECT * FROM sample LIMIT 0")
            columns = [each[0] for each in cursor.description]
            columns = [each for each in columns if (table, each) != ("search_entries", "id")]
            for copy in range(1, times + 1):
                values = ", ".join(_moved(each, copy, copy * days) for each in columns)
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM sample"
                )
            cursor.execute("DROP TABLE sample")


def _moved(column, copy, days):
    if column in ("id", "task_id", "step_id"):
        return f"{column} || '{copy:02x}'"
    if column == "at" or column.endswith("_at"):
        return f"{column} + {days * DAY_SECONDS}"
    return f"day + {days}" if column == "day" else column


@contextmanager
def _in_bulk(cursor, engine):
    """Without triggers and checks, and with the ordinary indexes made at the end."""
    if engine == "sqlite":
        cursor.execute("PRAGMA foreign_keys = OFF")
        cursor.execute("PRAGMA cache_size = -1000000")
        cursor.execute("PRAGMA synchronous = OFF")
        aside = """SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL
                   AND type IN ('index', 'trigger') AND name <> 'search_entry_added'"""
    else:
        cursor.execute("SET session_replication_role = replica; SET maintenance_work_mem = '32MB'")
        aside = """SELECT 'index', indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'
                   AND indexname NOT IN (SELECT conname FROM pg_constraint)"""
    cursor.execute(aside)
    parts = cursor.fetchall()
    for kind, name, _ in parts:
        cursor.execute(f"DROP {kind} {name}")
    yield
    for *_, sql in parts:
        cursor.execute(sql)
    if engine == "sqlite":
        cursor.connection.commit()
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    else:
        cursor.execute("ALTER INDEX search_index ALTER COLUMN 1 SET STATISTICS 0")
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have.
