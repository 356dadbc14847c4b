"""What the commands that work on the data folder itself have in common."""

import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def gateway_flags(*flags: str) -> Callable[[F], F]:
    """Options for those of the gateway's settings that its file may not show."""

    def add(command: F) -> F:
        for flag in reversed(flags):
            command = click.option(flag, help="If the gateway is started with this flag.")(command)
        return command

    return add


def given(flags: Mapping[str, str | None]) -> dict[str, str]:
    return {name: text for name, text in flags.items() if text is not None}


@contextmanager
def progress_bar(label: str, length: int, *, hidden: bool) -> Iterator[Callable[[int], None]]:
    """Off a terminal, only the label shows."""
    steps = max(1, length // 1000)
    with click.progressbar(
        length=length, label=label, file=sys.stderr, hidden=hidden, update_min_steps=steps
    ) as bar:
        yield bar.update
        bar.update(length)


@contextmanager
def tidying_on_sigterm() -> Iterator[None]:
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
