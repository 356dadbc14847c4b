"""A shell that waits on the phone, to take a finger off when the connection is lost.

The server never does: an injected finger stays down, and becomes a long press. The server's own
line cannot hold the trap, since a shell in between would keep SIGHUP from a server that hangs.
"""

from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.streams import Program
from pinky.drivers.android.scrcpy.session import EXIT_SECONDS
from pinky.drivers.android.scrcpy.waiting import Changes

# adbd sends SIGHUP and then closes the input, which ends `cat`. Before Android 12 there is no
# such `input` command, and the finger stays until the next session.
LINE = "trap 'input motionevent CANCEL 0 0' HUP; cat; exit"


class Guard:
    def __init__(self, changes: Changes, shell: Shell) -> None:
        self._changes = changes
        self._shell = shell
        self._program: Program | None = None
        self._gone = False

    async def post(self) -> None:
        self._program = await self._shell.spawn(LINE, lambda _: None, self._on_exit)

    def trigger(self) -> None:
        if self._program and not self._gone:
            self._gone = True
            self._program.hang_up()

    async def dismiss(self) -> None:
        """Without its CANCEL, which would come late enough to spoil another's touch."""
        if self._program and not self._gone:
            self._program.end_input()
            await self._changes.until(lambda: self._gone, EXIT_SECONDS)
            self.trigger()

    def _on_exit(self, status: int | None) -> None:
        self._gone = True
        self._changes.notify()
