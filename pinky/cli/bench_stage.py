"""Opens the phone that `pinky bench` works on, and keeps Ctrl+C from skipping a teardown."""

import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing, suppress
from typing import Any, TypeVar

import click
from twisted.internet.defer import Deferred

from pinky.bench.stage import OwnPhone, Stage
from pinky.bench.throwaway import throwaway_stage
from pinky.cli import gateway
from pinky.cli.output import say
from pinky.client.person.rpc import RpcClient, locate
from pinky.home import Home, forget_passphrases

T = TypeVar("T")


def on_stage(platform: str | None, phone: str | None, work: Callable[[Stage], Awaitable[T]]) -> T:
    if phone and platform:
        raise click.UsageError("Give either --phone or --platform.")
    own = (*locate(Home.from_environment()), gateway.passphrase()) if phone else None
    forget_passphrases()
    ended: Deferred[None] = Deferred()
    interrupted: list[bool] = []

    def interrupt() -> Deferred[None]:
        if not ended.called:
            interrupted.append(True)
            with suppress(OSError):  # The terminal may be what closed.
                say("Stopping, once the teardown has run…")
        return ended

    async def open_stage(reactor: Any, stack: AsyncExitStack) -> Stage:
        if not (own and phone):
            return await stack.enter_async_context(throwaway_stage(reactor, platform or "android"))
        url, profile, passphrase = own
        client = stack.enter_context(closing(await RpcClient.connect(reactor, url, profile)))
        await client.call("session.unlock", passphrase=passphrase)
        await client.call("agents.list")  # It takes an owner, as all that follows does.
        return Stage(client, url, profile, await OwnPhone.called(client, phone))

    async def main(reactor: Any) -> T:
        reactor.addSystemEventTrigger("before", "shutdown", interrupt)
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
            signal.signal(signal.SIGHUP, reactor.sigTerm)
        try:
            async with AsyncExitStack() as stack:
                stage = await open_stage(reactor, stack)
                stage.say, stage.interrupted = say, lambda: bool(interrupted)
                return await work(stage)
        finally:
            ended.callback(None)

    return gateway.run(main)
