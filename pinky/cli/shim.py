"""`pinky mcp`: the tools on standard input and output, for clients that start a program."""

import os
from collections.abc import Callable
from threading import Thread
from typing import TYPE_CHECKING

import click

from pinky.cli.output import say
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.client.agent.identity import AgentAccess


@click.command()
@click.option("--as", "identity", metavar="IDENTITY", help="Which of this machine's agents to be.")
@click.option("--link", help="Enrol with this link from `pinky invite --agent`, if not done yet.")
def mcp(identity: str | None, link: str | None) -> None:
    """Serve MCP on standard input and output, by relaying to the gateway.

    An agent's client starts this; `pinky setup` tells it how.
    """
    import anyio

    from pinky.client.agent.shim import Shim
    from pinky.home import forget_passphrases

    forget_passphrases()
    find_access = _finder(identity, link)

    def try_at_once() -> None:
        try:
            find_access()
        except PinkyError as error:
            say(str(error))

    # A link lasts 15 minutes, and the first call may come later than that.
    Thread(target=try_at_once).start()
    anyio.run(Shim(find_access, say).serve_stdio)


def _finder(identity: str | None, link: str | None) -> Callable[[], "AgentAccess"]:
    from pinky.client.agent.identity import (
        DEFAULT_IDENTITY,
        find_agent_access,
        identity_folder,
    )
    from pinky.client.person import enrolment
    from pinky.home import Home
    from pinky.model.clients import Link

    if link is None:
        return lambda: find_agent_access(identity)
    name = identity or os.environ.get("PINKY_AGENT") or DEFAULT_IDENTITY
    home = Home.from_environment()
    enrol = enrolment.Pending(home, identity_folder(home, name), Link.parse(link), identity)

    def find() -> "AgentAccess":
        enrol.finish()
        return find_agent_access(name)

    return find
