"""The floating panel's process. It ends with its pipe, and so with the console."""

import logging
import os
import signal
import sys
from typing import Any

from pinky.client.person.desk import Home
from pinky_console.desktop.pipe import Message, Pipe
from pinky_console.kit import loop
from pinky_console.kit.window import open_window

_WIDTH = 400
_HINTS = {
    "SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN": "1",  # Windows.
    "SDL_MAC_BACKGROUND_APP": "1",
}


def main() -> None:
    from twisted.internet import reactor

    # Whatever a library prints must not get into the pipe.
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the console's to handle.
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    os.environ.update(_HINTS)
    window = open_window(
        "Pinky needs you",
        (_WIDTH, 480),
        window_state="hidden",
        borderless=1,
        resizable=1,  # Else SDL moves it with each change of height.
        always_on_top=1,
        show_taskbar_icon=0,
    )
    _run(window, reactor, outgoing)


def _run(window: Any, reactor: Any, outgoing: Any) -> None:
    # Only now that the window is open may the screens import it.
    from pinky_console.desktop.panel_window import PanelWindow

    def send(message: Message) -> None:
        pipe.send(message)

    loop.start(reactor)
    panel = PanelWindow(window, Home.from_environment(), send)
    # It has nothing to save, and a card must not outstay the console.
    pipe = Pipe(sys.stdin.buffer, outgoing, panel.hear, lambda: os._exit(0))
    reactor.run(installSignalHandlers=False)


if __name__ == "__main__":
    main()
