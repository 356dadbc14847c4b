"""Reactors whose sockets and threads are real, and whose time is the test's."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from twisted.internet.task import Clock
from zope.interface import directlyProvides, providedBy

from tests.support.loop import reactor

_LONGEST_TOUCH = 6


class _Reactor(Clock):
    """Only a timer with no delay fires by itself."""

    def __init__(self):
        super().__init__()
        self.rightNow = reactor.seconds()  # Certificates go by the real date.
        self._loop = asyncio.get_event_loop()
        directlyProvides(self, providedBy(reactor))

    def __getattr__(self, name):
        return getattr(reactor, name)

    def callLater(self, delay, *arguments, **keywords):
        call = super().callLater(delay, *arguments, **keywords)
        if delay <= 0:
            self._loop.call_soon(self.advance, 0)
        return call


class PhoneReactor(_Reactor):
    def hurry(self):
        """So that a swipe which somebody waits for takes no real time."""
        delays = [call.getTime() - self.seconds() for call in self.getDelayedCalls()]
        if delays and min(delays) <= _LONGEST_TOUCH:
            self.advance(max(0, min(delays)) + 1e-6)


class GatewayReactor(_Reactor):
    """It can hold back one answer of the disk or a phone, which stops a step at that point."""

    def __init__(self):
        super().__init__()
        self._answers_to_go = None
        self.held = None

    def callFromThread(self, function, *arguments):
        self._loop.call_soon_threadsafe(self._answer, lambda: function(*arguments))

    def hold(self, after):
        self._answers_to_go = after

    def let_go(self):
        held, self.held, self._answers_to_go = self.held, None, None
        if held:
            held()

    def is_due(self, seconds):
        return any(call.getTime() <= self.seconds() + seconds for call in self.getDelayedCalls())

    def _answer(self, deliver):
        if self._answers_to_go == 0:
            self._answers_to_go, self.held = None, deliver
            return
        if self._answers_to_go:
            self._answers_to_go -= 1
        deliver()


class Stillness:
    """Knows when nothing in this process will happen until a clock moves."""

    def __init__(self, patch, phone_clocks):
        self._phone_clocks = phone_clocks
        self._loop = asyncio.get_event_loop()
        self._others = set(threading.enumerate())
        self._work = []
        submit = ThreadPoolExecutor.submit

        def counted(*arguments, **keywords):
            self._work.append(submit(*arguments, **keywords))
            return self._work[-1]

        patch.setattr(ThreadPoolExecutor, "submit", counted)

    async def wait(self):
        while True:
            # In this order: a thread's last act is to wake the loop.
            if self._threads_work():
                await asyncio.sleep(0.001)
                for clock in self._phone_clocks:
                    clock.hurry()
            elif self._loop_works():
                await asyncio.sleep(0)
            else:
                return

    def _threads_work(self):
        self._work = [each for each in self._work if not each.done()]
        # A pool's threads outlive their work, and are no daemons.
        return self._work or any(it.daemon for it in set(threading.enumerate()) - self._others)

    def _loop_works(self):
        """On loopback, what has been written can be read at once."""
        now = reactor.seconds()
        due = any(call.getTime() <= now for call in reactor.getDelayedCalls())
        return due or self._loop._ready or self._loop._selector.select(0)
