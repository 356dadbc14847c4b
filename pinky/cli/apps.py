"""Commands that hide apps from agents, and show which are hidden."""

from typing import Any

import click

from pinky.cli.gateway import call
from pinky.cli.output import json_option, show, table


@click.group()
def apps() -> None:
    """Hide apps from agents, and see which are hidden."""


@apps.command("show")
@click.argument("app", required=False)
@json_option
def show_apps(app: str | None, as_json: bool) -> None:
    """Show where one app stands, or every installed one."""
    _report(as_json, call("apps.list", app=app))


@apps.command()
@click.argument("app")
@json_option
def block(app: str, as_json: bool) -> None:
    """Hide an app from every agent. APP is its name or id."""
    _report(as_json, call("apps.block", app=app))


@apps.command()
@click.argument("app")
@json_option
def unblock(app: str, as_json: bool) -> None:
    """Let agents use an app that is blocked, or that counts as a finance app."""
    _report(as_json, call("apps.unblock", app=app))


def _report(as_json: bool, found: list[dict[str, Any]]) -> None:
    rows = [
        (
            each["name"],
            each["id"],
            f"hidden by the rule “{each['blocked_by']}”" if each["blocked_by"] else "open",
            ", ".join(each["categories"]),
        )
        for each in found
    ]
    show(as_json, found, table(rows, "No phone lists any app."))
