"""Commands that read and wipe what agents did."""

import sys
from datetime import datetime
from typing import Any

import click

from pinky.cli import exporting
from pinky.cli.gateway import call, converse
from pinky.cli.output import json_option, plain, say, show, table, when
from pinky.model.figures import counted

_DATE = click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M"])


@click.group()
def history() -> None:
    """Review past tasks, or wipe them."""


@history.command("list")
@click.option("--limit", type=click.IntRange(1, 1000), default=100, show_default=True)
@click.option("--phone", help="Only the tasks on this phone.")
@click.option(
    "--before",
    metavar="DATE|ID",
    help="Only those that began before this local time, or before this task: the next page.",
)
@json_option
def list_tasks(limit: int, phone: str | None, before: str | None, as_json: bool) -> None:
    """List tasks, the newest first."""
    by_task = before is not None and before.startswith("task_")
    wanted: dict[str, object] = {"device": phone} if phone else {}
    if before is not None and not by_task:
        wanted["before"] = _seconds(_DATE.convert(before, None, click.get_current_context()))

    async def talk(client: Any) -> Any:
        if by_task:
            last = await client.call("history.export", id=before, limit=1)
            wanted["before"] = last["started_at"]
        return await client.call("history.list", limit=limit, **wanted)

    tasks = converse(talk)
    team = len({each["gateway"] for each in tasks}) > 1
    rows = [_row(each, team) for each in tasks]
    show(as_json, tasks, table(rows, "No task matches." if wanted else "No task has run yet."))
    if len(tasks) >= limit and not as_json:
        say(f"For older ones, give --before {tasks[-1]['id']}")


history.add_command(exporting.export)


@history.command()
@click.argument("id", required=False)
@click.option(
    "--before",
    type=_DATE,
    help="Only the tasks that began before this local time.",
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def wipe(id: str | None, before: datetime | None, yes: bool, as_json: bool) -> None:
    """Delete one task, or every task that has ended, for good."""
    if id is not None and before:
        raise click.UsageError("Give either a task's id or --before.")
    seconds = before and _seconds(before)
    if not yes:
        if not sys.stdin.isatty():
            raise click.UsageError("This cannot be undone. Run it in a terminal, or give --yes.")
        span = f" from before {before:%Y-%m-%d %H:%M}" if before else ""
        what = f"the whole history{span}" if id is None else f"the task {plain(id)}"
        question = f"Wipe {what}, with its screenshots and video? This cannot be undone"
        click.confirm(question, abort=True, err=True)
    wiped = call("history.wipe", task=id, before=seconds)
    remains = (f"May remain: {each['what']} {each['fix']}" for each in wiped.get("remains", ()))
    show(as_json, wiped, [f"Wiped {counted(wiped['tasks'], 'task')}.", *remains])


def _row(task: dict[str, Any], team: bool) -> list[str]:
    gateway = [task["gateway_name"] or task["gateway"]] if team else []
    began = when(task["started_at"])
    return [task["id"], began, task["outcome"], *gateway, task["agent"], task["task"]]


def _seconds(before: datetime) -> float:
    if before.year < 1971:  # Windows cannot convert those.
        raise click.UsageError("Give --before a date in 1971 or later.")
    return before.timestamp()
