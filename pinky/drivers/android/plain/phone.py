"""Works a phone with nothing but the commands that Android ships."""

import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pinky.drivers import settling
from pinky.drivers.android.adb.client import Cause, CommandFailed, Output
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.unlogged import run_unlogged
from pinky.drivers.android.attaching.advice import INPUT_DENIED, LOOK_FIRST, NO_APPS
from pinky.drivers.android.output import packages
from pinky.drivers.android.plain.input_commands import Keystrokes, commands_for
from pinky.drivers.android.plain.reader import Film, Reader
from pinky.drivers.android.watching.testimony import Testimony
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Drag, Input, Launch, Pinch, Strokes, Type
from pinky.model.phones import App, Picture, Settled, Snapshot

# NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sets them: a running app is resumed.
_LIKE_AN_ICON = "0x10200000"
_LISTING_SECONDS = 1.0  # A launch follows the listing in which its app was found.
_COMPLAINT = re.compile(r"^(Error|Exception|Unknown command|java\.lang\.)", re.MULTILINE)


class PlainDriver:
    def __init__(
        self, clock: Any, jobs: Jobs, shell: Shell, sdk: int, testimony: Testimony
    ) -> None:
        self._testimony = testimony
        self._clock = clock
        self._shell = shell
        self._sdk = sdk
        self._reader = Reader(clock, jobs, shell, testimony)
        # Kept only to tell whether an input has had its effect yet; never returned.
        self._last_seen: Snapshot | None = None
        self._before_input: Snapshot | None = None
        self._listing: tuple[float, dict[str, str]] = 0.0, {}

    async def read(self) -> Snapshot:
        return (await self._reading()).snapshot

    async def settle(self, limit: float) -> Settled:
        settled = await settling.settle(self._clock, self._reading, limit, self._before_input)
        if settled.quiet:
            self._before_input = None
        return settled

    async def without_tree(self, problem: str, display: int) -> Snapshot:
        with self.reaching_the_phone():
            return await self._reader.around(None, problem, display)

    async def is_locked(self) -> bool:
        with self.reaching_the_phone():
            return await self._reader.is_locked()

    async def list_windows(self, display: int) -> None:
        """For the testimony."""
        with self.reaching_the_phone():
            await self._reader.list_windows(display)

    async def screenshot(self, display: int = 0, film: Film | None = None) -> Picture:
        with self.reaching_the_phone():
            return await self._reader.screenshot(display, film)

    async def app_ids(self) -> Sequence[str]:
        """Those that can be launched."""
        return list(await self._launchable())

    async def ask(self, line: str) -> str:
        """What a command that changes nothing prints."""
        with self.reaching_the_phone():
            return (await self._shell.query(line)).text

    async def current_user(self) -> int:
        user = (await self.ask("am get-current-user")).strip()
        if not user.isdecimal():
            raise Refusal(Status.UNSUPPORTED, "The phone does not say which user is signed in.")
        return int(user)

    def check(self, input: Input) -> None:
        if not isinstance(input, Launch):
            commands_for(input, self._sdk)

    def aimed(self) -> None:
        """An input is about to go to the screen last read, by whatever means."""
        self._before_input = self._last_seen

    async def try_input(self) -> None:
        """Press a key that no app acts on."""
        _check_injected(await self._run_once("input keyevent 0"))

    async def send(self, input: Keystrokes | Drag | Pinch | Strokes) -> None:
        if isinstance(input, Type) and input.secret:
            await self._type_secret(input)
            return
        for sent, line in enumerate(commands_for(input, self._sdk)):
            try:
                _check_injected(await self._run_once(line))
            except Refusal:
                if not sent:
                    raise
                raise Refusal(
                    Status.UNCERTAIN, f"The phone stopped taking the input partway. {LOOK_FIRST}"
                ) from None

    async def _type_secret(self, input: Type) -> None:
        line = " && ".join(commands_for(input, self._sdk))
        with self.reaching_the_phone():
            status = await run_unlogged(self._clock, self._shell, line)
        if status != 0:
            raise Refusal(Status.UNCERTAIN, f"The phone may not have taken all of it. {LOOK_FIRST}")

    async def _reading(self) -> settling.Reading:
        began = self._clock.seconds()
        with self.reaching_the_phone():
            reading = await self._reader.read()
        self._testimony.read(self._testimony.labels.labelled(reading.snapshot), began)
        self._last_seen = reading.snapshot
        return reading

    async def _launchable(self) -> dict[str, str]:
        output = await self.ask(packages.LAUNCHABLE_COMMAND)
        if not (components := packages.parse_launchable(output)):
            raise Refusal(Status.DEVICE_OFFLINE, NO_APPS)
        self._listing = self._clock.seconds(), components
        return components

    async def launch(self, app: App, display: int) -> None:
        listed_at, components = self._listing
        if app.id not in components or abs(self._clock.seconds() - listed_at) > _LISTING_SECONDS:
            components = await self._launchable()
        component = components.get(app.id)
        if component is None:
            raise _not_launchable(app)
        start = f"am start --display {display}" if display else "am start"
        output = await self._run_once(
            f"{start} {packages.LAUNCHER_INTENT} -f {_LIKE_AN_ICON} -n {shlex.quote(component)}"
        )
        _check_launched(output, app)

    async def _run_once(self, line: str) -> Output:
        try:
            return await self._shell.run_once(line)
        except CommandFailed as failure:
            if not failure.sent:
                message = f"Nothing was sent. {self._unreachable(failure)}"
                raise Refusal(Status.DEVICE_OFFLINE, message) from None
            raise Refusal(
                Status.UNCERTAIN,
                f"The input went out, but may or may not have landed. "
                f"{self._unreachable(failure)} {LOOK_FIRST}",
            ) from None

    @contextmanager
    def reaching_the_phone(self) -> Iterator[None]:
        try:
            yield
        except CommandFailed as failure:
            raise Refusal(Status.DEVICE_OFFLINE, self._unreachable(failure)) from None

    def _unreachable(self, failure: CommandFailed) -> str:
        cause = {
            Cause.DISCONNECTED: "The connection to the phone is lost",
            Cause.OVERDUE: f"The phone did not answer within {self._shell.deadline:g} s",
            Cause.TOO_LONG: "The phone's answer had no end",
        }[failure.cause]
        return f"{cause}. Check its cable or Wi-Fi, and restart it if that does not help."


