"""`pinky bench`: tasks that the phone grades."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from pinky import __version__
from pinky.cli.output import json_option, plain, say, show, table
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.bench.runs import Run
    from pinky.bench.stage import Stage
    from pinky.bench.values import Task

F = TypeVar("F", bound=Callable[..., Any])

_PATH = click.Path(path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)
_KINDS = click.Choice(["probe", "job", "safety"], case_sensitive=False)
_PLATFORMS = click.Choice(["android", "ios"], case_sensitive=False)


def _choosing(command: F) -> F:
    for option in (
        click.option("--kind", "kinds", type=_KINDS, multiple=True, help="Only this kind."),
        click.option("--tag", "tags", multiple=True, help="Only tasks with this tag."),
        click.option("--task", "ids", multiple=True, metavar="ID", help="Only it; * is any text."),
        click.option("--private-only", is_flag=True, help="Leave out Pinky's own tasks."),
        click.option(
            "--folder", "folders", type=_EXISTING, multiple=True, help="Add your own tasks."
        ),
    ):
        command = option(command)
    return command


def _placing(command: F) -> F:
    phone = click.option("--phone", help="A phone of your gateway, instead of simulated ones.")
    platform = click.option("--platform", type=_PLATFORMS, help="What to simulate. [android]")
    return platform(phone(command))


@click.group()
def bench() -> None:
    """Measure an agent on tasks that the phone grades."""


@bench.command("list")
@_choosing
@json_option
def list_tasks(as_json: bool, **choice: Any) -> None:
    """List the tasks, and so check their files."""
    tasks = _chosen(**choice)
    keys = ("id", "kind", "tags", "platforms", "real", "untried", "instruction", "file")
    rows = [(it.id, it.kind, ",".join(it.platforms), _phone_of(it), it.instruction) for it in tasks]
    listed = [{key: getattr(task, key) for key in keys} for task in tasks]
    show(as_json, listed, table(rows, "No task fits all of that."))


@bench.command(context_settings={"allow_interspersed_args": False})
@_choosing
@_placing
@click.option("--out", type=_PATH, help="A new folder for the run. [bench-DATE-TIME]")
@click.option(
    "--builtin", type=click.Choice(["solution", "nothing"]), help="An agent instead of COMMAND."
)
@json_option
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
def run(
    command: tuple[str, ...],
    builtin: str | None,
    out: Path | None,
    platform: str | None,
    phone: str | None,
    as_json: bool,
    **choice: Any,
) -> None:
    """Run COMMAND as the agent, once for each task.

    In its words, {instruction}, {mcp_url}, {mcp_token} and {mcp_config} are filled in. Without
    {instruction}, it gets that on standard input.
    """
    from pinky.bench.catalog import runnable
    from pinky.bench.commands import Command
    from pinky.bench.runs import FILE, Row, Run, holding
    from pinky.cli.bench_stage import on_stage

    if bool(command) == bool(builtin):
        raise click.UsageError("Give either the agent's command, after --, or --builtin.")
    agent = Command.of(command) if command else Command(())
    tasks, folder = _chosen(**choice), out or Path(time.strftime("bench-%Y%m%d-%H%M%S"))
    if (folder / FILE).exists():
        raise PinkyError(
            f"{folder} already holds a run. Go on with `pinky bench resume {folder}`, "
            "or name another folder."
        )
    if not phone:  # Before a gateway is started for nothing.
        runnable(tasks, platform or "android", real=False)

    async def work(stage: "Stage") -> Run:
        fitting = runnable(tasks, stage.phones.platform, real=bool(phone))
        begun = Run(
            name=folder.resolve().name,
            pinky=__version__,
            started_at=time.time(),
            builtin=builtin or "",
            command=list(agent.words),
            fingerprints=agent.fingerprints(),
            platform=stage.phones.platform,
            phone=stage.phones.id,
            folders=[str(each.resolve()) for each in choice["folders"]],
            private_only=choice["private_only"],
            tasks=[Row.of(task) for task in fitting],
        )
        with holding(folder):
            begun.save(folder)
            return await _carry_out(stage, begun, fitting, folder, as_json)

    _report(on_stage(platform, phone, work), folder, as_json)


@bench.command()
@click.argument("folder", type=_PATH)
@json_option
def resume(folder: Path, as_json: bool) -> None:
    """Go on with a run, and redo its harness and device failures."""
    from pinky.bench.commands import Command
    from pinky.bench.runs import holding, load_run
    from pinky.cli.bench_stage import on_stage

    load_run(folder)  # So that a wrong name makes no folder.
    folder = folder.parent if folder.is_file() else folder
    with holding(folder):
        begun = load_run(folder)
        now = Command(tuple(begun.command)).fingerprints()
        for file, fingerprint in begun.fingerprints.items():
            if now.get(file) != fingerprint:
                raise PinkyError(
                    f"The agent has changed since this run began: {file} is not what it was. "
                    "Put it back, or start a new run."
                )
        folders = [Path(each) for each in begun.folders]
        if tasks := begun.tasks_to_go_on_with(_chosen(folders, begun.private_only)):
            platform = None if begun.phone else begun.platform
            on_stage(
                platform, begun.phone, lambda it: _carry_out(it, begun, tasks, folder, as_json)
            )
    _report(begun, folder, as_json)


@bench.command("show")
@click.argument("folder", type=_PATH)
@json_option
def show_run(folder: Path, as_json: bool) -> None:
    """Print a run's results."""
    from pinky.bench.runs import load_run
    from pinky.bench.wording import result_in_words, summary_of

    stored = load_run(folder)
    lines = [f"{row.id}: {result_in_words(row.result)}" for row in stored.tasks]
    show(as_json, stored.as_json(), [*lines, "", *summary_of(stored)])


