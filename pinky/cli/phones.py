"""Commands that show the phones and stop what runs on them."""

from typing import Any

import click

from pinky.cli.gateway import call
from pinky.cli.output import json_option, show, table
from pinky.model.figures import tasks_stopped


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show the gateway's addresses and phones."""
    found = call("status.get", unlocked=False)
    rows = [
        (each["id"], each["name"], each["state"], each["backend"], _doing(each))
        for each in found["devices"]
    ]
    lines = [
        f"Page  {found['web_url']}",
        f"MCP   {found['mcp_url']}",
        f"RPC   {found['rpc_url']}",
        "",
        *table(
            rows,
            "No phone is attached."
            + " Plug one in. Android needs USB debugging on." * (not found["problems"]),
        ),
        *(f"{each['name']}: {line}" for each in found["devices"] for line in _news(each)),
        *found["problems"],
        *(f"Waiting for you: {each['id']} {each['device']}" for each in found["waiting"]),
    ]
    show(as_json, found, lines)


def _doing(device: dict[str, Any]) -> str:
    task, held = device["task"], "in use" if device.get("yielded") else "taken over"
    notes = [
        "paused" if device["paused"] else "",
        f"{held} by {device['taken_over_by']}" if device["taken_over_by"] else "",
        "locked" if device["locked"] else "",
        "in the background" if device["in_background"] else "",
        "" if device["mode"] == "normal" else device["mode"],
        f"only {', '.join(device['task_apps'])}" if device["task_apps"] else "",
        f"{task['agent']}: {task['task']}" if task else "",
        device["advice"],
    ]
    return " · ".join(filter(None, notes))


def _news(device: dict[str, Any]) -> list[str]:
    needs = [f"Its agent needs you: {device['needs']}"] if device["needs"] else []
    if device.get("yielded") and device["task"]:
        needs.append(
            "Its agent goes on when you put it down. `pinky take-over` keeps it, and "
            "`pinky resume` hands it back now."
        )
    return [*needs, *filter(None, [device["backend_reason"]]), *device["fallbacks"]]


@click.command()
@click.argument("phone")
@json_option
def pause(phone: str, as_json: bool) -> None:
    """Keep agents off a phone until you resume it."""
    show(as_json, call("phones.pause", unlocked=False, device=phone), [f"Paused {phone}."])


@click.command("take-over")
@click.argument("phone")
@json_option
def take_over(phone: str, as_json: bool) -> None:
    """Make a phone's agent wait while you use the phone."""
    line = f"You have {phone}. Hand it back with `pinky resume`."
    show(as_json, call("phones.take_over", device=phone), [line])


@click.command()
@click.argument("phone")
@click.option("--note", help="Words for the agent.")
@json_option
def resume(phone: str, note: str | None, as_json: bool) -> None:
    """Hand back a phone that is paused or taken over."""
    show(as_json, call("phones.resume", device=phone, note=note), [f"Resumed {phone}."])


@click.command()
@click.argument("phone")
@json_option
def stop(phone: str, as_json: bool) -> None:
    """End the task on one phone."""
    _report(as_json, call("tasks.stop", unlocked=False, device=phone))


@click.command()
@click.argument(
    "mode", type=click.Choice(["normal", "read-only", "watch-only"], case_sensitive=False)
)
@click.option("--phone", help="For this phone alone. The stricter of the two modes holds.")
@json_option
def mode(mode: str, phone: str | None, as_json: bool) -> None:
    """Let agents change things, only read and navigate, or only watch."""
    answer = (
        call("phones.set_mode", device=phone, mode=mode) if phone else call("policy.set", mode=mode)
    )
    show(as_json, answer, [f"The mode of {phone or 'all phones'} is {mode}."])


@click.command("task-apps")
@click.argument("phone")
@click.argument("apps", nargs=-1)
@click.option("--any", "lift", is_flag=True, help="Lift the limit.")
@json_option
def task_apps(phone: str, apps: tuple[str, ...], lift: bool, as_json: bool) -> None:
    """Limit a phone's running or next task to some apps."""
    from pinky.model.agents import app_list

    listed = app_list(",".join(apps))
    if bool(listed) == lift:
        raise click.UsageError("Give either apps or --any.")
    words = f"only {', '.join(listed)}" if listed else "any app in its agent's scope"
    show(as_json, call("tasks.set_apps", device=phone, apps=listed), [f"The task may use {words}."])


@click.command("stop-all")
@json_option
def stop_all(as_json: bool) -> None:
    """End every task. Needs no passphrase."""
    _report(as_json, call("tasks.stop_all", unlocked=False))


def _report(as_json: bool, answer: dict[str, int]) -> None:
    show(as_json, answer, [tasks_stopped(answer["stopped"])])
