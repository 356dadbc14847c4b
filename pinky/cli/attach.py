"""`pinky setup`: gives an agent's client an identity, an MCP entry and a skill."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pinky.cli.agents import SCOPES
from pinky.cli.gateway import call
from pinky.cli.output import json_option, say, show
from pinky.model.agents import KNOWN_CLIENTS
from pinky.model.clients import Link
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.home import Home


@click.command()
@click.argument("client", type=click.Choice(list(KNOWN_CLIENTS), case_sensitive=False))
@click.option("--link", help="From `pinky invite --agent`. Without one, you need the passphrase.")
@click.option("--scope", help=f"{SCOPES} Without one, its first connection asks you.")
@click.option("--name", help="What the history calls a new agent. [default: CLIENT on HOST]")
@click.option("--project", is_flag=True, help="For the current folder only, not for all of yours.")
@json_option
def setup(
    client: str, link: str | None, scope: str | None, name: str | None, project: bool, as_json: bool
) -> None:
    """Connect Claude Code, Codex or Cursor to the gateway. It is safe to run again."""
    from pinky.client.agent.attaching import Attachment, enrol_invited
    from pinky.client.person.enrolment import default_name, enrol_agent
    from pinky.home import Home

    if link and scope:
        raise click.UsageError("A link has its scope already: give --scope to `pinky invite`.")
    home, parsed = Home.from_environment(), Link.parse(link) if link else None
    attachment = Attachment(home, client, project)
    title, folder = attachment.title, attachment.folder
    attachment.plan()

    enrolled = not attachment.identity_serves(parsed.fingerprint if parsed else None, say)
    name = name or default_name(title)
    if enrolled and parsed:
        enrol_agent(home, folder, parsed, name)
    elif enrolled:
        enrol_invited(home, client, _invite(home, name, scope), name)
    elif scope:
        _change_scope(folder, scope)
    changed = attachment.write()

    lines = [
        f"{title} {'has a new' if enrolled else 'keeps its'} identity, in {folder}.",
        *(f"{'Wrote' if wrote else 'Up to date:'} {path}" for path, wrote in changed.items()),
    ]
    if enrolled and not (link or scope):
        lines.append("Its first connection will ask you what it may use.")
    if link and not enrolled:
        lines.append("The link was not needed, so this agent's scope stays as it was.")
    if project and client == "codex":
        lines.append("Codex reads a project's settings only once you trust the project.")
    if any(changed.values()):
        lines.append(f"Restart {title} to load the tools.")
    files = [{"path": str(path), "changed": wrote} for path, wrote in changed.items()]
    show(as_json, {"identity": str(folder), "enrolled": enrolled, "files": files}, lines)


def _invite(home: "Home", name: str, scope: str | None) -> str:
    from pinky.profile import Profile

    if not Profile.exists(home.client):
        raise PinkyError(
            f"{home.path} has no owner's identity, so this needs --link. Get one with "
            "`pinky invite --agent NAME --scope everything` where the gateway runs, "
            "or run `pinky init` for a gateway here."
        )
    return str(call("links.create", role="agent", name=name, scope=scope)["link"])


def _change_scope(folder: Path, scope: str) -> None:
    from pinky.profile import Profile

    if (name := Profile.load(folder).name) is None:
        raise PinkyError("This agent was enrolled with a link. Change it with `pinky agent scope`.")
    call("agents.set_scope", agent=name, scope=scope)