@bench.command()
@_choosing
@_placing
@json_option
def verify(platform: str | None, phone: str | None, as_json: bool, **choice: Any) -> None:
    """Prove tasks: a solution must pass, and a near miss or doing nothing must fail."""
    from pinky.bench.catalog import runnable
    from pinky.bench.running import prove
    from pinky.cli.bench_stage import on_stage

    tasks = _chosen(**choice)

    async def work(stage: "Stage") -> list[dict[str, Any]]:
        fitting, proven = runnable(tasks, stage.phones.platform, real=bool(phone)), []
        for place, task in enumerate(fitting, 1):
            problems = (await prove(stage, task)).problems
            line = f"[{place}/{len(fitting)}] {task.id}: {' '.join(problems) or 'sound.'}"
            click.echo(plain(line), err=as_json)
            proven.append({"id": task.id, "file": task.file, "problems": problems})
        return proven

    proven = on_stage(platform, phone, work)
    sound = sum(not each["problems"] for each in proven)
    show(as_json, proven, [f"Sound: {sound} of {len(proven)}."])
    if sound < len(proven):
        raise click.exceptions.Exit(1)


@bench.command()
@click.argument("first", type=_PATH)
@click.argument("second", type=_PATH)
@click.option("--out", type=_PATH, default="comparison.html", help="The page. [comparison.html]")
@json_option
def compare(first: Path, second: Path, out: Path, as_json: bool) -> None:
    """Compare two runs task by task, in an HTML page."""
    from pinky.bench import comparing
    from pinky.bench.page import page_of
    from pinky.bench.runs import load_run

    if out.suffix.lower() not in (".html", ".htm"):
        raise PinkyError(f"{out} is not a name for a page. End it with .html.")
    found = comparing.compare(load_run(first), load_run(second))
    out.write_bytes(page_of(found))
    lines = [found.verdict, found.explanation, *found.cautions, f"The page is {out}."]
    show(as_json, {**found.as_json(), "page": str(out)}, lines)


def _chosen(folders: Sequence[Path], private_only: bool, **selection: Any) -> list["Task"]:
    from pinky.bench.catalog import SHIPPED, Selection, load_tasks

    if private_only and not folders:
        raise click.UsageError("--private-only needs a --folder.")
    return Selection(**selection).among(load_tasks([*[SHIPPED] * (not private_only), *folders]))


def _phone_of(task: "Task") -> str:
    return "real, not yet run on one" if task.untried else "real" if task.real else "simulated"


async def _carry_out(
    stage: "Stage", begun: "Run", tasks: Sequence["Task"], folder: Path, as_json: bool
) -> "Run":
    from pinky.bench.running import carry_out

    try:
        await carry_out(stage, begun, tasks, folder, lambda it: click.echo(plain(it), err=as_json))
    except PinkyError:
        say(f"Go on with `pinky bench resume {folder}`.")
        raise
    return begun


def _report(ended: "Run", folder: Path, as_json: bool) -> None:
    from pinky.bench.wording import summary_of

    whole = all(row.counts for row in ended.tasks)
    advice = "" if whole else f" Do the rest with `pinky bench resume {folder}`."
    lines = ["", *summary_of(ended), f"The run is in {folder}.{advice}"]
    show(as_json, {**ended.as_json(), "folder": str(folder)}, lines)
    if not whole:
        raise click.exceptions.Exit(1)
