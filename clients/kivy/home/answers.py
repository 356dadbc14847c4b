"""The dialogs that answer an approval. Each closes over its card's id, and can reach no other."""

from collections.abc import Callable, Mapping

from pinky.client.person.desk import State, Values
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.home import grants
from pinky_console.home.asking import Asking
from pinky_console.home.facts import Facts, Particulars
from pinky_console.home.needs import open_card, outcome_of
from pinky_console.home.outcomes import summary
from pinky_console.home.sight import reveal
from pinky_console.home.wording import GRANTS_NOTHING
from pinky_console.kit import (
    Child,
    Dialog,
    Label,
    Options,
    Row,
    TextField,
    banner,
    foreign,
    labelled,
)
from pinky_console.kit.view import lay_out

_DENIALS = {
    "step": "Deny this step?",
    "agent": "Deny this agent?",
    "question": "Answer no?",
}
_TITLES = {
    "once": ("Allow this step once?", "Allow once"),
    "task": ("Allow for this task?", "Allow for this task"),
    "always": ("Always allow this?", "Always allow"),
}


def allow(console: Console, card: Values, lift: str) -> None:
    """Say what it covers, and ask."""
    limited = lift == "always" and card["payment"]
    # Where the screen named no currency, the person has to.
    unit = f" ({foreign(card['currency'])})" if card["currency"] else ""
    hint = "" if unit else "Like $20"
    each, daily = TextField(placeholder=hint), TextField(placeholder=hint)

    def terms() -> Mapping[str, str]:
        limits = {"each": each.value.strip(), "daily": daily.value.strip()} if limited else {}
        if not all(limits.values()):
            raise PinkyError("Give both limits: one for each payment, and one for a day.")
        return {"lift": lift, **limits}

    _ask_to_allow(
        console,
        card,
        *_TITLES[lift],
        terms,
        lift != "once" and banner(grants.statement(card, lift), "accent", icon="shield_outline"),
        limited
        and Row(
            labelled(f"Limit each{unit}", each, grow=1),
            labelled(f"Limit a day{unit}", daily, grow=1),
            gap=12,
        ),
        Particulars(card, whole=True),
        typing=limited,
    )


def say_yes(console: Console, card: Values) -> None:
    note = TextField()
    _ask_to_allow(
        console,
        card,
        "Answer yes?",
        "Yes",
        lambda: {"lift": "once", "note": note.value},
        Particulars(card, whole=True),
        Label(GRANTS_NOTHING, "small", "muted"),
        labelled("Note for the agent (optional)", note),
    )


def admit(console: Console, card: Values) -> None:
    """Nothing is chosen until the person chooses."""
    apps = TextField()
    naming = labelled("Apps, with commas between them", apps, shown=False)

    def chosen(choice: str) -> None:
        naming.shown = choice == "apps"
        if naming.shown:
            apps.focus()
            reveal(naming)

    scope = Options(grants.SCOPES, "", chosen)
    _ask_to_allow(
        console,
        card,
        "Let this agent in?",
        "Let it in",
        lambda: {"scope": grants.chosen_scope(scope.value, apps.value)},
        Particulars(card),
        scope,
        naming,
    )


def deny_with_note(console: Console, card: Values) -> None:
    note = TextField(placeholder="Why, or what to do instead")
    Asking(
        console,
        _DENIALS.get(card["kind"], "Deny this request?"),
        labelled("Note for the agent", note),
        Particulars(card),
        pinned=Facts(console, card),
        obstacle=lambda state: why_closed(state, card["id"]),
        submit=lambda: console.desk.deny(card["id"], note.value),
        confirm="No" if card["kind"] == "question" else "Deny",
        steady=False,
    ).open()


def read(console: Console, card: Values) -> None:
    """All that a card cuts short."""
    rules = ", ".join(map(foreign, (card["rule"], *card["along"])))
    Dialog(
        "In full",
        Label(foreign(card["action"]), "strong"),
        Label(f"Asked by: {rules}", "small", "muted"),
        Particulars(card, whole=True),
        confirm="Close",
    ).open()


def why_closed(state: State, id: str) -> Child:
    if open_card(state, id):
        return None
    if not state.is_open:  # Nothing from a screen shows on a console that is not unlocked.
        return Label("The console has lost the gateway, or is locked.", color="muted")
    outcome = outcome_of(state, id)
    return summary(outcome) if outcome else Label("That no longer waits.", color="muted")


def _ask_to_allow(
    console: Console,
    card: Values,
    title: str,
    confirm: str,
    terms: Callable[[], Mapping[str, str]],
    *children: Child,
    typing: bool = False,
) -> None:
    facts, step = Facts(console, card), Label(foreign(card["action"]), "small", shown=False)
    Asking(
        console,
        title,
        step,
        children,
        pinned=facts,
        obstacle=lambda state: why_closed(state, card["id"]),
        submit=lambda: console.desk.allow(card["id"], **terms()),
        confirm=confirm,
        typing=typing,
    ).open()
    lay_out()
    step.shown = facts.action.is_cut
