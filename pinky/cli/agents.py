"""Commands that give agents their tokens and take them back."""

import click

from pinky.cli.gateway import call
from pinky.cli.output import json_option, show, table


def attach_instructions(url: str, token: str) -> list[str]:
    return [
        f"  URL     {url}",
        f"  Header  Authorization: Bearer {token}",
        "",
        "For Claude Code:",
        f'  claude mcp add --transport http pinky {url} --header "Authorization: Bearer {token}"',
    ]


@click.group()
def agent() -> None:
    """Add, list and remove agents."""


@agent.command()
@click.argument("name")
@click.option("--scope", required=True, help="everything, read-only, or APP,APP by name or id.")
@json_option
def add(name: str, scope: str, as_json: bool) -> None:
    """Approve an agent and print its token, once."""
    added = call("agents.add", name=name, scope=scope)
    lines = [f"Added {name}. Give its MCP client these; the token is not shown again.", ""]
    show(as_json, added, lines + attach_instructions(added["mcp_url"], added["token"]))


@agent.command("list")
@json_option
def list_agents(as_json: bool) -> None:
    """List the approved agents."""
    agents = call("agents.list")
    rows = [(each["id"], each["name"], each["scope"]) for each in agents]
    show(as_json, agents, table(rows, "There are no agents. Add one with `pinky agent add`."))


@agent.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Void an agent's token and end its tasks. NAME may be its id."""
    removed = call("agents.remove", agent=name)
    show(as_json, removed, [f"Removed {removed['name']}."])
