"""`pinky flow run`: replays a flow on phones, and follows it to the end."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from pinky.cli.gateway import converse
from pinky.cli.output import json_option, plain, show
from pinky.model.errors import PinkyError

Row = dict[str, Any]

_OVER = ("done", "failed", "stopped")


def assignments(given: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for each in given:
        name, equals, value = each.partition("=")
        if not (name and equals):
            raise click.UsageError(
                f"Give a parameter as NAME=VALUE, not {plain(each)!r}. Quote a value with spaces."
            )
        if name in values:
            raise click.UsageError(f"The parameter {plain(name)} is given twice.")
        values[name] = value
    return values


@click.command()
@click.argument("name")
@click.argument("parameters", nargs=-1, metavar="[PARAMETER=VALUE]...")
@click.option("--phone", "phones", multiple=True, help="Its name or id; repeatable.")
@click.option("--all", "everywhere", is_flag=True, help="On each of your phones, at once.")
@json_option
def run(
    name: str, parameters: tuple[str, ...], phones: tuple[str, ...], everywhere: bool, as_json: bool
) -> None:
    """Replay a flow. Ctrl+C stops it."""
    if phones and everywhere:
        raise click.UsageError("Give either --phone or --all.")
    values = assignments(parameters)

    def tell(row: Row) -> None:
        click.echo(plain(f"{row['device_name']}: {_news(row)}"), err=as_json)

    async def talk(client: Any) -> Any:
        devices = list(phones) or _choose((await client.call("status.get"))["devices"], everywhere)
        return await _follow(client, tell, name=name, devices=devices, parameters=values)

    ended = converse(talk)
    count, done = len(ended["phones"]), sum(each["state"] == "done" for each in ended["phones"])
    show(as_json, ended, [f"Done on {done} of {count} phones."] * (count > 1))
    if done < count:
        raise click.exceptions.Exit(1)


def _choose(devices: Sequence[Row], everywhere: bool) -> list[str]:
    """A phone that a person has disconnected is not meant by --all."""
    in_use = [each for each in devices if each["state"] != "disconnected"]
    if not in_use:
        raise PinkyError("No phone is attached. `pinky status` says why.")
    chosen = in_use if everywhere else [it for it in in_use if it["state"] == "ready"] or in_use
    if len(chosen) > 1 and not everywhere:
        names = ", ".join(f"{each['name']} ({each['id']})" for each in chosen)
        raise PinkyError(f"Give --all, or --phone with one of: {names}.")
    return [each["id"] for each in chosen]


async def _follow(client: Any, tell: Callable[[Row], None], **params: Any) -> Any:
    from twisted.internet.defer import Deferred

    from pinky.locks import Lock

    heard: dict[tuple[str, str], Row] = {}
    told: dict[str, Row] = {}
    started: dict[str, Any] = {}
    starting = Lock()
    ended: Deferred[bool] = Deferred()

    def catch_up() -> None:
        for first in started.get("phones", ()):
            row = heard.get((first["run"], first["device"]), first)
            if _is_news(row, told.get(row["device"])):
                tell(row)
            told[row["device"]] = row
        if told and all(row["state"] in _OVER for row in told.values()):
            end(True)

    def end(over: bool) -> None:
        if not ended.called:
            ended.callback(over)

    def hear(event: str, row: Row) -> None:
        if event == "flow.changed":
            heard[row["run"], row["device"]] = row
            catch_up()

    async def stop() -> None:
        async with starting:  # Ctrl+C may come before the run has a name.
            if started and not ended.called:
                await client.call("flows.stop", run=started["run"])

    client.listen(hear)
    client.when_closed(lambda _: end(False))
    client.reactor.addSystemEventTrigger(
        "before", "shutdown", lambda: Deferred.fromCoroutine(stop())
    )
    async with starting:
        started.update(await client.call("flows.run", **params))
    catch_up()
    if not await ended:
        raise PinkyError(
            "The connection to the gateway closed, and the flow may still be running. "
            "See `pinky history list`."
        )
    return {**started, "phones": list(told.values())}


def _is_news(row: Row, before: Row | None) -> bool:
    """A step is named once. Named again after a Deny, it would read as if it were being taken."""
    if row["state"] == "running":
        return bool(row["step"] != (before["step"] if before else 0))
    return row != before


def _news(row: Row) -> str:
    at = f"step {row['step']} of {row['steps']}"
    match row["state"]:
        case "running":
            return f"{at}: {row['doing']}"
        case "waiting" if not row["approval"]:
            return f"{at} waits for you. {row['doing']}. Then run `pinky resume {row['device']}`."
        case "waiting":
            return (
                f"{at} waits for an approval. Answer in the console or on the page, or run "
                f"`pinky approvals allow {row['approval']}` in another terminal."
            )
        case "paused":
            return f"paused at {at}. `pinky resume {row['device']}` goes on."
        case "done":
            return "done."
    return f"{row['state']}{f' at {at}' if row['step'] else ''}: {row['reason']}"
