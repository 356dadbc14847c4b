"""Enters a PIN on the lock screen: at most once, and never into anything else."""

from collections.abc import Awaitable, Callable
from typing import Any

from twisted.internet.task import deferLater

from pinky.drivers.android.adb.client import Cause, CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.unlogged import run_unlogged
from pinky.drivers.android.attaching.advice import INPUT_DENIED
from pinky.drivers.android.output import keyguard
from pinky.drivers.android.output.keyguard import Keyguard
from pinky.drivers.android.plain.input_commands import commands_for
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Type
from pinky.model.pins import check_pin
from pinky.model.tree import Tree

ReadTree = Callable[[], Awaitable[Tree | None]]

_PAUSE = 0.25
_TIME_TO_SWITCH = 3
_TIME_FOR_THE_PAD = 1.5  # It slides in, and a face or a trusted device has its chance.
_TIME_TO_CONFIRM_ITSELF = 2  # Many phones need no Enter, which would then reach an app.
_TIME_TO_VERIFY = 4
_MOVED_ON = 86  # An exit status.

_BY_HAND = "Unlock it on the phone."
_COVERED = (
    "Something is in front of the lock screen, such as a call or an alarm, so the PIN was not "
    "entered. Close it, or unlock the phone by hand."
)
_PAUSING = (
    "The phone takes no PIN for a while, after too many wrong ones, so it was not entered. "
    "Try again when its screen says so."
)
_UNSURE = "The PIN may have been entered, but {}. Look at the phone before trying again."


async def unlock(clock: Any, shell: Shell, read_tree: ReadTree, pin: str | None) -> bool:
    """False when the PIN was entered and the phone stayed locked.

    Any `Refusal` but `uncertain` promises that it was not entered. With no PIN, only a lock
    screen that asks for none is opened.
    """
    if pin is not None:
        check_pin(pin)
    attempt = _Attempt(clock, shell, read_tree)
    try:
        return await attempt.run(pin)
    except CommandFailed:
        if attempt.entered:
            raise Refusal(Status.UNCERTAIN, _UNSURE.format("the connection failed")) from None
        raise Refusal(
            Status.DEVICE_OFFLINE,
            "The phone does not answer, and the PIN was not entered. Check its cable or Wi-Fi.",
        ) from None


class _Attempt:
    def __init__(self, clock: Any, shell: Shell, read_tree: ReadTree) -> None:
        self.entered = False
        self._read_tree = read_tree
        self._clock = clock
        self._shell = shell

    async def run(self, pin: str | None) -> bool:
        lock = await self._wake()
        if not lock.showing:
            return True
        if lock.wants_sim_pin:  # Three wrong ones block the SIM.
            raise _locked(f"The phone is asking for its SIM's PIN. {_BY_HAND}")
        if lock.occluded:
            raise _locked(_COVERED)
        await self._check_first_unlock(lock.user)
        kind = keyguard.parse_kind((await self._shell.query(keyguard.KIND_COMMAND)).text, lock.user)
        await self._shell.run_once("wm dismiss-keyguard")
        lock = await self._wait(_open, _TIME_FOR_THE_PAD)
        if not lock.showing:
            return True
        # Not through scrcpy, which could hold the keys back until an app is in front.
        keys = commands_for(Type(_suitable(pin, kind)), sdk=0)
        if keyguard.is_pausing(await self._read_tree()):
            raise _locked(_PAUSING)
        if not await self._on_the_lock_screen(lock, keys):
            if _open(await self._wait(_open, _TIME_FOR_THE_PAD)):
                return True
            raise _locked(_COVERED)
        lock = await self._wait(_open, _TIME_TO_CONFIRM_ITSELF)
        if not lock.showing:
            return True
        submitted = await self._on_the_lock_screen(lock, ["input keyevent KEYCODE_ENTER"])
        opened = _open(await self._wait(_open, _TIME_TO_VERIFY))
        if not (opened or submitted):
            raise Refusal(Status.UNCERTAIN, _UNSURE.format("something covered the lock screen"))
        return opened

    async def _wake(self) -> Keyguard:
        lock = await self._look()
        if lock.showing and not (lock.asleep or lock.occluded):
            # This empties the pad. Delete keys could reach an app, and erase its text.
            await self._switch(lock, "SLEEP", lambda now: now.asleep)
        elif not lock.showing and not lock.asleep:
            return lock
        return await self._switch(lock, "WAKEUP", lambda now: not now.asleep)

    async def _switch(self, lock: Keyguard, key: str, done: Callable[[Keyguard], bool]) -> Keyguard:
        output = await self._shell.run_once(_aimed(lock, f"input keyevent KEYCODE_{key}"))
        if "INJECT_EVENTS" in output.all_text:
            raise Refusal(Status.DEVICE_NEEDS_SETUP, INPUT_DENIED)
        if not done(lock := await self._wait(done, _TIME_TO_SWITCH)):
            raise _locked(f"The phone's screen would not turn off or on. {_BY_HAND}")
        # A screen saver takes a moment to leave.
        return await self._wait(lambda now: not now.occluded, 1) if lock.occluded else lock

    async def _check_first_unlock(self, user: int) -> None:
        """Until then the user's storage is still encrypted."""
        state = (await self._shell.query(f"am get-started-user-state {user}")).text.strip()
        if state in ("BOOTING", "RUNNING_LOCKED"):
            raise _locked(
                "The phone has restarted, and its first unlock must be done on the phone."
            )

    async def _on_the_lock_screen(self, lock: Keyguard, commands: list[str]) -> bool:
        """The phone itself checks once more, so that no network delay lies in between."""
        if not lock.takes_keys:
            return False
        keys = " && ".join(_aimed(lock, command) for command in commands)
        line = f"{lock.unchanged_command} || exit {_MOVED_ON}; {keys}"
        status = await run_unlogged(self._clock, self._shell, line)
        if status == _MOVED_ON:
            return False
        self.entered = True
        if status is None:
            raise CommandFailed(Cause.DISCONNECTED, sent=True)
        if status != 0:
            raise Refusal(Status.UNCERTAIN, _UNSURE.format("the phone reported an error"))
        return True

    async def _wait(self, done: Callable[[Keyguard], bool], seconds: float) -> Keyguard:
        for _ in range(round(seconds / _PAUSE)):
            if done(lock := await self._look()):
                return lock
            await deferLater(self._clock, _PAUSE)
        return await self._look()

    async def _look(self) -> Keyguard:
        if lock := keyguard.parse_keyguard((await self._shell.query(keyguard.COMMAND)).text):
            return lock
        if self.entered:
            raise Refusal(Status.UNCERTAIN, _UNSURE.format("the phone did not show its state"))
        raise _locked(f"The phone does not say whether its lock screen shows. {_BY_HAND}")


def _suitable(pin: str | None, kind: str) -> str:
    if kind == "pattern":
        raise Refusal(Status.UNSUPPORTED, f"Pinky cannot draw a pattern. {_BY_HAND}")
    if pin is None:
        raise _locked(
            f"The phone asks for its PIN, and none is saved. {_BY_HAND} "
            "Or save the PIN with `pinky phones pin`."
        )
    if kind == "pin" and not pin.isdecimal():  # A space would submit what came before it.
        raise _locked("The phone asks for a PIN of digits alone, so this one was not entered.")
    return pin


def _aimed(lock: Keyguard, command: str) -> str:
    return command.replace("input ", "input -d 0 ", 1) if lock.per_display else command


def _open(lock: Keyguard) -> bool:
    return not lock.showing


def _locked(message: str) -> Refusal:
    return Refusal(Status.DEVICE_LOCKED, message)
