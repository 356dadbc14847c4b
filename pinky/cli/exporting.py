"""`pinky history export`, which holds little of a task at a time."""

import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from pinky.cli.gateway import converse
from pinky.cli.output import STANDARD, json_option, plain, say, show, when
from pinky.model.errands import Purpose
from pinky.model.errors import PinkyError
from pinky.model.exports import ExportFormat, JsonExport
from pinky.model.rpc import Code, RpcError

_STEPS_A_CALL = 100
_ALLOWED = {"once": "allowed once", "task": "allowed for this task", "always": "always allowed"}
_ANSWERS = {"spent": "yes", "denied": "no"}
_NOT_COVERED = "A recording is not covered as screenshots are. Watch it before you share the file."


@click.command()
@click.argument("id")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(allow_dash=True, readable=False, path_type=Path),
    help="Save it to this .html, .json or .mp4 file, or in this folder. - is standard output.",
)
@click.option(
    "--format",
    type=click.Choice([each.value for each in ExportFormat], case_sensitive=False),
    help="If the name does not say. With no name, it is saved here as pinky-ID.FORMAT.",
)
@click.option("--no-video", is_flag=True, help="Leave the recording out of a report.")
@click.option("--force", is_flag=True, help="Replace the file if it is there.")
@json_option
def export(
    id: str, output: Path | None, format: str | None, no_video: bool, force: bool, as_json: bool
) -> None:
    """Print one task, or save it as a report, as JSON or as video."""
    if output is None and format is None:
        if no_video or force:
            raise click.UsageError("That is for saving a file. Give --output or --format too.")
        converse(partial(_print_json if as_json else _print_lines, id))
        return
    format = format or _format_of(output or Path())
    if no_video and format == ExportFormat.MP4:
        raise click.UsageError("An MP4 is only the video. Leave --no-video out.")
    if output == STANDARD:
        if as_json or (format != ExportFormat.JSON and sys.stdout.isatty()):
            raise click.UsageError("With -, send standard output to a file, and leave --json out.")
        converse(partial(_pour, id, format, not no_video))
    else:
        _save(id, format, output or Path(), video=not no_video, force=force, as_json=as_json)


def _format_of(output: Path) -> str:
    ending = output.suffix.lower().removeprefix(".")
    if output.is_dir() or ending == "htm":
        return ExportFormat.HTML.value
    if ending not in list(ExportFormat):
        raise click.UsageError("End the name in .html, .json or .mp4, or give --format.")
    return ending


def _save(id: str, format: str, path: Path, *, video: bool, force: bool, as_json: bool) -> None:
    from pinky.client.person.downloads import AlreadyThere, fetch_task, saving, sync
    from pinky.model.files import in_units, plain_name

    if path.is_dir():
        path /= plain_name(f"pinky-{id}.{format}")

    async def talk(client: Any) -> tuple[int, bool]:
        async def write(piece: bytes) -> None:
            file.write(piece)
            if sys.stderr.isatty():
                click.echo(f"\rSaving: {in_units(file.tell()):12}", err=True, nl=False)

        size = await fetch_task(client, id, format, write, video=video)
        filmed = video and format != ExportFormat.JSON
        return size, filmed and not (await client.call("history.recording", id=id))["missing"]

    try:
        # Around the reactor's whole run, since Ctrl-C stops that without unwinding what it runs.
        with saving(path, replace=force) as file, _progress_line():
            size, filmed = converse(talk)
            sync(file)
    except AlreadyThere:
        raise PinkyError(
            f"{path} is there already. Name another, or replace it with --force."
        ) from None
    saved = {"file": str(path), "format": format, "size": size}
    show(as_json, saved, [f"Saved {path} ({in_units(size)})."])
    if filmed:
        say(_NOT_COVERED)


@contextmanager
def _progress_line() -> Iterator[None]:
    try:
        yield
    finally:
        if sys.stderr.isatty():
            click.echo(f"\r{'':24}\r", err=True, nl=False)


async def _pour(id: str, format: str, video: bool, client: Any) -> None:
    from pinky.client.person.downloads import fetch_task

    async def write(piece: bytes) -> None:
        click.echo(piece, nl=False)

    await fetch_task(client, id, format, write, video=video)


async def _print_json(id: str, client: Any) -> None:
    task, text = await _page(id, client), JsonExport()
    click.echo(text.opening(task), nl=False)
    async for step in _steps(task, client):
        click.echo(text.step(step), nl=False)
    click.echo(text.closing(), nl=False)


async def _print_lines(id: str, client: Any) -> None:
    task = await _page(id, client)
    click.echo("\n".join(map(plain, _heading(task))))
    async for step in _steps(task, client):
        click.echo("\n".join(map(plain, _lines(step))))


async def _page(id: str, client: Any, skip: int = 0, limit: int = _STEPS_A_CALL) -> Any:
    try:
        return await client.call("history.export", id=id, limit=limit, skip=skip)
    except RpcError as error:
        if error.code != Code.TOO_LARGE or limit == 1:
            raise
    return await _page(id, client, skip, limit // 2)


async def _steps(task: dict[str, Any], client: Any) -> AsyncIterator[dict[str, Any]]:
    """From its first page on, as many as it had then."""
    steps, count = task["steps"], 0
    while steps:
        for step in steps:
            yield step
        count += len(steps)
        limit = min(len(steps), task["step_count"] - count)
        steps = (await _page(task["id"], client, count, limit))["steps"] if limit > 0 else []


def _heading(task: dict[str, Any]) -> Iterator[str]:
    yield task["task"]
    yield f"{task['agent']} on {task['device_name']}, {when(task['started_at'])}: {task['outcome']}"
    if task["summary"]:
        yield task["summary"]
    yield ""


def _lines(step: dict[str, Any]) -> Iterator[str]:
    yield f"{step['number']:3}. {step['description'] or step['tool']}: {step['status']}"
    if step["standing"]:
        yield f"     {step['standing']}"
    for approval in step["approvals"]:
        state = _ALLOWED[approval["lift"]] if approval["state"] == "spent" else approval["state"]
        if approval["rule"] == Purpose.QUESTION:
            yield f"     It asked: {step['intent']}"
            state = _ANSWERS.get(approval["state"], state)
        by = approval["decided_by"] and f"from: {approval['decided_by']}"
        notes = (approval["rule"], approval["amount"], state, by, approval["note"])
        yield "     " + " · ".join(filter(None, notes))
