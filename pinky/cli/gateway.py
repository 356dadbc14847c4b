"""Runs a command's Twisted work, and reaches the gateway for it."""

import os
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import click

from pinky.model.errors import PinkyError

T = TypeVar("T")


def run(work: Callable[[Any], Coroutine[Any, Any, T]]) -> T:
    """Run the reactor for one coroutine. A process can do this only once."""
    from twisted.internet import reactor as installed
    from twisted.internet.defer import Deferred
    from twisted.logger import globalLogBeginner
    from twisted.python.failure import Failure

    reactor: Any = installed
    outcome: list[T | Failure] = []

    def start() -> None:
        running = Deferred.fromCoroutine(work(reactor))
        running.addBoth(outcome.append).addBoth(lambda _: reactor.stop())

    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    reactor.callLater(0, start)
    reactor.run()
    for number, handler in handlers.items():
        signal.signal(number, handler)
    if not outcome:
        raise click.Abort()
    if isinstance(outcome[0], Failure):
        outcome[0].raiseException()
    return outcome[0]


def call(method: str, /, *, as_owner: bool = True, **params: object) -> Any:
    """Make one RPC call, with the passphrase unless the method works without."""
    from pinky.client.rpc import RpcClient, locate
    from pinky.home import Home

    async def work(reactor: Any) -> Any:
        client = await RpcClient.connect(reactor, url, profile)
        try:
            return await client.call(method, **given)
        finally:
            client.close()

    url, profile = locate(Home.from_environment())
    given = {name: value for name, value in params.items() if value is not None}
    if as_owner:
        given["passphrase"] = passphrase()
    return run(work)


def passphrase(*, new: bool = False) -> str:
    if given := os.environ.get("PINKY_PASSPHRASE"):
        return given
    if not sys.stdin.isatty():
        raise PinkyError(
            "This needs the owner's passphrase. Run it in a terminal, or set PINKY_PASSPHRASE."
        )
    prompt = "Choose the owner's passphrase" if new else "Passphrase"
    return str(click.prompt(prompt, hide_input=True, confirmation_prompt=new, err=True))
