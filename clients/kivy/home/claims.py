"""The one box on a card that holds everything its agent, or a person's flow, wrote."""

from typing import NamedTuple

from pinky.client.person.desk import Values
from pinky.model.figures import counted
from pinky_console.kit import (
    Child,
    Column,
    Label,
    Row,
    Style,
    foreign,
    keystrokes,
    paint,
    paragraphs,
)


class Claim(NamedTuple):
    name: str
    text: str
    lines: int  # On a card, where it must displace nothing.
    long: bool = False  # It goes under its name, not beside it.
    style: Style = Style(13, italic=True)


class Claims(Column):
    """Small, slanted and fenced in, so that none of it can pass for what Pinky found."""

    def __init__(self, claims: list[Claim], about: Values, *, whole: bool = False) -> None:
        """`about` is the card or the task."""
        self._labels = {
            each.name: Label(each.text, each.style, lines=None if whole else each.lines)
            for each in claims
        }
        author = "flow" if about.get("started_by") == "person" else "agent"
        caption = Label(f"The {author}'s words, not verified", "caption", "muted", lines=1)
        super().__init__(caption, map(self._entry, claims), gap=3, padding=(11, 8))

    def paint(self) -> None:
        paint.dashed_box("edge", "surface", self.rect, 10)

    def _entry(self, claim: Claim) -> Child:
        words = self._labels[claim.name]
        if claim.long:
            return Label(claim.name, "small", "muted"), words
        words.grow = 1
        return Row(Label(claim.name, "small", "muted", width=50), words, align="start", gap=4)


def claims_of(card: Values, *, typed: str) -> list[Claim]:
    match card["kind"]:
        case "agent":
            return source(card)
        case "question":
            details = [Claim("Details", paragraphs(card["text"]), 3, True)] if card["text"] else []
            question = Claim("Question", foreign(card["intent"]), 6, True, Style(15, italic=True))
            return [question, *details, *source(card)]
    claims = [Claim("Intent", foreign(card["intent"]), 2)] if card["intent"] else []
    claims += source(card)
    if typed:  # The length says how much there is, however little of it shows.
        name = f"Would type {counted(len(typed), 'character')}"
        claims.append(Claim(name, keystrokes(typed), 2, True))
    return claims


def source(task: Values) -> list[Claim]:
    return [Claim("Task", foreign(task["task"]), 1), Claim("Agent", foreign(task["agent"]), 1)]
