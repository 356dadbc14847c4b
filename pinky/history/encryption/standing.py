"""What a history says of itself: whether it is encrypted, and with which key."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Any

from attrs import asdict, field, frozen

from pinky.storage.database import Database, Statement, StorageError

_READ = "SELECT state, key_id, wrapped_key, done_table, done_id FROM encryption"


class State(StrEnum):
    PLAIN = "plain"
    ENCRYPTING = "encrypting"
    ENCRYPTED = "encrypted"
    DECRYPTING = "decrypting"

    @property
    def ends_encrypted(self) -> bool:
        return self in (State.ENCRYPTING, State.ENCRYPTED)


@frozen
class Standing:
    state: State = field(converter=State)
    key_id: str
    wrapped_key: str = field(repr=False)
    done_table: str = ""
    done_id: str = ""

    def guard(self) -> Statement:
        """Fails its transaction if the history has since been encrypted or decrypted."""
        sql = "UPDATE encryption SET state = NULL WHERE state <> :state OR key_id <> :key_id"
        return sql, {"state": self.state.value, "key_id": self.key_id}

    def become(self, other: "Standing") -> Statement:
        """Fails its transaction if another gateway has moved on from here."""
        same = " AND ".join(f"{name} = :old_{name}" for name in asdict(self))
        sql = f"""UPDATE encryption
                  SET state = CASE WHEN {same} THEN :state END, key_id = :key_id,
                      wrapped_key = :wrapped_key, done_table = :done_table, done_id = :done_id"""
        old = {f"old_{name}": str(value) for name, value in asdict(self).items()}
        return sql, {**old, **{name: str(value) for name, value in asdict(other).items()}}


async def read_standing(database: Database) -> Standing:
    return _standing([tuple(row.values()) for row in await database.query(_READ)])


def peek_at_standing(where: Path | str) -> Standing | None:
    """Blocks, and so works before the reactor does. None if the database does not say."""
    if isinstance(where, Path):
        try:
            with closing(sqlite3.connect(where)) as connection:
                return _standing(connection.execute(_READ).fetchall())
        except sqlite3.Error:
            return None
    from pinky.storage.postgres.server import Server

    try:
        with Server(where).connect() as link, link.cursor() as cursor:
            cursor.execute(_READ)
            rows = cursor.fetchall()
    except StorageError:
        return None
    return _standing(rows)


def _standing(rows: Sequence[Sequence[Any]]) -> Standing:
    if len(rows) != 1 or rows[0][0] not in list(State):
        raise StorageError(
            "The history is damaged: it does not say whether it is encrypted. Restore a backup."
        )
    return Standing(*rows[0])
