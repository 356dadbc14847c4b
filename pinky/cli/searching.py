"""The command that searches the history."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import click

from pinky.cli.gateway import converse
from pinky.cli.output import json_option, plain, say, show, when
from pinky.model.history import Outcome

_TIME = click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M"])
_MOST_A_CALL = 100


def _seconds(context: click.Context, option: click.Parameter, at: datetime | None) -> float | None:
    if at and not 1971 <= at.year <= 3000:  # Windows cannot convert the others.
        raise click.BadParameter("Give a date from 1971 to 3000.")
    return at.timestamp() if at else None


@click.command()
@click.argument("words", nargs=-1)
@click.option("--phone", "device", help="Only on this phone.")
@click.option("--agent", help="Only by this agent.")
@click.option("--outcome", type=click.Choice([each.value for each in Outcome]))
@click.option("--gateway", help="Only through this gateway.")
@click.option("--since", type=_TIME, callback=_seconds, help="Tasks begun from this local time.")
@click.option("--before", type=_TIME, callback=_seconds, help="Tasks begun before it.")
@click.option("--asked", is_flag=True, help="Only steps that asked for approval.")
@click.option("--decided-by", metavar="PERSON", help="Only steps that this person answered.")
@click.option("--limit", type=click.IntRange(1, 1000), default=20, show_default=True)
@click.option("--cursor", help="Go on where an earlier search stopped.")
@json_option
def search(words: tuple[str, ...], limit: int, as_json: bool, **filters: Any) -> None:
    """Find tasks and steps that have all the words, the newest first.

    A word also finds those that begin with it. For an exact word or phrase, let
    double quotes reach Pinky: '"place order"'.
    """
    params = {name: value for name, value in filters.items() if value not in (None, False)}

    async def gather(client: Any) -> dict[str, Any]:
        hits: list[Any] = []
        while True:
            most = min(limit - len(hits), _MOST_A_CALL)
            page = await client.call("history.search", query=" ".join(words), limit=most, **params)
            hits += page["hits"]
            if page["next"] is None or len(hits) == limit:
                return {**page, "hits": hits}
            params["cursor"] = page["next"]

    found = converse(gather)
    if as_json or not found["hits"]:
        show(as_json, found, ["Nothing was found."])
        return
    for line in _lines(found["hits"]):
        click.echo(line)
    if found["next"]:
        say(f"For any more, add --cursor {found['next']}")


def _lines(hits: list[Any]) -> Iterator[str]:
    last = None
    for hit in hits:
        task, step, snippet = hit["task"], hit["step"], hit["snippet"]
        if task["id"] != last:
            facts = (task["id"], when(task["started_at"]), task["outcome"], task["agent"])
            yield plain("  ".join((*facts, task["task"])))
            last = task["id"]
        if step or snippet["ranges"]:
            place = f"step {step['number']}, " if step else ""
            yield f"  {place}{snippet['field']}: {_marked(snippet)}"


def _marked(snippet: dict[str, Any]) -> str:
    text, line, at = plain(snippet["text"]), "", 0
    for start, end in snippet["ranges"]:
        line += text[at:start] + click.style(text[start:end], bold=True, underline=True)
        at = end
    return line + text[at:]
