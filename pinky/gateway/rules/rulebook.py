"""The rules in force, kept in step with their two files."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from attrs import define, frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall, deferLater
from twisted.logger import Logger

from pinky.gateway.boundaries.stores import Files, GatewayMemory
from pinky.gateway.signals import Events, report
from pinky.locks import Lock
from pinky.model.errors import PinkyError
from pinky.model.events import Notice, StatusChanged
from pinky.policy.catalog import Catalog, dump_catalog, parse_catalog
from pinky.policy.guard import Guard
from pinky.policy.loosening import loosened_apps, loosened_rules
from pinky.policy.rules import Policy
from pinky.policy.rules_file import SHIPPED, dump_policy, parse_policy

T = TypeVar("T")

_log = Logger()
_POLL_SECONDS = 2
_STILL_SECONDS = 0.4  # An editor's save that is half done must not be taken for rules.
_MOST_NAMED = 8


@frozen
class _Format(Generic[T]):
    name: str
    shipped: T
    parse: Callable[[str, bytes], T]
    dump: Callable[[T], bytes]
    loosened: Callable[[T, T], Iterable[str]]


@define
class _File(Generic[T]):
    format: _Format[T]
    value: T
    seen: bytes | None = None  # As last read or written.
    problem: str | None = None


_RULES = _Format("rules.yaml", SHIPPED, parse_policy, dump_policy, loosened_rules)
_APPS = _Format("apps.yaml", Catalog(), parse_catalog, dump_catalog, loosened_apps)


class Rulebook:
    def __init__(
        self, clock: IReactorTime, files: Files, memory: GatewayMemory, events: Events
    ) -> None:
        self._clock = clock
        self._files = files
        self._memory = memory
        self._events = events
        self._rules = _File(_RULES, _RULES.shipped)
        self._apps = _File(_APPS, _APPS.shipped)
        self._turn = Lock()
        self._poll = LoopingCall(lambda: Deferred.fromCoroutine(self.refresh()).addErrback(report))
        self._poll.clock = clock
        self.notices: Sequence[Notice] = ()

    @property
    def guard(self) -> Guard:
        return Guard(self._rules.value, self._apps.value)

    @property
    def problems(self) -> Sequence[str]:
        return [
            f"{problem} Until it is fixed, the rules stay as they were."
            for problem in (self._rules.problem, self._apps.problem)
            if problem
        ]

    @property
    def writable(self) -> bool:
        return self._rules.problem is None

    async def open(self) -> None:
        self.notices = await self._memory.notices()
        await self._recall(self._rules)
        await self._recall(self._apps)
        await self.refresh()
        self._poll.start(_POLL_SECONDS, now=False)

    async def close(self) -> None:
        if self._poll.running:
            self._poll.stop()
        async with self._turn:
            pass

    async def refresh(self) -> None:
        async with self._turn:
            await self._look_at(self._rules)
            await self._look_at(self._apps)

    async def edit_rules(self, change: Callable[[Policy], Policy]) -> None:
        await self._edit(self._rules, change)

    async def edit_apps(self, change: Callable[[Catalog], Catalog]) -> None:
        await self._edit(self._apps, change)

    async def dismiss_notices(self, ids: Sequence[str]) -> None:
        await self._memory.dismiss_notices(ids)
        self.notices = await self._memory.notices()
        self._events.publish(StatusChanged())

    async def _recall(self, file: _File[T]) -> None:
        """Start from the last good copy, so that an edit made while stopped is weighed too."""
        if (kept := await self._memory.last_good(file.format.name)) is not None:
            file.value = await self._files.parse(file.format.parse, file.format.name, kept)
            file.seen = kept

    async def _edit(self, file: _File[T], change: Callable[[T], T]) -> None:
        """On top of any edit by hand, and never over one."""
        async with self._turn:
            current = await self._look_at(file)
            if file.problem or not current:
                problem = file.problem or f"{file.format.name} is being written."
                raise PinkyError(f"{problem} Pinky changes nothing until that file is in order.")
            changed = change(file.value)
            if changed != file.value:
                data = file.format.dump(changed)
                value = await self._files.parse(file.format.parse, file.format.name, data)
                await self._files.write(file.format.name, data)
                await self._adopt(file, data, value, None)

    async def _look_at(self, file: _File[T]) -> bool:
        """Return False while the file is still changing."""
        name = file.format.name
        try:
            data = await self._files.read(name)
            if data is not None and data == file.seen:
                return True
            if file.seen is not None:
                await deferLater(self._clock, _STILL_SECONDS)
                if data != await self._files.read(name):
                    return False
            if data is None:
                data = file.format.dump(file.format.shipped)
                await self._files.write(name, data)
        except PinkyError as error:
            self._fail(file, b"\0", error)  # Whatever is read next counts as new.
            return True
        try:
            value = await self._files.parse(file.format.parse, name, data)
        except PinkyError as error:
            self._fail(file, data, error)
            return True
        await self._adopt(
            file, data, value, self._notice(name, file.format.loosened(file.value, value))
        )
        return True

    async def _adopt(self, file: _File[T], data: bytes, value: T, notice: Notice | None) -> None:
        await self._memory.keep_good(file.format.name, data, notice)
        file.value, file.seen, file.problem = value, data, None
        if notice:
            self.notices = [*self.notices, notice]
            _log.warn("{text}", text=notice.text)
        self._events.publish(StatusChanged())

    def _fail(self, file: _File[T], seen: bytes, error: PinkyError) -> None:
        file.seen = seen
        if file.problem != str(error):
            file.problem = str(error)
            _log.warn("{problem}", problem=file.problem)
            self._events.publish(StatusChanged())

    def _notice(self, name: str, loosened: Iterable[str]) -> Notice | None:
        ways = list(loosened)
        if not ways:
            return None
        more = [f"{len(ways) - _MOST_NAMED} more"] * (len(ways) > _MOST_NAMED)
        text = f"An edit of {name} lets agents do more: {'; '.join(ways[:_MOST_NAMED] + more)}."
        return Notice(f"notice_{secrets.token_hex(5)}", self._clock.seconds(), text)
