"""Where the shell mounts Activity."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pinky_console.activity.asked import Asked
from pinky_console.activity.listing import Listing
from pinky_console.activity.task import TaskView
from pinky_console.console import Console
from pinky_console.kit import View


def screen(
    console: Console,
    task: str | None = None,
    step: int | None = None,
    asked: Asked | None = None,
    pages: Sequence[Any] = (),
) -> View:
    """The list, or one task by its id. The last two are the place in the list, to come back to."""
    if task is None:
        return Listing(console, asked or Asked(), pages)
    return TaskView(console, task, partial(console.go, "activity", asked=asked, pages=pages), step)
