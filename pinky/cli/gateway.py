"""Runs a command's Twisted work, and reaches the gateway for it."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import click

from pinky.cli.output import say
from pinky.model.clients import MIN_PASSPHRASE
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
        Deferred.fromCoroutine(work(reactor)).addBoth(finish)

    def finish(result: T | Failure) -> None:
        reactor.stop()  # It raises after Ctrl-C, when what fails is only the interruption.
        outcome.append(result)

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


def call(method: str, /, *, unlocked: object = True, **params: object) -> Any:
    """Make one RPC call, with the passphrase unless the method works without."""
    given = {name: value for name, value in params.items() if value is not None}
    return converse(lambda client: client.call(method, **given), unlocked=bool(unlocked))


def converse(talk: Callable[[Any], Awaitable[T]], *, unlocked: bool = True) -> T:
    """Hand an `RpcClient` to `talk`. Afterwards, print what everyone must know."""
    from pinky.client.person.rpc import RpcClient, Unreachable, locate
    from pinky.home import Home

    async def work(reactor: Any) -> T:
        client = await RpcClient.connect(reactor, url, profile)
        try:
            if proof is not None:
                await client.call("session.unlock", passphrase=proof)
            answer = await talk(client)
            with suppress(Unreachable):  # It may just have revoked or changed itself.
                print_notices(await client.call("status.get"))
            return answer
        finally:
            client.close()

    url, profile = locate(Home.from_environment())
    proof = passphrase() if unlocked else None
    return run(work)


def print_notices(status: dict[str, Any]) -> None:
    for notice in status["notices"]:
        say(f"Notice: {notice['text']} An owner dismisses it with `pinky rules seen`.")


def passphrase(*, new: bool = False, variable: str = "PINKY_PASSPHRASE") -> str:
    if given := os.environ.get(variable):
        return given
    if not sys.stdin.isatty():
        which = "a new" if new else "your"
        raise PinkyError(f"This needs {which} passphrase. Run it in a terminal, or set {variable}.")
    if not new:
        return str(click.prompt("Passphrase", hide_input=True, err=True))
    prompt = f"Choose your passphrase ({MIN_PASSPHRASE} characters or more)"
    while True:
        chosen = str(click.prompt(prompt, hide_input=True, confirmation_prompt=True, err=True))
        if len(chosen.strip()) >= MIN_PASSPHRASE:
            return chosen
        click.echo("That is too short.", err=True)
