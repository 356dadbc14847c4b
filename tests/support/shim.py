"""`pinky mcp` as a client starts it, and the same in this process for speed."""

import asyncio
import os
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from pinky.client.agent.identity import find_agent_access, identity_folder
from pinky.client.agent.shim import Shim
from pinky.client.person.enrolment import enrol_agent
from pinky.home import Home
from pinky.model.clients import Link
from tests.support.agent import AgentClient
from tests.support.gateway import SCRIPTS


@asynccontextmanager
async def _connected(server, **options):
    try:
        async with Client(server, **options) as client:
            yield AgentClient(client)
    except ExceptionGroup as group:  # The client wraps the test's own failure.
        error = group
        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error from None


def shim_process(*arguments, command=SCRIPTS / "pinky", mode="auto", **variables):
    env = {**os.environ, **variables}
    server = StdioServerParameters(command=str(command), args=list(arguments), env=env)
    return _connected(server, mode=mode)


def shim_here(find_access=find_agent_access, **options):
    return _connected(Shim(find_access, print).server, **options)


async def enrolled(gateway, identity="default", scope="everything"):
    """Give the data folder that PINKY_HOME names an agent, and return that agent's folder."""
    link = Link.parse(await gateway.link(role="agent", name=identity, scope=scope))
    home = Home.from_environment()
    folder = identity_folder(home, identity)
    await asyncio.to_thread(enrol_agent, home, folder, link, identity)
    return folder
