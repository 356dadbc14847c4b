"""Runs Kivy inside Twisted's reactor: quickly while something happens, and slowly otherwise."""

import logging
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from kivy.base import EventLoop, ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.lang import Builder
from twisted.internet.threads import deferToThreadPool

from pinky.model.errors import PinkyError

T = TypeVar("T")

# Whether the window can be seen after each of its events.
SHOWS = {
    "on_hide": False,
    "on_minimize": False,
    "on_show": True,
    "on_restore": True,
    "on_maximize": True,
}

# SDL has no descriptor to wait on, so its events are polled for.
_BUSY_STEP = 1 / 120
_IDLE_STEP = 1 / 30
_HIDDEN_STEP = 1 / 8
_BUSY_SECONDS = 0.3

_log = logging.getLogger(__name__)


class Loop(ExceptionHandler):
    def __init__(self) -> None:
        self.reactor: Any = None
        self.tell: Callable[[BaseException], object] = lambda error: None
        self._next: Any = None
        self._turned = self._stirred = 0.0
        self.visible = True
        self._events = {
            **{event: partial(self._set_visible, shows) for event, shows in SHOWS.items()},
            "mouse_pos": lambda *_: self._stir(),
            "on_key_down": lambda *_: self._stir(),
        }

    def start(self, reactor: Any) -> None:
        self.reactor = reactor
        ExceptionManager.add_handler(self)
        EventLoop.window.bind(**self._events)
        self._next = reactor.callLater(0, self._turn)

    def stop(self) -> None:
        ExceptionManager.remove_handler(self)
        EventLoop.window.unbind(**self._events)
        if self._next and self._next.active():
            self._next.cancel()
        self._next = None

    def wake(self) -> None:
        """Run what Kivy's clock has due, and draw, at once. Any thread may call this."""
        if self.reactor:
            self.reactor.callFromThread(self.hurry)

    def hurry(self) -> None:
        """As `wake`, on the reactor's own thread."""
        if self._next and self._next.active():
            wait = max(0, self._turned + _BUSY_STEP - monotonic())
            if wait < self._next.getTime() - self.reactor.seconds():
                self._next.reset(wait)

    def later(self, seconds: float, callback: Callable[[], object]) -> Callable[[], None]:
        """Call back once, unless the returned function is called first."""
        call = self.reactor.callLater(seconds, self.guarded, callback)
        return lambda: call.cancel() if call.active() else None

    def every(self, seconds: float, callback: Callable[[], object]) -> Callable[[], None]:
        cancel: Callable[[], None]

        def again() -> None:
            nonlocal cancel
            cancel = self.later(seconds, again)
            callback()

        cancel = self.later(seconds, again)
        return lambda: cancel()

    async def off_thread(self, work: Callable[..., T], *arguments: object) -> T:
        """For work that would hold up the window."""
        pool = self.reactor.getThreadPool()
        done: T = await deferToThreadPool(self.reactor, pool, work, *arguments)
        return done

    def guarded(self, step: Callable[[], object]) -> None:
        try:
            step()
        except Exception as error:
            self.handle_exception(error)

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, PinkyError):
            _log.error("The console met an error", exc_info=exception)
        try:
            self.tell(exception)
        except Exception:
            _log.exception("It could not be shown")
        return ExceptionManager.PASS

    def catch_up(self) -> None:
        """Take the window's events, and lay out what they changed."""
        for step in (EventLoop.window.mainloop, Clock.tick, Builder.sync, Clock.tick_draw):
            self.guarded(step)

    def _turn(self) -> None:
        self._turned = monotonic()
        self.catch_up()
        self.guarded(self.draw)
        if self._next:
            busy = self._turned - self._stirred < _BUSY_SECONDS
            pace = _HIDDEN_STEP if not self.visible else _BUSY_STEP if busy else _IDLE_STEP
            # However long a frame took, the network gets its turn.
            wait = max(0.002, self._turned + pace - monotonic())
            self._next = self.reactor.callLater(wait, self._turn)

    def draw(self) -> None:
        window = EventLoop.window
        if self.visible and window.canvas.needs_redraw:
            window.dispatch("on_draw")
            window.dispatch("on_flip")
            self._stir()

    def _stir(self) -> None:
        self._stirred = monotonic()

    def _set_visible(self, visible: bool, *_: object) -> None:
        self.visible = visible
        EventLoop.window.canvas.ask_update()


loop = Loop()
