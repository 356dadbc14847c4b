"""Commands that answer the steps that wait for a person."""

from collections.abc import Iterator
from typing import Any

import click

from pinky.cli.gateway import call
from pinky.cli.output import json_option, show


@click.group()
def approvals() -> None:
    """List, allow and deny the steps that wait for you."""


@approvals.command("list")
@json_option
def list_approvals(as_json: bool) -> None:
    """List the open approvals."""
    cards = call("approvals.list")
    show(as_json, cards, [line for card in cards for line in _lines(card)] or ["Nothing waits."])


def _lines(card: dict[str, Any]) -> Iterator[str]:
    yield f"{card['id']}  {card['rule']}  ({card['seconds_left']:.0f} s left)"
    if card["payment"]:
        yield f"  Amount      {card['amount'] or 'unclear: look at the screen'}"
    yield f"  Step        {card['action']} in {card['app']} on {card['device_name']}"
    yield f"  Agent       {card['agent']}"
    yield f"  Its task    {card['task']}"
    if card["intent"]:
        yield f"  It says     {card['intent']}"


@approvals.command()
@click.argument("id")
@json_option
def allow(id: str, as_json: bool) -> None:
    """Allow one step, once."""
    show(as_json, call("approvals.allow", id=id), [f"Allowed {id}."])


@approvals.command()
@click.argument("id")
@click.option("--note", help="Tell the agent why, or what to do instead.")
@json_option
def deny(id: str, note: str | None, as_json: bool) -> None:
    """Deny one step. Needs no passphrase."""
    show(as_json, call("approvals.deny", as_owner=False, id=id, note=note), [f"Denied {id}."])
