"""The console's end of the floating panel. Kivy has one window a process, so that is a child."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from pinky.client.person.desk import State
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.desktop import relay
from pinky_console.desktop.native import Report
from pinky_console.desktop.needs import Need, mishaps
from pinky_console.desktop.pipe import Message, Pipe
from pinky_console.home import needs as home
from pinky_console.kit import loop, run, theme

_LINGER_SECONDS = 10 * 60  # One card tends to follow another, and the process is slow to start.
_EXIT_SECONDS = 2
_MOST_CRASHES = 3
_CRASHES = "Its window keeps closing. Switch it off and on to try again."


class Panel:
    def __init__(
        self, console: Console, report: Report, open_window: Callable[[str | None], object]
    ) -> None:
        self._console, self._report, self._open_window = console, report, open_window
        self._child: tuple[subprocess.Popen[bytes], Pipe] | None = None
        self._state = State()
        self._needs: list[Need] = []
        self._shown: Need | None = None
        self._sent: object = None
        self._put_off: set[str] = set()
        self._allowed: set[str] = set()  # From here, by someone who has not seen how that went.
        self._crashes = 0
        self._cancel_linger: Callable[[], None] = lambda: None
        report("")

    def follow(self, state: State, needs: list[Need], *, unwanted: bool) -> None:
        """Show one of these. A card stays until it closes, so that none slips under a click."""
        with_cards = home.needs(state)  # The status and the cards come in separate messages.
        if unwanted and state.is_open:  # The window has them under Recent.
            self._allowed.clear()
        waiting = [need for need in needs if need.id in with_cards and not unwanted]
        self._needs = [*mishaps(state, self._allowed), *waiting]
        self._state = state
        if state.is_open:
            self._refresh()
        else:
            self.close()

    def prefer(self, id: str) -> None:
        self._put_off.clear()
        self._shown = next((need for need in self._needs if need.id == id), self._shown)
        self._refresh()

    def close(self) -> None:
        self._cancel_linger()
        child, self._child, self._shown, self._sent = self._child, None, None, None
        if child:
            process, pipe = child
            pipe.close()
            Thread(target=_reap, args=[process], name="panel reaper").start()

    def _refresh(self) -> None:
        wanted = {need.id: need for need in self._needs if need.id not in self._put_off}
        staying = self._shown and wanted.get(self._shown.id)
        self._shown = need = staying or next(iter(wanted.values()), None)
        if need is None:
            if self._child and self._sent:
                self._sent = None
                self._child[1].send({"show": None})
                self._cancel_linger = loop.later(_LINGER_SECONDS, self.close)
            return
        self._cancel_linger()
        state = relay.narrowed(self._state, need)
        view = {"show": need.id, "others": len(self._needs) - 1, "dark": theme.dark}
        if (view, state) != self._sent and (pipe := self._pipe()):
            self._sent = view, state
            pipe.send({**view, "state": relay.packed(state)})

    def _pipe(self) -> Pipe | None:
        if self._child is None:
            # With -P, nothing in the current folder can pose as a module.
            command = [sys.executable, "-P", "-m", "pinky_console.desktop.panel_process"]
            try:
                process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            except OSError as error:
                self._report(f"Its process could not start: {error.strerror}.")
                return None
            assert process.stdin and process.stdout
            self._child = process, Pipe(process.stdout, process.stdin, self._hear, self._crashed)
        return self._child[1]

    def _crashed(self) -> None:
        self.close()
        self._crashes += 1
        if self._crashes < _MOST_CRASHES:
            self._refresh()
        else:
            self._report(_CRASHES)

    def _hear(self, message: Message) -> None:
        if "call" in message:
            self._crashes = 0
            run(lambda: self._answer(message))
        elif "open" in message:
            self._open_window(message["open"])
        elif "seen" in message:
            self._allowed.discard(message["seen"])
            self._console.changed()
        elif "put_off" in message:
            self._put_off = {need.id for need in self._needs}
            self._allowed -= {each.id for each in self._state.outcomes if not each.is_under_way}
            self._console.changed()

    async def _answer(self, message: Message) -> None:
        assert self._child
        pipe, need = self._child[1], self._shown
        method, params = message["method"], message["params"]
        reply: Message = {"reply": message["call"]}
        try:
            if not (need and relay.is_offered(self._state, need, method, params)):
                raise PinkyError("That no longer waits for you.")
            reply["result"] = await self._call(method, params)
        except PinkyError as error:
            reply["problem"] = str(error)
        pipe.send(reply)

    async def _call(self, method: str, params: Message) -> Any:
        desk = self._console.desk
        if method == "approvals.allow":
            self._allowed.add(params["id"])
            return await desk.allow(**params)
        if method == "approvals.deny":
            return await desk.deny(**params)
        return await desk.call(method, **params)


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(_EXIT_SECONDS)
    process.kill()
    process.wait()
