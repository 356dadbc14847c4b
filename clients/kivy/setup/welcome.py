"""The first run, and the ways back for a console that cannot reach its gateway."""

from collections.abc import Callable

from pinky.client.person.desk import Connection
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Dialog,
    Form,
    IconButton,
    Label,
    Live,
    Row,
    Scroll,
    View,
    emblem,
    list_row,
    panel,
    rows,
)
from pinky_console.setup import notice
from pinky_console.setup.gateway import StartFields, local_gateway
from pinky_console.setup.link import LinkFields
from pinky_console.setup.passphrases import NewPassphrase

_PROMISE = "Agents work your phone while you watch, and the risky steps wait for you."
_STAYS_ON = "It keeps running when you quit the console."


def first_run(console: Console) -> View:
    """The whole window, while this computer has no identity."""
    card = Column(gap=20, max_width=460)

    def go_back(form: Form) -> None:
        if not form.button.busy:  # Else nobody would see why it failed.
            card.show(greeting)

    def open_form(title: str, form: Form) -> Callable[[], None]:
        back = IconButton("arrow_left", "Back", lambda: go_back(form))
        sheet = panel(Row(back, Label(title, "heading")), form, gap=14, padding=(24, 18, 24, 24))

        def show() -> None:
            card.show(sheet)
            form.focus()

        return show

    ways = rows(
        list_row(
            "Start a gateway here",
            "For phones next to this computer, or to try Pinky out",
            leading=emblem("laptop", "accent"),
            on_press=open_form("Start a gateway here", _start_form(console)),
        ),
        list_row(
            "Join a gateway with a link",
            "For one that runs already, such as on a NAS",
            leading=emblem("link_variant", "accent"),
            on_press=open_form("Join a gateway", _link_form(console)),
        ),
    )
    greeting: Child = [
        Column(
            emblem("cellphone_check", "accent", 64),
            Label("Welcome to Pinky", "display", align="center"),
            Label(_PROMISE, color="muted", align="center", max_width=340),
            align="center",
        ),
        Live(
            console,
            lambda _: notice.is_seen(console),
            lambda seen: ways if seen else _terms(console),
        ),
    ]
    card.show(greeting)
    return Scroll(Column(card, align="center", justify="center", grow=1), padding=24, grow=1)


def remedy(console: Console) -> View | None:
    """A button for a console whose gateway is not running, or that has lost its access."""
    if console.desk.state.connection is Connection.REVOKED:
        return Button("Enrol again", lambda: _enrol_again(console), "primary")
    if local_gateway(console).is_ours:
        return Button("Start the gateway", lambda: _start_again(console), "primary", icon="play")
    return Button("Use a new link", lambda: _enrol_again(console), "quiet")


def _terms(console: Console) -> View:
    return panel(
        Label(notice.TITLE, "heading"),
        Label(notice.TEXT, color="muted"),
        Button("I understand", lambda: notice.acknowledge(console), "primary", hug=False),
        gap=12,
        padding=24,
    )


def _link_form(console: Console) -> Form:
    fields = LinkFields(console)
    return Form(fields, submit=fields.enrol, confirm="Join", gap=14)


def _start_form(console: Console) -> Form:
    passphrase, fields = NewPassphrase(), StartFields(console)

    async def start() -> None:
        chosen = passphrase.chosen()
        await fields.start()  # First, so that a failed start leaves the passphrase open.
        await fields.gateway.make_owner(chosen)
        console.go("add_phone", first=True)
        console.desk.start(chosen)

    about = Label(f"The gateway holds the phones. {_STAYS_ON}", "small", "muted")
    return Form(about, passphrase, fields, submit=start, confirm="Start", gap=14)


def _start_again(console: Console) -> None:
    fields = StartFields(console)

    async def start() -> None:
        await fields.start()
        console.desk.start()

    about = Label(_STAYS_ON, color="muted")
    Dialog("Start the gateway", about, fields, submit=start, confirm="Start").open()


def _enrol_again(console: Console) -> None:
    fields = LinkFields(console)

    async def enrol() -> None:
        if not await fields.enrol():
            raise PinkyError("You have no passphrase on this gateway yet. Choose one above.")

    about = Label("The link replaces this computer's access, once it has worked.", color="muted")
    Dialog("Enrol this computer", about, fields, submit=enrol, confirm="Enrol").open()