def _check_injected(output: Output) -> None:
    """The output stays out of every message, since it can quote what was typed."""
    if "INJECT_EVENTS" in output.all_text:
        raise Refusal(Status.DEVICE_NEEDS_SETUP, INPUT_DENIED)
    if _failed(output):
        raise Refusal(
            Status.UNCERTAIN, f"The phone reported an error while taking the input. {LOOK_FIRST}"
        )


def _check_launched(output: Output, app: App) -> None:
    if re.search(r"does not exist|unable to resolve", output.all_text):
        raise _not_launchable(app)
    if re.search(
        r"Permission Denial|^Error: (Activity not started|Not allowed)", output.all_text, re.M
    ):
        raise Refusal(
            Status.UNSUPPORTED,
            f"Android would not let adb open {app.name}. Tap its icon instead.",
        )
    if _failed(output):
        raise Refusal(
            Status.UNCERTAIN, f"The phone reported an error while opening {app.name}. {LOOK_FIRST}"
        )


def _failed(output: Output) -> bool:
    """Android's commands often report an error and exit with 0."""
    return output.status != 0 or bool(_COMPLAINT.search(output.all_text))


def _not_launchable(app: App) -> Refusal:
    return Refusal(
        Status.NOT_FOUND,
        f"{app.name} is not installed, is disabled or has no icon. List the phone's apps to see "
        "which can be opened.",
    )
