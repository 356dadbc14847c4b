"""Commands that answer the steps that wait for a person."""

from collections.abc import Iterator
from typing import Any

import click

from pinky.cli.agents import SCOPES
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
    rules = ", ".join([card["rule"], *card["along"]])
    yield f"{card['id']}  {rules}  ({card['seconds_left']:.0f} s left)"
    new_agent = card["kind"] == "agent"
    where = "" if new_agent else f" in {card['app']} on {card['device_name']}"
    more = ", ".join(f"--for {choice}" for choice in card["choices"][1:])
    rows = {
        "Amount": card["payment"] and (card["amount"] or "unclear: look at the screen"),
        "Step": card["action"] + where,
        "Note": card["caution"],
        "Agent": card["agent"],
        "Its task": card["task"],
        "It says": card["intent"],
        "It types": card["text"],
        "Allow with": "--scope SCOPE" if new_agent else more,
    }
    yield from (f"  {name:12}{value}" for name, value in rows.items() if value)


@approvals.command()
@click.argument("id")
@click.option(
    "--for",
    "lift",
    type=click.Choice(["once", "task", "always"], case_sensitive=False),
    default="once",
    help="Allow such steps in this app for the rest of the task, or always.",
)
@click.option("--each", metavar="SUM", help="With --for always: the most for one payment.")
@click.option("--daily", metavar="SUM", help="With --for always: the most in 24 hours.")
@click.option("--scope", help=f"For a new agent: {SCOPES}")
@json_option
def allow(id: str, as_json: bool, **choices: str | None) -> None:
    """Allow a step, or a new agent."""
    answer = call("approvals.allow", id=id, **choices)
    held = {"once": "", "task": " for this task", "always": " from now on"}[answer["lift"]]
    less = " It cannot be allowed for longer." * (answer["lift"] != choices["lift"])
    show(as_json, answer, [f"Allowed {id}{held}.{less}"])


@approvals.command()
@click.argument("id")
@click.option("--note", help="Tell the agent why, or what to do instead.")
@json_option
def deny(id: str, note: str | None, as_json: bool) -> None:
    """Deny one step. Only a note needs the passphrase."""
    show(as_json, call("approvals.deny", as_owner=note, id=id, note=note), [f"Denied {id}."])
