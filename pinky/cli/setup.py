"""Commands that make an owner, enrol clients and let a locked-out owner back in."""

from typing import Any

import click

from pinky.cli.agents import SCOPES, listed
from pinky.cli.gateway import call, passphrase, run
from pinky.cli.output import json_option, show
from pinky.cli.people import show_link
from pinky.model.errors import PinkyError


@click.command()
@json_option
def init(as_json: bool) -> None:
    """Make the data folder and set the owner's passphrase."""
    from pinky.home import Home
    from pinky.identity.folder import Identities

    home = Home.from_environment()

    async def work(reactor: Any) -> bool:
        identities = Identities.open(reactor, home)
        try:
            await identities.enrol_this_machine(reactor.seconds())
            if await identities.passphrase.is_set():
                return False
            await identities.passphrase.set_first(passphrase(new=True))
            return True
        finally:
            await identities.database.close()

    made = run(work)
    lines = [
        f"Pinky is set up in {home.path}."
        if made
        else f"{home.path} has an owner already; the passphrase stays as it was.",
        "Whoever can write that folder is the owner, so keep it out of your agents' reach.",
        "Pair a browser with `pinky invite`."
        if home.address.exists()
        else "Start the gateway with `twistd pinky`, then pair a browser with `pinky invite`.",
    ]
    show(as_json, {"home": str(home.path), "created": made}, lines)


@click.command()
@click.option("--person", metavar="NAME", help="For someone else's device instead of yours.")
@click.option("--agent", metavar="NAME", help="For a new agent.")
@click.option("--scope", help=f"The agent's scope: {SCOPES}")
@click.option("--phones", metavar="PHONE,PHONE", help="Hide every other phone from the agent.")
@json_option
def invite(
    person: str | None, agent: str | None, scope: str | None, phones: str | None, as_json: bool
) -> None:
    """Make a one-time link and QR code for a browser, a CLI or an agent."""
    if agent is None:
        if scope or phones:
            raise click.UsageError("--scope and --phones go with --agent. See `pinky people`.")
        show_link(as_json, call("links.create", person=person))
        return
    if person:
        raise click.UsageError("Give either --person or --agent.")
    made = call("links.create", role="agent", name=agent, scope=scope, phones=listed(phones))
    use = "It works once, for 15 minutes: give it to `pinky enrol`."
    show(as_json, made, [made["link"], "", use])


@click.command()
@json_option
def recover(as_json: bool) -> None:
    """Set a new passphrase for the owner, on the gateway's machine while it is stopped."""
    from pinky.home import Home
    from pinky.identity import recovery

    home = Home.from_environment()
    run(lambda reactor: recovery.recover(reactor, home, lambda: passphrase(new=True)))
    lines = [
        "The owner has the new passphrase, and no passkeys. Every open link is void.",
        "Start the gateway. Then check `pinky clients list`, and revoke any that you have lost.",
    ]
    show(as_json, {"home": str(home.path)}, lines)


@click.command()
@click.argument("link")
@click.option("--name", help="What the history calls this client. [default: the host name]")
@click.option("--as", "identity", metavar="IDENTITY", help="Tells apart this machine's agents.")
@json_option
def enrol(link: str, name: str | None, identity: str | None, as_json: bool) -> None:
    """Enrol this machine, or one of its agents, with a gateway, using a link."""
    from pinky.client.agent.identity import DEFAULT_IDENTITY, identity_folder
    from pinky.client.person import enrolment
    from pinky.home import Home
    from pinky.model.clients import Link, Role
    from pinky.profile import Profile

    home, parsed = Home.from_environment(), Link.parse(link)
    is_agent = parsed.role is Role.AGENT or identity is not None
    folder = identity_folder(home, identity or DEFAULT_IDENTITY) if is_agent else home.client
    if Profile.exists(folder):
        instead = "name another with --as" if is_agent else "change PINKY_HOME"
        raise PinkyError(f"{folder} holds an identity already. Remove it, or {instead}.")
    name = name or enrolment.default_name(identity)
    if is_agent:
        role, url = Role.AGENT, enrolment.enrol_agent(home, folder, parsed, name)
    else:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # Fail before the code is spent.
        role, profile = enrolment.enrol(parsed, name, lambda: passphrase(new=True))
        profile.save(folder)
        url = str(profile.url)
    lines = [f"Enrolled as {role} with {url}.", f"The key and the CA are in {folder}."]
    show(as_json, {"role": role, "url": url, "folder": str(folder)}, lines)
