"""Columns whose content comes from the gateway."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, Protocol, TypeVar, Unpack

from pinky.client.person.desk import State
from pinky_console.kit.actions import run
from pinky_console.kit.label import Spinner
from pinky_console.kit.layout import Child, Column, Row
from pinky_console.kit.pieces import failure
from pinky_console.kit.view import Box

T = TypeVar("T")

_NOTHING: Any = object()


class Source(Protocol):
    def watch(self, callback: Callable[[State], object]) -> Callable[[], None]: ...


class Live(Column, Generic[T]):
    """Shows `build(select(state))`, and builds again only when what is selected changes."""

    def __init__(
        self,
        source: Source,
        select: Callable[[State], T],
        build: Callable[[T], Child],
        *,
        gap: float = 8,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(gap=gap, **box)
        selected = _NOTHING

        def update(state: State) -> None:
            nonlocal selected
            if (latest := select(state)) != selected:
                selected = latest
                children = build(latest)
                if selected is latest:  # Building may itself have changed the state.
                    self.show(children)
                    self.shown = bool(self.children)

        self.while_mounted(lambda: source.watch(update))


class Loaded(Column, Generic[T]):
    """Shows `build(await fetch())` once mounted: a spinner until then, or why it failed."""

    def __init__(
        self,
        fetch: Callable[[], Awaitable[T]],
        build: Callable[[T], Child],
        *,
        gap: float = 8,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(Row(Spinner(size=22), justify="center", padding=24), gap=gap, **box)
        self._fetch, self._build = fetch, build
        self.on_failure: Callable[[], object] = lambda: None
        self._loaded = _NOTHING
        self._asked = 0
        self.while_mounted(self.reload)

    def reload(self) -> None:
        """What is shown stays until the answer comes, and after it if it is the same."""
        self._asked += 1
        asked = self._asked

        async def load() -> None:
            value = await self._fetch()
            if asked == self._asked and self.mounted and value != self._loaded:
                self._loaded = value
                self.show(self._build(value))

        def failed(problem: str) -> None:
            if asked == self._asked and self.mounted:
                self._loaded = _NOTHING
                self.on_failure()
                self.show(failure(problem, self.reload))

        run(load, failed=failed)
