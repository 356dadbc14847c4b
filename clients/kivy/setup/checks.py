"""The doctor's checks, with what is wrong and its fix first."""

from collections.abc import Callable, Sequence
from functools import partial

from pinky.client.person.desk import State, Values
from pinky.model.checks import Health
from pinky.model.figures import counted
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Icon,
    Label,
    Row,
    Spinner,
    Tone,
    View,
    Wrap,
    banner,
    emblem,
    foreign,
    list_row,
    loop,
    one_line,
    panel,
    rows,
    run,
)
from pinky_console.setup.progress import waiting

_AGAIN_SECONDS = 10
_BUSY = "Keep it unlocked. This can take half a minute."
_MARKS: dict[str, tuple[str, Tone]] = {  # The worst first.
    Health.BROKEN: ("alert_circle_outline", "danger"),
    Health.LIMITED: ("alert_outline", "warn"),
    Health.SKIPPED: ("minus_circle_outline", "calm"),
    Health.OK: ("check_circle_outline", "good"),
}
_NAMES = {
    "adb": "adb",
    "background": "Background mode",
    "coredevice": "CoreDevice",
    "developer_mode": "Developer Mode",
    "disk_image": "The developer disk image",
    "https": "HTTPS",
    "input": "Taps and keys",
    "ios_extra": "Support for iPhones",
    "ocr": "Reading text in pictures",
    "runner": "WebDriverAgent's app",
    "scrcpy_server": "The video server",
    "screen": "Reading the screen",
    "takeover": "Taking over by touch",
    "usbmuxd": "usbmuxd",
    "video": "Live picture",
    "webdriveragent": "WebDriverAgent",
    "wireless_discovery": "Finding phones on Wi-Fi",
    "wireless_pairing": "Pairing over Wi-Fi",
}
_ONLY_FOR = {
    **dict.fromkeys(("adb", "scrcpy_server", "wireless_discovery", "wireless_pairing"), "android"),
    **dict.fromkeys(("usbmuxd", "ios_extra", "disk_image"), "ios"),
}


class PhoneChecks(Column):
    """They run again when the phone changes, and now and then while it has something to fix."""

    def __init__(self, console: Console, device: str, another: Callable[[], None]) -> None:
        super().__init__(gap=16)
        self._console, self._device, self._another = console, device, another
        self._name = device
        self._state: str | None = None
        self._of_gateway: Sequence[Values] = ()
        self._displayed: object = None
        self._cancel: Callable[[], None] = lambda: None  # The examination, or the wait for one.
        self.while_mounted(lambda: console.desk.watch(self._follow))
        self.while_mounted(lambda: lambda: self._cancel())

    def _follow(self, state: State) -> None:
        phone = state.phone(self._device)
        self._name = foreign(phone["name"]) if phone else self._name
        if (now := phone["state"] if phone else "") != self._state:
            self._state = now
            self._begin()

    def _begin(self) -> None:
        self._cancel()
        self._displayed = None
        self.show(_heading(Spinner(size=24, width=44), f"Checking {self._name}…", _BUSY))
        self._run(fix=True)

    def _run(self, *, fix: bool) -> None:
        self._cancel = run(lambda: self._examine(fix), failed=self._failed)

    async def _examine(self, fix: bool) -> None:
        desk = self._console.desk
        if fix:
            platform = (desk.state.phone(self._device) or {}).get("platform")
            # An iPhone that is ready has all that could be fetched for it.
            found = await desk.call("doctor.gateway", fix=platform != "ios")
            self._of_gateway = [
                each for each in found if _ONLY_FOR.get(each["name"], platform) == platform
            ]
        of_phone = await desk.call("doctor.phone", device=self._device, fix=fix)
        checks = [*of_phone, *self._of_gateway]
        if (outcome := [(it["name"], it["health"], it["fix"]) for it in checks]) != self._displayed:
            self._displayed = outcome
            self.show(self._verdict(checks), findings(checks))
        if _broken(of_phone) or _is_locked(of_phone):
            self._cancel = loop.later(_AGAIN_SECONDS, lambda: self._run(fix=False))

    def _failed(self, problem: str) -> None:
        back = Button("Back", self._another, small=True)
        again = Button("Try again", self._begin, small=True)
        title = f"{self._name} could not be checked"
        self.show(banner(one_line(problem), "danger", back, again, title=title))

    def _verdict(self, checks: Sequence[Values]) -> View:
        another = Button("Add another phone", self._another)
        if broken := _broken(checks):
            return _heading(
                emblem("cellphone_remove", "danger", 44),
                f"{self._name} is not ready yet",
                f"{counted(broken, 'thing')} to fix. Pinky keeps checking the phone meanwhile.",
                Button("Check again", self._begin, "primary"),
                another,
            )
        agent = partial(self._console.go, "connect_agent", guided=True)
        if _is_locked(checks):
            return _heading(
                emblem("cellphone_lock", "warn", 44),
                f"Unlock {self._name}",
                "Some checks need its screen. They go on by themselves.",
                Button("Connect an agent", agent),
                another,
            )
        perfect = all(each["health"] == Health.OK for each in checks)
        return _heading(
            emblem("cellphone_check", "good", 44),
            f"{self._name} is ready",
            "Every check passed." if perfect else "It works, with the limits below.",
            Button("Connect an agent", agent, "primary"),
            another,
            not perfect and Button("Check again", self._begin, "quiet"),
        )


def _broken(checks: Sequence[Values]) -> int:
    return sum(each["health"] == Health.BROKEN for each in checks)


def _is_locked(checks: Sequence[Values]) -> bool:
    """A backend that lists no elements skips that check too, but with nothing to fix."""
    return any(
        (it["name"], it["health"]) == ("screen", Health.SKIPPED) and it["fix"] for it in checks
    )


def gateway_checks(console: Console) -> View:
    """For a phone that never shows up."""
    results = Column()

    async def examine() -> None:
        results.show(waiting("Checking the gateway's machine…"))
        try:
            checks = await console.desk.call("doctor.gateway", fix=False)
        finally:
            results.show()
        results.show(findings(checks))

    return Column(Button("No phone shows up? Check the gateway", examine, "link"), results)


def _heading(mark: View, title: str, detail: str, *actions: Child) -> View:
    words = Column(Label(title, "heading", lines=2), Label(detail, color="muted"), gap=2, grow=1)
    return panel(Row(mark, words, gap=14), actions and Wrap(actions), gap=16, padding=20)


def findings(checks: Sequence[Values]) -> View:
    passed = [each for each in checks if each["health"] == Health.OK]
    order = {health: place for place, health in enumerate(_MARKS)}
    rest = sorted(
        (it for it in checks if it not in passed), key=lambda it: order.get(it["health"], 0)
    )
    listing = Column()

    def show_all() -> None:
        listing.show(rows(map(_row, [*rest, *passed])))

    title = f"{counted(len(passed), 'check')} passed"
    summary = list_row(title, leading=Icon(*_MARKS[Health.OK], 20), on_press=show_all)
    listing.show(rows(map(_row, rest), passed and summary))
    return listing


def _row(check: Values) -> View:
    icon, tone = _MARKS.get(check["health"], _MARKS[Health.SKIPPED])
    name = _NAMES.get(check["name"]) or check["name"].replace("_", " ").capitalize()
    words = Column(
        Label(name, "strong", lines=1),
        Label(one_line(check["finding"]), "small", "muted", lines=4, code=True),
        check["fix"] and Label(one_line(check["fix"]), "small", lines=8, code=True),
        gap=2,
        grow=1,
    )
    return Row(Icon(icon, tone, 20), words, gap=12, align="start", padding=(15, 11))
