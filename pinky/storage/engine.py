"""What `Database` needs of SQLite and of Postgres."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from pinky.model.errors import PinkyError
from pinky.model.keeping import Remnant

T = TypeVar("T")
Row = dict[str, Any]
Values = Mapping[str, object]
Statement = tuple[str, Values]

DEADLINE = 10.0
LONG_DEADLINE = 600.0


class StorageError(PinkyError):
    pass


class Unavailable(StorageError):
    """The same work may succeed later. A write that ends in this may have been stored."""


class Engine(Protocol):
    """`Database` cancels work that is overdue."""

    name: str
    title: str  # What errors call it.
    reads_apart: bool  # Whether a read could overtake a write.

    async def read(self, sql: str, values: Values, deadline: float) -> list[Row]: ...

    async def write(self, statements: Sequence[Statement], deadline: float) -> list[int]:
        """In the order asked. One that was cancelled lands before the next, or never."""

    async def size(self) -> int: ...

    async def maintain(self, work: Callable[[Any], T]) -> T: ...

    async def scrub(self) -> list[Remnant]: ...

    async def close(self) -> None: ...
