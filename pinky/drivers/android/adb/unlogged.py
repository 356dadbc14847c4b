"""Runs a command line that holds a secret."""

from typing import Any

from twisted.internet.defer import Deferred

from pinky.drivers.android.adb.shell import Shell


async def run_unlogged(clock: Any, shell: Shell, line: str) -> int | None:
    """adbd writes each command line to the phone's log, but not what a command reads.

    Return the exit status, or None if it gave none. `CommandFailed` means that it never ran.
    """
    ended: Deferred[int | None] = Deferred()
    program = await shell.spawn("sh", lambda _: None, ended.callback)
    program.end_input(f"{line}\n".encode())
    try:
        return await ended.addTimeout(shell.deadline, clock, lambda *_: None)
    finally:
        program.hang_up()
