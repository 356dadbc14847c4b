"""Commands that show the phones and stop what runs on them."""

from typing import Any

import click

from pinky.cli.gateway import call
from pinky.cli.output import json_option, show, table


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show the gateway's addresses and phones."""
    found = call("status.get", as_owner=False)
    rows = [(each["id"], each["name"], each["state"], _doing(each)) for each in found["devices"]]
    lines = [
        f"Page  {found['web_url']}",
        f"MCP   {found['mcp_url']}",
        f"RPC   {found['rpc_url']}",
        "",
        *table(rows, "No phone is attached."),
        *found["problems"],
        *(f"Waiting for you: {each['id']} on {each['device']}" for each in found["waiting"]),
    ]
    show(as_json, found, lines)


def _doing(device: dict[str, Any]) -> str:
    task = device["task"]
    notes = [
        "paused" if device["paused"] else "",
        f"{task['agent']}: {task['task']}" if task else "",
        device["advice"],
    ]
    return " · ".join(filter(None, notes))


@click.command()
@click.argument("phone")
@json_option
def pause(phone: str, as_json: bool) -> None:
    """Keep agents off a phone until you resume it."""
    show(as_json, call("phones.pause", as_owner=False, device=phone), [f"Paused {phone}."])


@click.command()
@click.argument("phone")
@json_option
def resume(phone: str, as_json: bool) -> None:
    """Let agents use a paused phone again."""
    show(as_json, call("phones.resume", device=phone), [f"Resumed {phone}."])


@click.command()
@click.argument("phone")
@json_option
def stop(phone: str, as_json: bool) -> None:
    """End the task on one phone."""
    _report(as_json, call("tasks.stop", as_owner=False, device=phone))


@click.command("stop-all")
@json_option
def stop_all(as_json: bool) -> None:
    """End every task. Needs no passphrase."""
    _report(as_json, call("tasks.stop_all", as_owner=False))


def _report(as_json: bool, answer: dict[str, int]) -> None:
    words = {0: "No task was running.", 1: "Stopped 1 task."}
    show(as_json, answer, [words.get(answer["stopped"], f"Stopped {answer['stopped']} tasks.")])
