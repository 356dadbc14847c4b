"""Reads a phone's screen with the commands that Android ships."""

from collections.abc import Awaitable, Callable
from typing import Any

from twisted.internet.task import deferLater

from pinky.drivers.android.adb.client import Cause, CommandFailed, Output
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.apps.names import name_of
from pinky.drivers.android.attaching.advice import AUTOMATION_HELD
from pinky.drivers.android.output import dump, packages, screencap, windows
from pinky.drivers.android.watching.testimony import Testimony
from pinky.drivers.settling import Reading
from pinky.locks import Lock
from pinky.model.errors import Refusal, Status
from pinky.model.media import Clip
from pinky.model.phones import App, Picture, Snapshot
from pinky.model.tree import Tree
from pinky.screen import BadTree, parse_tree

Film = Callable[[], Awaitable[Clip | None]]

# A dump that was abandoned holds the phone's automation until it has finished dying.
_PAUSE_WHEN_HELD = 0.5
_NO_DISPLAY = (
    "The phone did not describe its display, or an app garbled the description. Wait if it is "
    "starting up; otherwise close the app that was opened last, or restart the phone."
)
_SCREEN_OFF = "The phone's screen is off, so there is nothing to capture. Wake the phone."
_NO_FRAME = "The background display sent no picture. Observe again."
_PROTECTED = (
    "The app in front protects its screen from capture. Read the screen's text instead, "
    "or leave this screen."
)
_CAPTURE_REFUSED = (
    "The phone refused to capture the screen, as it does when an app or a work policy "
    "protects it. Read the screen's text instead."
)


class Reader:
    """Raises `CommandFailed` when the phone cannot be reached."""

    def __init__(self, clock: Any, jobs: Jobs, shell: Shell, testimony: Testimony) -> None:
        self._testimony = testimony
        self._clock = clock
        self._jobs = jobs
        self._shell = shell
        self._dumping = Lock()  # The phone would kill a second dump.

    async def read(self) -> Reading:
        reading = await self._read_once()
        if reading.snapshot.tree is not None and reading.snapshot.app is None:
            return await self._read_once()
        return reading

    async def is_locked(self) -> bool:
        state = _windows(await self._shell.query(windows.COMMAND))
        return state.keyguard or state.asleep

    async def list_windows(self, display: int) -> windows.Windows:
        listed = self._testimony.expect_windows(display)
        state = _windows(await self._shell.query(windows.COMMAND), display)
        listed(state)
        return state

    async def screenshot(self, display: int, film: Film | None) -> Picture:
        """From `film` if that gives a frame. Only the window list knows what must be covered."""
        before = _capturable(await self.list_windows(display), display)
        try:
            data: bytes | Clip | None = await film() if film else None
            if data is None and display:
                raise Refusal(Status.SCREEN_UNREADABLE, _NO_FRAME)
            data = data or await self._capture()
        except CommandFailed as failure:
            if failure.cause is Cause.DISCONNECTED:
                raise
            raise Refusal(
                Status.SCREEN_UNREADABLE, self._unfinished("screenshot", failure)
            ) from None
        after = _capturable(await self.list_windows(display), display)
        if data is None:
            raise Refusal(Status.SCREEN_UNREADABLE, _CAPTURE_REFUSED)
        same = before.focused_package == after.focused_package
        areas = (*before.foreign, *before.showing_through, *after.foreign, *after.showing_through)
        return Picture(
            data=data,
            app_id=after.focused_package if same else None,
            foreign=tuple(dict.fromkeys(areas)),
        )

    async def _read_once(self) -> Reading:
        tree, problem, seconds = None, "", 0.0
        try:
            tree, seconds = await self._tree()
        except dump.DumpFailed as failure:
            problem = str(failure)
        # After the dump, which can take seconds, so that this is the newer of the two.
        return Reading(await self.around(tree, problem), seconds)

    async def around(self, tree: Tree | None, problem: str, display: int = 0) -> Snapshot:
        """All of a snapshot but its tree."""
        listed = self._testimony.expect_windows(display)
        output = await self._shell.query(f"{packages.HOME_COMMAND}; {windows.COMMAND}")
        state = _windows(output, display)
        self._testimony.home = packages.parse_home(output.text) or ""
        listed(state)
        package, app = state.focused_package, None
        if package and (tree is None or tree.app_id in ("", package)):
            home = package == self._testimony.home
            app = App(id=package, name=name_of(package), home=home)
        return Snapshot(
            size=state.size,
            app=app,
            tree=tree,
            problem=problem,
            locked=state.keyguard or state.asleep,
            keyboard_shown=state.keyboard_shown,
            keyboard_area=state.keyboard_area,
            foreign=state.foreign,
        )

    async def _tree(self) -> tuple[Tree, float]:
        """The tree, and how long the phone took to give it."""
        async with self._dumping:
            try:
                return await self._dump()
            except dump.AutomationHeld:
                await deferLater(self._clock, _PAUSE_WHEN_HELD)
            try:
                return await self._dump()
            except dump.AutomationHeld:
                raise Refusal(Status.DEVICE_BUSY, AUTOMATION_HELD) from None

    async def _dump(self) -> tuple[Tree, float]:
        started = self._clock.seconds()
        try:
            output = await self._shell.query(dump.COMMAND, terminal=True)
        except CommandFailed as failure:
            if failure.cause is Cause.DISCONNECTED:
                raise
            raise dump.DumpFailed(self._unfinished("description of the screen", failure)) from None
        seconds = self._clock.seconds() - started
        xml = dump.extract_xml(output.stdout + output.stderr, output.status)
        try:
            # The largest tree allowed takes too long to parse on the reactor.
            return await self._jobs.run(lambda _: parse_tree(xml), self._shell.deadline), seconds
        except BadTree as error:
            cause = str(error).partition(". ")[0]  # The rest is advice for a saved file.
            raise dump.DumpFailed(
                f"The phone's description of the screen cannot be used. {cause}. "
                "Try again, or use a screenshot."
            ) from None

    async def _capture(self) -> bytes | None:
        output = await self._shell.query(screencap.COMMAND)
        if screencap.guessed_the_panel(output.stderr + output.stdout[:200]):
            displays = await self._shell.query(screencap.DISPLAYS_COMMAND)
            if panel := screencap.parse_main_panel(displays.text):
                output = await self._shell.query(f"{screencap.COMMAND} -d {panel}")
        return screencap.extract_png(output.stdout)

    def _unfinished(self, what: str, failure: CommandFailed) -> str:
        if failure.cause is Cause.TOO_LONG:
            return f"The phone's {what} is larger than Pinky accepts. Move to another screen."
        return (
            f"The {what} timed out after {self._shell.deadline:g} s. Try again, over a cable "
            "if the phone is on Wi-Fi."
        )


def _windows(output: Output, display: int = 0) -> windows.Windows:
    state = windows.parse_windows(output.text, display)
    if state is None:
        raise Refusal(Status.SCREEN_UNREADABLE, _NO_DISPLAY)
    return state


def _capturable(state: windows.Windows, display: int) -> windows.Windows:
    """In either case the phone would hand over a black picture as if it were the screen."""
    if state.asleep and not display:
        raise Refusal(Status.SCREEN_UNREADABLE, _SCREEN_OFF)
    if state.secure:
        raise Refusal(Status.SCREEN_UNREADABLE, _PROTECTED)
    return state
