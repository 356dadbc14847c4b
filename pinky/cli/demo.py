"""`pinky demo`: a throwaway gateway, and a scripted agent whose payment waits for you."""

import os
import secrets
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from pinky.cli.agents import attach_instructions
from pinky.cli.gateway import run
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.home import Home

_START_SECONDS = 60
_STOP_SECONDS = 20
_APPROVAL_SECONDS = 900
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that look alike.


@click.command()
@click.option("--listen", default="127.0.0.1", help="This machine's address, to answer on a phone.")
@click.option("--web-port", default="0", help="The page's port. [default: a free one]")
@click.option(
    "--iphones",
    type=bool,
    default=True,
    metavar="on|off",
    help="Also simulate an iPhone, if the ios extra is installed. [default: on]",
)
def demo(listen: str, web_port: str, iphones: bool) -> None:
    """Try Pinky on simulated phones. Nothing is kept."""
    import ssl

    from pinky.cli.lunch import order_lunch
    from pinky.client.agent.identity import AgentAccess
    from pinky.home import Home

    passphrase = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    _on_interrupt(signal.default_int_handler)
    click.echo("Starting a gateway with a simulated phone…")
    with (
        suppress(KeyboardInterrupt, click.Abort),
        TemporaryDirectory(prefix="pinky-demo-") as folder,
    ):
        home = Home(Path(folder))
        flags = [f"--listen={listen}", f"--web-port={web_port}", f"--iphones={iphones}"]
        with _gateway(home, flags) as process:
            link, scripted, yours = run(lambda reactor: _set_up(reactor, home, passphrase, process))
            click.echo("\nOpen this one-time link, and answer there when the agent wants to pay.\n")
            click.echo(f"  Link: {link}\n  Passphrase: {passphrase}\n")
            command = _pinky_in(folder)
            click.echo(f"For another browser: {command} invite\n")
            order_lunch(
                AgentAccess(
                    url=scripted["mcp_url"].removesuffix("/mcp"),
                    verify=ssl.create_default_context(),
                    headers={"Authorization": f"Bearer {scripted['token']}"},
                )
            )
            click.echo("\nThe demo stays up. To attach your own agent, give its MCP client:\n")
            click.echo("\n".join(attach_instructions(yours["mcp_url"], yours["token"])))
            if iphones and find_spec("pymobiledevice3"):
                click.echo("\nIt gets the Pixel, unless you ask it for the iPhone.")
            click.echo("\nTo review what happened, with the same passphrase:")
            click.echo(f"  {command} history list")
            click.echo("\nPress Ctrl+C to end the demo.")
            process.wait()
            raise _died(home)


def _pinky_in(folder: str) -> str:
    """For the person to paste into a shell, which on Windows is PowerShell."""
    if sys.platform == "win32":
        home, program = (each.replace("'", "''") for each in (folder, sys.argv[0]))
        return f"$env:PINKY_HOME='{home}'; & '{program}'"
    return f"PINKY_HOME={shlex.quote(folder)} {shlex.quote(sys.argv[0])}"


@contextmanager
def _gateway(home: "Home", flags: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    from pinky.home import forget_passphrases

    forget_passphrases()
    environment = {**os.environ, "PINKY_HOME": str(home.path)}
    command = [sys.executable, "-m", "twisted", "pinky", "--demo", *flags]
    command += ["--port=0", "--mcp-port=0", f"--approval-timeout={_APPROVAL_SECONDS}"]
    with (home.path / "gateway.log").open("wb") as log:
        process = subprocess.Popen(
            command,
            cwd=home.path,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        yield process
    finally:
        _on_interrupt(signal.SIG_IGN)  # Else the folder could go while the gateway writes to it.
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_STOP_SECONDS)
        process.kill()
        process.wait()


def _on_interrupt(handler: Any) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        signal.signal(getattr(signal, name, signal.SIGTERM), handler)


async def _set_up(
    reactor: Any, home: "Home", passphrase: str, process: subprocess.Popen[bytes]
) -> tuple[str, dict[str, str], dict[str, str]]:
    """Return a link for the person, and an agent each for the script and for them."""
    from twisted.internet.task import deferLater

    from pinky.client.person.rpc import RpcClient, locate
    from pinky.identity.folder import Identities

    deadline = reactor.seconds() + _START_SECONDS

    async def wait() -> None:
        await deferLater(reactor, 0.05)  # First, so that a Ctrl+C that ended it is heard of.
        if process.poll() is not None or reactor.seconds() > deadline:
            raise _died(home)

    while not home.address.exists():
        await wait()
    identities = Identities.open(reactor, home)
    await identities.passphrase.set_first(passphrase)
    await identities.database.close()

    client = await RpcClient.connect(reactor, *locate(home))
    await client.call("session.unlock", passphrase=passphrase)
    while not any(
        (each["platform"], each["state"]) == ("android", "ready")
        for each in (await client.call("status.get"))["devices"]
    ):
        await wait()
    invitation = await client.call("links.create", role="owner")
    scripted = await client.call("agents.add", name="Demo agent", scope="everything")
    yours = await client.call("agents.add", name="Your agent", scope="everything")
    client.close()
    return invitation["link"], scripted, yours


def _died(home: "Home") -> PinkyError:
    last = (home.path / "gateway.log").read_text(errors="replace").strip().rpartition("\n")[2]
    return PinkyError(f"The demo's gateway is not running. {last.removeprefix('pinky: ')}")
