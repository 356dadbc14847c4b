"""A run, and the folder in which it is stored as it goes."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cattrs
from attrs import Factory, asdict, define
from filelock import FileLock, Timeout

from pinky.bench.values import Kind, Outcome, Result, Task
from pinky.home import write_private
from pinky.model.errors import PinkyError

VERSION = 1
FILE = "run.json"
FIGURES = ("calls", "characters", "images", "seconds")


@define(kw_only=True)
class Row:
    id: str
    revision: str
    kind: Kind
    instruction: str
    result: Result | None = None

    @classmethod
    def of(cls, task: Task) -> "Row":
        return cls(id=task.id, revision=task.revision, kind=task.kind, instruction=task.instruction)

    @property
    def counts(self) -> bool:
        return self.result is not None and self.result.outcome.counts


@define(kw_only=True)
class Run:
    name: str
    pinky: str  # Its version.
    started_at: float
    builtin: str = ""  # Else the agent is the command.
    command: list[str] = Factory(list)
    fingerprints: dict[str, str] = Factory(dict)
    platform: str
    phone: str = ""  # The id of the user's own. Blank for simulated ones.
    folders: list[str] = Factory(list)  # Those of private tasks.
    private_only: bool = False
    tasks: list[Row]

    @property
    def results(self) -> list[Result]:
        return [row.result for row in self.tasks if row.result]

    def as_json(self) -> dict[str, Any]:
        counts = {str(it): sum(each.outcome is it for each in self.results) for it in Outcome}
        left = len(self.tasks) - len(self.results)
        summary = {**counts, "not_run": left, **totals(self.results)}
        return {"version": VERSION, **asdict(self), "summary": summary}

    def save(self, folder: Path) -> None:
        write_private(folder / FILE, json.dumps(self.as_json(), indent=2).encode())

    def tasks_to_go_on_with(self, tasks: Sequence[Task]) -> list[Task]:
        """Refuses if any of its tasks is no longer what it was."""
        now = {task.id: task for task in tasks}
        for row in self.tasks:
            if row.id not in now or now[row.id].revision != row.revision:
                what = "has changed" if row.id in now else "is gone"
                raise PinkyError(
                    f"The task {row.id} {what} since this run began. "
                    "Put it back as it was, or start a new run."
                )
        return [now[row.id] for row in self.tasks if not row.counts]


def totals(results: Sequence[Result]) -> dict[str, Any]:
    """Over those that say something of the agent."""
    valid = [each for each in results if each.outcome.counts]
    sums = {name: round(sum(getattr(each, name) for each in valid), 2) for name in FIGURES}
    return {**sums, "approvals": sum(len(each.approvals) for each in valid)}


def load_run(folder: Path) -> Run:
    path = folder if folder.is_file() else folder / FILE
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise PinkyError(f"{path} was written by a newer Pinky. Upgrade this one.")
        return cattrs.structure(stored, Run)
    except FileNotFoundError:
        raise PinkyError(f"{folder} holds no run. Name a folder from `pinky bench run`.") from None
    except (ValueError, LookupError, TypeError, RecursionError, cattrs.BaseValidationError):
        raise PinkyError(f"{path} is damaged, or is not from `pinky bench run`.") from None


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock", blocking=False, mode=0o600).acquire()
    except Timeout:
        raise PinkyError(f"The run in {folder} is still under way.") from None
    with lock:
        yield
