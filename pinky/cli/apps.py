"""Commands that hide apps from agents or make them read-only, and show where each stands."""

from typing import Any

import click

from pinky.cli.gateway import call
from pinky.cli.output import json_option, show, table


@click.group()
def apps() -> None:
    """Hide apps from agents, or make them read-only."""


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


@apps.command("read-only")
@click.argument("app")
@click.option("--off", is_flag=True, help="Let agents change things in it again.")
@json_option
def read_only(app: str, off: bool, as_json: bool) -> None:
    """Let agents look, navigate and search in an app, and change nothing there."""
    _report(as_json, call("apps.set_read_only", app=app, on=not off))


def _standing(app: dict[str, Any]) -> str:
    if app["blocked_by"]:
        return f"hidden by the rule “{app['blocked_by']}”"
    return "read-only" if app.get("read_only") else "open"


def _report(as_json: bool, found: list[dict[str, Any]]) -> None:
    rows = [(it["name"], it["id"], _standing(it), ", ".join(it["categories"])) for it in found]
    show(as_json, found, table(rows, "No phone lists any app."))
