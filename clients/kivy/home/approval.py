"""One open approval: Pinky's facts, the agent's words, the screen, and the answers."""

from collections.abc import Awaitable, Callable
from functools import partial

from pinky.client.person.desk import State, Values
from pinky_console.console import Console
from pinky_console.home import answers, grants, handling, screenshot
from pinky_console.home.facts import Facts, Particulars
from pinky_console.home.needs import open_card
from pinky_console.home.sight import in_sight, reveal
from pinky_console.home.wording import GRANTS_NOTHING, WATCHING
from pinky_console.kit import Action, Button, Column, IconButton, Label, Row, spacer
from pinky_console.kit.control import attention


class Approval(Column):
    def __init__(self, console: Console, card: Values, *, floating: bool) -> None:
        self._console, self._card = console, card
        self._facts, self._particulars = Facts(console, card), Particulars(card)
        kind, may_answer = card["kind"], console.desk.state.may("answer")
        (name, allow), *further = self._allows() or [("", None)]
        self.yes = Button(name, allow, "primary", steady=True, grow=1)
        no = "No" if kind == "question" else "Deny"
        self.no = Button(no, partial(console.desk.deny, card["id"]), steady=True, grow=1)
        if kind == "step":
            further.append(("Take over", partial(handling.take_over, console, card["device"])))
        self._further = [
            *further,
            (
                "No, with a note" if kind == "question" else "Deny with a note",
                self._ask(answers.deny_with_note),
            ),
        ]
        self._options = Column(gap=6, shown=False)
        self._read = IconButton("text_box_outline", "Show all the text", self._ask(answers.read))
        look = partial(screenshot.enlarge, console, card)
        answering = Row(self.no, name and self.yes)
        super().__init__(
            self._facts,
            self._particulars,
            floating and kind == "step" and screenshot.preview(console, card),
            kind == "question" and Label(GRANTS_NOTHING, "small", "muted"),
            answering if may_answer else Label(WATCHING, "small", "muted"),
            Row(
                may_answer and Button("More options", self._unfold, "link", small=True),
                spacer(),
                self._read,
                not floating
                and card["has_screenshot"]
                and IconButton("image_outline", "Show the screenshot", look),
                gap=0,
                height=30,
            ),
            self._options,
            gap=10,
        )

        def update(state: State) -> None:
            latest = open_card(state, card["id"])
            answering.disabled = self._options.disabled = not latest or latest.answered_here

        self.while_mounted(lambda: console.desk.watch(update))

    def _allows(self) -> list[tuple[str, Action | None]]:
        """The narrowest comes first."""
        card = self._card
        if card["kind"] == "question":
            return [("Yes", self._ask(answers.say_yes))]
        if card["kind"] == "agent":
            return [("Choose access", self._ask(answers.admit))]
        return [
            (
                grants.label(card, lift),
                self._allow_once if lift == "once" else partial(self._ask(answers.allow), lift),
            )
            for lift in card["choices"]
            if lift in ("once", "task", "always")
        ]

    def _ask(self, dialog: Callable[..., None]) -> Callable[..., None]:
        return partial(dialog, self._console, self._card)

    def _allow_once(self) -> Awaitable[None] | None:
        """At once only for what is in plain sight, and never for a key that Tab brought here."""
        unseen = not in_sight(self._facts) or self._facts.action.is_cut
        if unseen or self._particulars.hides_terms or attention.focused is self.yes:
            answers.allow(self._console, self._card, "once")
            return None
        return self._console.desk.allow(self._card["id"], lift="once")

    def _unfold(self) -> None:
        """The buttons are new each time, and so are held at first."""
        self._options.shown = not self._options.shown
        further = self._further if self._options.shown else []
        self._options.show(Button(*each, small=True, steady=True, hug=False) for each in further)
        if further:
            reveal(self._options)
