"""Add phone: it waits for one to become ready, and then has it checked."""

from collections.abc import Callable

from pinky.client.person.desk import State
from pinky.model.phones import PhoneState
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Live,
    Loaded,
    Segmented,
    View,
    banner,
    emblem,
    foreign,
    list_row,
    loop,
    one_line,
    panel,
    rows,
    section,
)
from pinky_console.setup import android, iphone
from pinky_console.setup.checks import PhoneChecks, gateway_checks
from pinky_console.setup.gateway import trial_banner
from pinky_console.setup.progress import Way, frame, owners_only, stages, waiting

_WAYS = {"Android": android.WAYS, "iPhone": iphone.WAYS}
_SETTLED = (PhoneState.READY, PhoneState.DISCONNECTED)


def add_phone(console: Console, first: bool = False) -> View:
    """With `first`, a phone that is ready already counts as the new one."""
    if not console.desk.state.may("govern"):
        return owners_only("Add phone")
    body = Column(gap=16)

    def connect(first: bool = False) -> None:
        body.show(stages("Connect"), _connecting(console, check, first=first))

    def check(device: str) -> None:
        body.show(stages("Check"), PhoneChecks(console, device, another=connect))

    connect(first)
    return frame(console, "Add phone", body)


def _connecting(console: Console, check: Callable[[str], None], *, first: bool) -> View:
    desk = console.desk
    old = {it["id"] for it in desk.state.phones if it["state"] in _SETTLED and not first}
    ways, how = Column(), Column()

    def paired(device: str, after: View) -> None:
        old.discard(device)  # It may be on a cable too.
        how.show(after)
        follow(desk.state)

    def choose(way: Way) -> None:
        how.show(way.build(desk, paired))

    def choose_kind(kind: str) -> None:
        ways.show(Segmented({it: it.name for it in _WAYS[kind]}, _WAYS[kind][0], choose))
        choose(_WAYS[kind][0])

    def follow(state: State) -> None:
        for each in state.phones:
            if each["id"] not in old and each["state"] == PhoneState.READY and view.mounted:
                return check(each["id"])
        return None

    def soon() -> Callable[[], None]:
        # Not while the view is being mounted, since moving on takes it out again.
        return desk.watch(lambda _: loop.later(0, lambda: follow(desk.state)))

    def arriving(state: State) -> list[tuple[str, str]]:
        return [
            (each["name"], each["advice"])
            for each in state.phones
            if each["id"] not in old and each["state"] not in _SETTLED
        ]

    def advise(phones: list[tuple[str, str]]) -> Child:
        return [
            banner(one_line(advice), title=f"{foreign(name)} is not ready yet", icon="cellphone")
            for name, advice in phones
        ]

    if trial := trial_banner(console):
        starting = first and waiting("Starting the simulated phone…")
        view = Column(trial, starting, not first and _known(console, old, check), gap=16)
        return view.while_mounted(soon)
    choose_kind("Android")
    view = Column(
        Live(console, arriving, advise),
        Segmented({kind: kind for kind in _WAYS}, "Android", choose_kind),
        panel(ways, how, gap=16, padding=20),
        _known(console, old, check),
        gateway_checks(console),
        gap=16,
    )
    return view.while_mounted(soon)


def _known(console: Console, old: set[str], check: Callable[[str], None]) -> View:
    """A phone that was removed or disconnected stays away, however often it is plugged in."""
    desk = console.desk

    async def fetch() -> list[tuple[str, str, str]]:
        return [
            (each["id"], each["name"], "removed" if each["removed"] else each["state"])
            for each in await desk.call("phones.list")
            if each["removed"] or (each["id"] in old and each["state"] in _SETTLED)
        ]

    async def take_back(device: str) -> None:
        old.discard(device)
        await desk.call("phones.add", device=device)
        listing.reload()

    def row(device: str, name: str, standing: str) -> View:
        if standing == PhoneState.READY:
            words, button = "Connected", Button("Check", lambda: check(device), small=True)
        else:
            words = f"{standing.capitalize()}, so Pinky leaves it alone"
            button = Button("Add again", lambda: take_back(device), small=True)
        return list_row(foreign(name), words, button, leading=emblem("cellphone"))

    def build(phones: list[tuple[str, str, str]]) -> Child:
        listing.shown = bool(phones)
        return section("Phones that Pinky knows", rows(row(*each) for each in phones))

    listing = Loaded(fetch, build, shown=False)
    return listing
