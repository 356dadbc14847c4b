"""The event loop that all tests share, and ways to wait on it."""

import asyncio

from twisted.internet import asyncioreactor
from twisted.internet.defer import ensureDeferred
from twisted.internet.task import deferLater

_loop = asyncio.new_event_loop()
asyncio.set_event_loop(_loop)
asyncioreactor.install(_loop)

from twisted.internet import reactor  # noqa: E402

reactor.startRunning(installSignalHandlers=False)


def as_future(awaitable):
    """Make a Deferred, or a coroutine that awaits Deferreds, awaitable in an `aio` test."""
    return ensureDeferred(awaitable).asFuture(_loop)


def wait(awaitable):
    """Run the loop until a Deferred, or a coroutine that awaits Deferreds, has its result."""
    return _loop.run_until_complete(as_future(awaitable))


def wait_aio(coroutine):
    return _loop.run_until_complete(coroutine)


async def until(condition, seconds=20):
    """Poll until `condition()` is true, and return its value."""
    deadline = reactor.seconds() + seconds
    while not (value := condition()):
        assert reactor.seconds() < deadline, f"still false after {seconds} s"
        await deferLater(reactor, 0.02)
    return value


def stop():
    reactor.callLater(0, reactor.stop)
    _loop.run_forever()
