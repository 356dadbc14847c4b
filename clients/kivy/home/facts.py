"""What Pinky itself knows of a step. The card and its dialogs show it alike."""

from collections.abc import Callable
from math import ceil

from pinky.client.person.desk import Values
from pinky.model.errands import Purpose
from pinky_console.console import Console
from pinky_console.home.claims import Claims, claims_of
from pinky_console.home.needs import open_card
from pinky_console.home.wording import place, time_left
from pinky_console.kit import (
    Column,
    Label,
    Row,
    Tone,
    banner,
    chip,
    foreign,
    loop,
    one_line,
    paragraphs,
    spacer,
)

_LONG_AMOUNT = 12
_URGENT_SECONDS = 15
_UNCLEAR = "This is a payment, but Pinky could not tell how much. Check the screen first."


class Facts(Column):
    """The amount, the step, the place, the rule and the time left. Its height is bounded."""

    def __init__(self, console: Console, card: Values) -> None:
        kind, amount = card["kind"], card["amount"]
        action = "An agent asks you" if kind == "question" else foreign(card["action"])
        where = "It can do nothing until you choose its access." if kind == "agent" else place(card)
        rule = f"{'' if kind == 'agent' else 'Rule: '}{foreign(card['rule'])}"
        self.action = Label(action, "heading", lines=3)
        size = "title" if len(amount or "") > _LONG_AMOUNT else "display"
        super().__init__(
            amount
            and Column(
                Label("Amount Pinky read from the screen", "caption", "muted"),
                Label(foreign(amount), size, lines=3),
                gap=0,
            ),
            card["payment"] and not amount and banner(_UNCLEAR, title="Amount unclear"),
            Column(self.action, Label(where, "small", "muted", lines=2), gap=1),
            Row(
                kind != "question" and [chip(rule, icon="shield_outline"), spacer()],
                _Countdown(console, card["id"]),
                gap=2,
            ),
        )


class Particulars(Column):
    """The rest of a card's text: Pinky's details and caution, then the agent's words."""

    def __init__(self, card: Values, *, whole: bool = False) -> None:
        # Filling a credential is an errand too, though it works the screen.
        is_errand = card["kind"] == "errand" or (
            card["kind"] == "step" and card["rule"] == Purpose.FILL
        )
        details = paragraphs(card["text"]) if is_errand else ""
        self._details = Label(details, "small", lines=None if whole else 6)
        claims = claims_of(card, typed="" if is_errand else card["text"])
        self._claims = Claims(claims, card, whole=whole)
        named = card["rule"] in (Purpose.COPY_FILES, Purpose.INSTALL)
        origin = named and Label("Names come from the agent's files.", "caption", "muted")
        super().__init__(
            details and Column(self._details, origin, gap=4, fill="sunken", radius=10, padding=10),
            card["caution"] and banner(one_line(card["caution"])),
            self._claims,
        )

    @property
    def hides_terms(self) -> bool:
        """Whether words are cut that could change what a yes means, such as a last warning."""
        return bool(self._details.text) and self._details.is_cut


class _Countdown(Row):
    """For show only: the gateway's clock decides."""

    shrinks_across = False

    def __init__(self, console: Console, id: str) -> None:
        super().__init__()
        self._desk, self._id = console.desk, id
        self._cancel: Callable[[], None] = lambda: None
        self.while_mounted(self._tick)

    def _tick(self) -> Callable[[], None]:
        if card := open_card(self._desk.state, self._id):  # Its time may have been extended.
            left = card.deadline - self._desk.reactor.seconds()
            tone: Tone = "warn" if left <= _URGENT_SECONDS else "calm"
            self.show(chip(time_left(ceil(left)), tone, "clock_outline"))
            self._cancel = loop.later(left % 1 + 0.01, self._tick)
        return lambda: self._cancel()
