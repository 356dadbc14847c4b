"""Finds the tasks, and chooses among them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from attrs import frozen

from pinky.bench.parsing import parse_task
from pinky.bench.values import Task
from pinky.flows.saved import is_flow_file
from pinky.model.errors import PinkyError
from pinky.yamlfile import read_limited, suggest

SHIPPED = Path(__file__).parent / "tasks"


def load_tasks(folders: Sequence[Path]) -> list[Task]:
    """One file with a mistake refuses them all: a run that lacks a task is another run."""
    found: dict[str, Task] = {}
    for path in dict.fromkeys(it.resolve() for folder in folders for it in _files(folder)):
        task = parse_task(str(path), read_limited(path))
        if task.id in found:
            raise PinkyError(
                f"{path} and {found[task.id].file} both have the id {task.id}. Change one."
            )
        found[task.id] = task
    return sorted(found.values(), key=lambda task: task.id)


def _files(folder: Path) -> list[Path]:
    if folder.is_file():
        return [folder]
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if is_flow_file(path.name)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise PinkyError(f"{folder} holds no task. Name a folder with a .yaml file for each.")
    return files


@frozen(kw_only=True)
class Selection:
    """A task must fit one value of each that is given."""

    ids: Sequence[str] = ()  # With * for any text.
    tags: Sequence[str] = ()
    kinds: Sequence[str] = ()

    def among(self, tasks: Sequence[Task]) -> list[Task]:
        ids, tags = [it.id for it in tasks], sorted({tag for it in tasks for tag in it.tags})
        for wanted in self.ids:
            if not any(fnmatchcase(each, wanted.casefold()) for each in ids):
                raise PinkyError(f"No task has the id {wanted!r}. {suggest(wanted, ids)}")
        for wanted in self.tags:
            if wanted.casefold() not in tags:
                advice = suggest(wanted, tags) if tags else "None has any."
                raise PinkyError(f"No task has the tag {wanted!r}. {advice}")
        return [task for task in tasks if self._fits(task)]

    def _fits(self, task: Task) -> bool:
        return (
            (not self.ids or any(fnmatchcase(task.id, it.casefold()) for it in self.ids))
            and (not self.tags or any(it.casefold() in task.tags for it in self.tags))
            and (not self.kinds or task.kind in self.kinds)
        )


def runnable(tasks: Sequence[Task], platform: str, *, real: bool) -> list[Task]:
    fitting = [task for task in tasks if task.real == real and platform in task.platforms]
    if not fitting:
        raise PinkyError(
            f"None of these tasks is for a {'real' if real else 'simulated'} {platform} phone. "
            "`pinky bench list` shows what each is for: choose with --platform or --phone."
        )
    return fitting
