"""What became of the approvals that closed."""

from pinky.client.person.desk import Outcome, State
from pinky_console.console import Console
from pinky_console.home import grants
from pinky_console.home.claims import Claim, Claims
from pinky_console.home.verdicts import verdict
from pinky_console.home.wording import place
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    Live,
    Row,
    View,
    emblem,
    foreign,
    rows,
    spacer,
)


def summary(outcome: Outcome) -> View:
    title, detail, tone, icon = verdict(outcome)
    kind, amount, card = outcome["kind"], outcome["amount"], outcome.values
    granted = grants.summary(card, outcome.grant) if outcome.grant else []
    elsewhere = outcome.decided_by and not outcome.answered_here
    words = Column(
        Row(
            Label(title, "strong", grow=1),
            amount and Label(foreign(amount), "strong", lines=1, max_width=110),
            align="start",
        ),
        [Label(line, "small", lines=5) for line in (detail, *granted)],
        elsewhere and Label(f"Answered elsewhere: {foreign(outcome.decided_by)}", "small", lines=2),
        kind != "question" and Label(foreign(outcome["action"]), "small", "muted", lines=1),
        kind != "agent" and Label(place(card), "small", "muted", lines=1),
        kind == "question"
        and Column(
            Claims([Claim("Asked", foreign(outcome["intent"]), 2)], card), padding=(0, 4, 0, 0)
        ),
        gap=2,
        grow=1,
    )
    return Row(emblem(icon, tone, 28), words, align="start", gap=10)


def recent(console: Console) -> View:
    """The latest, and any that is under way or went wrong. The rest unfold."""
    cleared: set[tuple[str, str]] = set()  # News of a cleared one brings it back.
    unfolded = False

    def select(state: State) -> tuple[list[Outcome], bool]:
        return [each for each in state.outcomes if (each.id, each.state) not in cleared], unfolded

    def unfold() -> None:
        nonlocal unfolded
        unfolded = True
        console.changed()

    def clear() -> None:
        nonlocal unfolded
        unfolded = False
        cleared.clear()
        cleared.update((each.id, each.state) for each in console.desk.state.outcomes)
        console.changed()

    def build(selected: tuple[list[Outcome], bool]) -> Child:
        outcomes, everything = selected
        shown = [
            each
            for age, each in enumerate(outcomes)
            if everything or not age or each.is_under_way or verdict(each).tone == "warn"
        ]
        earlier = len(outcomes) - len(shown)
        return outcomes and [
            Row(
                Label("Recent", "caption", "muted"),
                spacer(),
                earlier and Button(f"{earlier} earlier", unfold, "quiet", small=True, height=24),
                Button("Clear", clear, "quiet", small=True, steady=True, height=24),
                gap=0,
            ),
            rows(Column(summary(each), padding=12) for each in shown),
        ]

    return Live(console, select, build, gap=4)
