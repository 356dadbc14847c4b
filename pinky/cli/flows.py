"""Commands that make, check and keep flows."""

import sys
from pathlib import Path
from typing import Any

import click

from pinky.cli.gateway import call, converse
from pinky.cli.output import json_option, say, show, table
from pinky.cli.replaying import assignments
from pinky.model.errors import PinkyError
from pinky.model.figures import counted
from pinky.model.rpc import Code, RpcError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_replace_option = click.option("--replace", is_flag=True, help="Write over a flow of that name.")


@click.group()
def flow() -> None:
    """Keep a finished task as a flow, and run it again with no model."""


@flow.command()
@click.argument("task")
@click.argument("name", required=False)
@click.option(
    "--param",
    "named",
    multiple=True,
    metavar="NAME=VALUE",
    help="Make a value of the task a parameter; may be repeated.",
)
@_replace_option
@json_option
def make(task: str, name: str | None, named: tuple[str, ...], replace: bool, as_json: bool) -> None:
    """Make a flow from TASK, an id from `pinky history list`.

    It is saved as NAME. Without a name it is only printed.
    """
    parameters = assignments(named)

    async def talk(client: Any) -> Any:
        draft = await client.call("flows.draft", task=task, parameters=parameters)
        if name is None:
            return draft
        return {**draft, **await _save(client, name, draft["text"], replace)}

    made = converse(talk)
    if name is None:
        _print(made, as_json)
    else:
        show(as_json, made, [_saved(made)])
    for note in made["notes"]:
        say(f"Note: {note}")


@flow.command("list")
@json_option
def list_flows(as_json: bool) -> None:
    """List the saved flows."""
    flows = call("flows.list")
    rows = [(each["name"], each["problem"] or _facts(each), each["task"]) for each in flows]
    show(as_json, flows, table(rows, "There are no flows. `pinky flow make` makes one."))


@flow.command("show")
@click.argument("name")
@json_option
def show_flow(name: str, as_json: bool) -> None:
    """Print a flow's file."""
    saved = call("flows.get", name=name)
    _print(saved, as_json)
    if saved["problem"]:
        say(f"Warning: {saved['problem']}")


@flow.command()
@click.argument("files", nargs=-1, type=_FILE)
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Check flow files, by default the data folder's. Needs no gateway."""
    from pinky.flows.parsing import parse_flow
    from pinky.flows.saved import is_flow_file
    from pinky.flows.summary import listed_steps, summary
    from pinky.home import Home
    from pinky.yamlfile import BadFile, read_limited

    folder = Home.from_environment().flows
    paths = files or [it for it in sorted(folder.glob("*")) if is_flow_file(it.name)]
    if not paths:
        raise PinkyError(f"{folder} has no flows. Name a file.")
    checked, problems = [], []
    for path in paths:
        try:
            read = parse_flow(str(path), read_limited(path))
            checked.append({"file": str(path), **summary(read), "steps": listed_steps(read)})
        except BadFile as error:
            problems.append(str(error))
    if problems:
        for problem in problems[:-1]:
            say(f"Error: {problem}")
        raise PinkyError(problems[-1])
    show(as_json, checked, [f"{each['file']} is in order: {_facts(each)}." for each in checked])


@flow.command()
@click.argument("file", type=_FILE)
@click.argument("name", required=False)
@_replace_option
@json_option
def add(file: Path, name: str | None, replace: bool, as_json: bool) -> None:
    """Save FILE on the gateway, as NAME or under its own name."""
    from pinky.flows.parsing import parse_flow
    from pinky.model.encodings import text_of
    from pinky.yamlfile import read_limited

    data = read_limited(file)
    parse_flow(str(file), data)  # A mistake is named before the passphrase is asked for.
    saved = converse(lambda client: _save(client, name or file.stem, text_of(data), replace))
    show(as_json, saved, [_saved(saved)])


@flow.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a flow."""
    show(as_json, call("flows.remove", name=name), ["Removed."])


async def _save(client: Any, name: str, text: str, replace: bool) -> Any:
    try:
        return await client.call("flows.save", name=name, text=text, replace=replace)
    except RpcError as error:
        if error.code == Code.CONFIRM:
            raise PinkyError(f"{error} Choose another name, or add --replace.") from None
        raise


def _print(flow: dict[str, Any], as_json: bool) -> None:
    """A terminal gets nothing that could steer it, and a file gets the flow as it is."""
    if as_json or sys.stdout.isatty():
        show(as_json, flow, flow["text"].splitlines())
    else:
        click.echo(flow["text"], nl=False)


def _saved(flow: dict[str, Any]) -> str:
    return f"Saved {flow['name']}: {_facts(flow)}."


def _facts(flow: dict[str, Any]) -> str:
    steps = counted(flow["step_count"], "step")
    names = ", ".join(each["name"] for each in flow["parameters"])
    return f"{steps}, taking {names}" if names else steps
