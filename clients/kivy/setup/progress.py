"""The frame that the steps of setting up share."""

from collections.abc import Awaitable, Callable, Iterable

from attrs import frozen

from pinky.client.person.desk import Desk
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.kit import (
    Child,
    Column,
    Form,
    Icon,
    Label,
    Row,
    Spinner,
    TextField,
    View,
    empty_state,
    labelled,
    page,
    run,
)
from pinky_console.setup import notice

_STAGES = ("Connect", "Check", "Agent")

Paired = Callable[[str, View], object]  # It takes the phone's id, and what to show meanwhile.


@frozen
class Way:
    """One way to connect a phone."""

    name: str
    build: Callable[[Desk, Paired], View]


def frame(console: Console, title: str, *children: Child) -> View:
    return page(title, notice.reminder(console), children, max_width=680)


def owners_only(title: str) -> View:
    return empty_state("lock_outline", title, "Only an owner of every phone can do this.")


def stages(now: str) -> Row:
    at = _STAGES.index(now)

    def stage(index: int, name: str) -> Child:
        mark = _disc(index + 1, "white", "pink") if index == at else _disc(index + 1)
        if index < at:
            mark = Icon("check", "good", 15, width=22, height=22, radius=11, fill="good_tint")
        line = View(height=1, fill="line", grow=1) if index else None
        return line, mark, Label(name, "strong", "ink" if index == at else "muted", lines=1)

    return Row(stage(*each) for each in enumerate(_STAGES))


def instructions(steps: Iterable[str], grow: float = 0) -> Column:
    return Column(
        (
            Row(_disc(number), Label(step, grow=1, padding=(0, 1)), align="start", gap=10)
            for number, step in enumerate(steps, 1)
        ),
        gap=12,
        grow=grow,
    )


def waiting(words: str) -> Row:
    return Row(Spinner(), Label(words, color="muted", grow=1), gap=10, padding=(2, 4))


def address_form(desk: Desk, label: str, example: str, hint: str, **which: str) -> View:
    """The gateway finds a paired phone by mDNS, which many networks do not pass on."""
    address = TextField(placeholder=example)

    async def connect() -> None:
        if not address.value.strip():
            raise PinkyError("Give the address that the phone shows.")
        await desk.call("wireless.connect", address=address.value, **which)

    return Form(labelled(label, address, hint), submit=connect, confirm="Connect")


def searching(*children: Child) -> View:
    return Column(
        Label("Paired", "heading"), waiting("Looking for the phone on the network…"), children
    )


def _disc(number: int, color: str = "muted", fill: str = "sunken") -> Label:
    return Label(
        str(number), "caption", color, align="center", width=22, height=22, radius=11, fill=fill
    )


class Attempt:
    """Work that runs while its view shows, and that a person may begin again once it has failed."""

    def __init__(self, work: Callable[[], Awaitable[None]], failed: Callable[[str], None]) -> None:
        self._work = work
        self._failed = failed
        self._cancel: Callable[[], None] = lambda: None

    def begin(self) -> Callable[[], None]:
        """Return the function that cancels whichever try is the latest by then."""
        self._cancel = run(self._work, failed=self._failed)
        return lambda: self._cancel()
