"""The middle of the window while the console is not connected and unlocked."""

from pinky.client.person.desk import Connection, State, Values
from pinky.model.errors import PinkyError
from pinky.model.figures import counted
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Form,
    Label,
    Live,
    Scroll,
    Spinner,
    TextField,
    View,
    emblem,
    empty_state,
    foreign,
    list_row,
    panel,
    rows,
    toast,
)
from pinky_console.setup import entry as setup

_WAITING = {"step": "A step", "errand": "A request", "question": "A question"}


def screen(console: Console) -> View:
    def build(selected: tuple[Connection, str]) -> Child:
        connection, why = selected
        again = Button("Try now", console.desk.start, icon="refresh")
        match connection:
            case Connection.LOCKED:
                return _locked(console, why)
            case Connection.LOST:
                detail = f"{why} The console keeps trying."
                remedy = setup.remedy(console)
                return empty_state(
                    "lan_disconnect", "Not connected", detail, again, remedy, tone="warn"
                )
            case Connection.REVOKED:
                title = "This computer has no access"
                return empty_state("cancel", title, why, setup.remedy(console), tone="danger")
            case Connection.OUTDATED:
                return empty_state("update", "The versions differ", why, again, tone="warn")
        waiting = Spinner(size=24), Label("Connecting to the gateway…", color="muted")
        return Column(waiting, align="center", justify="center", grow=1)

    return Live(console, lambda state: (state.connection, state.why), build, grow=1)


def _locked(console: Console, why: str) -> View:
    passphrase = TextField(placeholder="Passphrase", secret=True)

    async def unlock() -> None:
        typed, passphrase.value = passphrase.value, ""
        passphrase.focus()
        if not typed:
            raise PinkyError("Type your passphrase.")
        await console.desk.unlock(typed)

    def summary(approvals: int) -> Label:
        words = "Unlock to see your phones and approvals."
        if approvals:
            words = f"{counted(approvals, 'approval')} waiting. Unlock to see and answer."
        return Label(words, color="muted", align="center")

    form = Form(passphrase, submit=unlock, confirm="Unlock")
    form.complain(why)
    card = panel(
        Column(emblem("lock_outline", "accent", 56), Label("Locked", "title"), align="center"),
        Live(console, lambda state: len(_waiting(state)), summary),
        form,
        gap=14,
        padding=28,
    )
    denials = Live(
        console,
        lambda state: state.may("answer") and _waiting(state),
        lambda waiting: waiting and rows(_denial(console, each) for each in waiting),
    )
    porch = Column(Column(card, denials, max_width=380), align="center", justify="center", grow=1)
    return Scroll(porch, padding=24, grow=1).while_mounted(form.focus)


def _waiting(state: State) -> list[Values]:
    return state.status["waiting"] if state.status else []


def _denial(console: Console, waiting: Values) -> View:
    """Saying no takes no passphrase."""

    async def deny() -> None:
        await console.desk.deny(waiting["id"])
        toast("Denied.")

    phone = console.desk.state.phone(waiting["device"])
    what = _WAITING.get(waiting["kind"], "A new agent")
    words = f"{what} on {foreign(phone['name'])}" if phone else what
    return list_row(words, "", Button("Deny", deny, small=True, steady=True))
