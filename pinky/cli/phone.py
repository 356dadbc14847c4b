"""`pinky phone`: each tool as a command, with an agent's credential and never the person's."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pinky.cli.output import json_option, plain, say, show
from pinky.cli.phone_options import TASK, TOOLS
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.client.agent.calls import AgentConnection
    from pinky.client.sdk import Result

USAGE, INTERRUPTED = 2, 130
# By the name of the SDK's exception, which takes too long to import for --help.
EXIT_CODES = {
    "Uncertain": 3,
    "Blocked": 4,
    "Denied": 5,
    "Pending": 6,
    "Stale": 7,
    "NeedsPerson": 8,
    "TaskEnded": 9,
    "Unavailable": 10,
    "NotFound": 11,
    "Unreachable": 12,
}

_agent_option = click.option("--agent", help="The enrolled identity, if there are several.")


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            hint = "Text that begins with a dash goes last, after --."
            raise click.UsageError(f"{plain(error.format_message())} {hint}", ctx) from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            say("Interrupted. A step that had been sent is not undone: observe before repeating.")
            ctx.exit(INTERRUPTED)


@click.group()
def phone() -> None:
    """Operate a phone from a script, as an agent.

    Start with connect and end with release. The agent is the one of PINKY_URL and PINKY_TOKEN,
    or the one enrolled here. The exit code is 0 only for a settled result.
    """


@contextmanager
def _connection(agent: str | None, as_json: bool) -> Iterator["AgentConnection"]:
    from pinky.client.agent.calls import AgentConnection
    from pinky.client.agent.identity import NoGateway, find_agent_access
    from pinky.client.sdk import NotSettled, Unreachable

    try:
        yield AgentConnection.open(find_agent_access(agent))
    except NotSettled as error:
        _report(error.result, as_json)
    except (NoGateway, Unreachable) as error:
        say(f"Error: {error}")
        raise click.exceptions.Exit(EXIT_CODES["Unreachable"]) from None


def _run(
    tool: str, /, *, agent: str | None, as_json: bool, no_wait: bool = False, **given: Any
) -> None:
    label, picture = given.pop("label", None), given.get("screenshot")
    if label is not None and given["ref"] is not None:
        raise click.UsageError("Give --ref or --label, and not both.")
    if given.get("refs") and picture is None:
        raise click.UsageError("--refs draws on a screenshot, so give --screenshot FILE too.")
    arguments = {name: value for name, value in given.items() if value != ()}
    with _connection(agent, as_json) as connection:
        aim = {} if label is None else _aim(connection, tool, label, given)
        arguments |= aim | {"screenshot": picture is not None}
        result = connection.call(f"phone_{tool}", arguments, wait=not no_wait)
    if picture is not None and result.screenshot:
        Path(picture).write_bytes(result.screenshot)
    if aim and result.status == "approval_pending":
        options = " ".join(f"--{name} {value}" for name, value in aim.items())
        say(f"To go on waiting, give {options} in place of --label, which may be gone by then.")
    _report(result, as_json)
    if picture is not None and not result.screenshot:
        raise PinkyError(f"The gateway sent no screenshot, so {picture} was not written.")


def _aim(
    connection: "AgentConnection", tool: str, label: str, given: dict[str, Any]
) -> dict[str, int]:
    from pinky.client.agent.task import Task
    from pinky.client.sdk import Ambiguous, NotFound, Result, Uncertain

    task = Task(connection, {name: given[name] for name in ("device", "handle")}, wait=True)
    try:
        role = "input" if tool in ("type", "fill") else None
        element = task.find_picker(label) if tool == "pick" else task.find(label, role)
    except (NotFound, Ambiguous):
        if not given.get("approval_id"):
            raise
        raise Uncertain(
            Result(
                f"uncertain {label!r} no longer names one element, so the step may have been "
                "taken. For its result, repeat this with the --ref, or --x and --y, that was "
                "printed with the approval's id."
            )
        ) from None
    if element.ref:
        return {"ref": element.ref}
    if element.point and "x" in given:
        return dict(zip("xy", element.point, strict=True))
    raise NotFound(Result(f"not_found {label!r} has no ref, which this call needs."))


def exit_code(result: "Result") -> int:
    from pinky.client.agent.results import FAILURES

    if failure := FAILURES.get(result.status):
        return EXIT_CODES[failure.__name__]
    return {"settled": 0, "invalid_arguments": USAGE}.get(result.status, 1)


def _report(result: "Result", as_json: bool) -> None:
    """Returns only if it is settled."""
    click.echo(_as_json(result) if as_json else printable(result.text))
    if code := exit_code(result):
        raise click.exceptions.Exit(code)


def _as_json(result: "Result") -> str:
    from attrs import asdict

    from pinky.client.agent.results import approval_id, task_handle
    from pinky.client.agent.screen import follow

    screen = follow(None, result.text)
    value = {
        "status": result.status,
        "text": result.text,
        "approval_id": approval_id(result),
        "handle": task_handle(result),
        "screen": asdict(screen) if screen else None,
    }
    return json.dumps(value, indent=2, default=sorted)


def printable(text: str) -> str:
    """Keeps the lines, and the joiners without which a label could not be copied."""
    return re.sub("[^\n\u200c\u200d]+", lambda run: plain(run[0]), text)


def _add(command: click.Command) -> None:
    phone.add_command(json_option(_agent_option(command)))


@click.command(cls=_Command, params=list(TASK))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("path", required=False)
def upload(file: Path, path: str | None, agent: str | None, as_json: bool, **task: Any) -> None:
    """Put FILE at PATH in the folder that files syncs."""
    path = path or file.name
    with _connection(agent, as_json) as connection:
        size = connection.upload(file, path, task)
    show(as_json, {"path": path, "size": size}, [f"Uploaded {path} ({size:,} bytes)."])


@click.command(cls=_Command, params=list(TASK))
@click.argument("path")
@click.argument("file", type=click.Path(dir_okay=False, writable=True, path_type=Path))
def download(path: str, file: Path, agent: str | None, as_json: bool, **task: Any) -> None:
    """Copy PATH from the folder that files syncs to FILE."""
    with _connection(agent, as_json) as connection:
        size = connection.download(path, file, task)
    show(as_json, {"path": path, "size": size}, [f"Downloaded {path} ({size:,} bytes)."])


_add(upload)
_add(download)
for _tool, (_help, _parameters) in TOOLS.items():
    _name, _callback = _tool.replace("_", "-"), partial(_run, _tool)
    _add(_Command(_name, callback=_callback, params=list(_parameters), help=_help))
