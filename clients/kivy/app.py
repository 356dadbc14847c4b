"""Puts the console together, and runs it."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from twisted.internet.error import ReactorNotRunning

from pinky.client.person.desk import Desk, Home
from pinky_console import instance
from pinky_console.appearance import follow_theme
from pinky_console.console import Console
from pinky_console.kit import loop
from pinky_console.kit.overlay import close_layers
from pinky_console.kit.window import open_window

SIZE, SMALLEST = (1280, 820), (940, 600)


def main(home: Home, passphrase: str | None) -> None:
    from twisted.internet import reactor as installed
    from twisted.logger import STDLibLogObserver, globalLogBeginner

    reactor: Any = installed

    def quit() -> None:
        with suppress(ReactorNotRunning):
            reactor.stop()

    if (lock := instance.claim(home)) is None:
        sys.stderr.write(f"A console runs on {home.path} already. It was asked to come forward.\n")
        return
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    logging.getLogger("twisted").setLevel(logging.ERROR)  # It warns of every closed connection.
    globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)
    window = open_window("Pinky", SIZE, SMALLEST)
    with ExitStack() as stack:
        stack.callback(lock.release)
        loop.start(reactor)
        stack.callback(loop.stop)
        stack.enter_context(running(window, reactor, home, passphrase, quit))
        reactor.addSystemEventTrigger("before", "shutdown", stack.close)
        reactor.run()


@contextmanager
def running(
    window: Any, reactor: Any, home: Home, passphrase: str | None, quit: Callable[[], object]
) -> Iterator[Console]:
    # Only now that the window is open may the screens import it.
    from pinky_console.activity.exports import exports_of
    from pinky_console.desktop.entry import attach
    from pinky_console.shell import shell

    def close_requested(*_: object, **__: object) -> bool:
        console.on_close_request()
        return True

    console = Console(Desk(reactor, home), quit)
    with ExitStack() as stack:
        stack.callback(close_layers)
        stack.callback(exports_of(console).abandon)
        console.desk.start(passphrase)
        stack.callback(console.desk.stop)
        stack.callback(follow_theme(console, window))
        window.add_widget(root := shell(console))
        stack.callback(window.remove_widget, root)
        window.bind(on_request_close=close_requested)
        stack.callback(window.unbind, on_request_close=close_requested)
        stack.callback(attach(console))
        yield console
