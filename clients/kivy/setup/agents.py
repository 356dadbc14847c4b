"""Connect an agent: one click for the clients whose files Pinky can write."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from pinky.client.agent.attaching import Attachment, Standing
from pinky.client.blocking import in_thread
from pinky.client.person.desk import Values
from pinky.client.person.enrolment import default_name
from pinky.model.agents import KNOWN_CLIENTS
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Row,
    Spinner,
    View,
    banner,
    chip,
    emblem,
    list_row,
    rows,
    run,
    section,
)
from pinky_console.kit.buttons import Kind
from pinky_console.setup.other_agent import ask_for_other_agent, enrol
from pinky_console.setup.progress import frame, owners_only, stages

_ABOUT = (
    "Pinky gives the agent an identity of its own, and writes its MCP entry and a skill. "
    "When it first connects, you choose what it may use."
)
_DETAILS = {
    Standing.NOT_FOUND: "Not found on this computer",
    Standing.FOUND: "Found on this computer",
    Standing.OUTDATED: "Its entry or skill is missing or out of date",
    Standing.CONNECTED: "It has Pinky's tools",
}


def connect_agent(console: Console, guided: bool = False) -> View:
    """`guided`: as the last step of Add phone."""
    if not console.desk.state.may("govern"):
        return owners_only("Connect an agent")
    clients = (_client(console, Attachment(console.desk.home, each)) for each in KNOWN_CLIENTS)
    other = list_row(
        "Another agent",
        "Get a command, or a URL and a token, for any MCP client",
        leading=emblem("code_braces"),
        on_press=lambda: ask_for_other_agent(console.desk),
    )
    return frame(
        console,
        "Connect an agent",
        guided and stages("Agent"),
        section("On this computer", rows(clients), about=_ABOUT),
        rows(other),
        Row(Button("Done", lambda: console.go("home")), justify="end"),
    )


def _client(console: Console, attachment: Attachment) -> View:
    desk, title = console.desk, attachment.title
    line, trouble = Column(), Column(padding=(15, 0, 15, 12), shown=False)

    def show(detail: str, trailing: Child, *, connected: bool = False) -> None:
        mark = emblem("robot_outline", "good" if connected else "calm")
        line.show(list_row(title, detail, trailing, leading=mark))
        trouble.shown = False

    async def look() -> None:
        standing = await in_thread(desk.reactor, attachment.standing)
        if standing is Standing.CONNECTED:
            return show(_DETAILS[standing], chip("Connected", "good", "check"), connected=True)
        words = "Update" if standing is Standing.OUTDATED else "Connect"
        kind: Kind = "plain" if standing is Standing.NOT_FOUND else "primary"
        return show(
            _DETAILS[standing], Button(words, begin, kind, small=True, tip=f"{words} {title}")
        )

    async def connect() -> None:
        standing = await in_thread(desk.reactor, attachment.standing)  # It may be out of date.
        if standing in (Standing.NOT_FOUND, Standing.FOUND):
            name = _unused_name(default_name(title), await desk.call("agents.list"))
            await enrol(desk, attachment.client, name)
        await in_thread(desk.reactor, attachment.write)
        done = chip("Connected", "good", "check")
        show(f"Restart {title} to load the tools", done, connected=True)

    def begin() -> None:
        show("Connecting…", Spinner())
        run(connect, failed=partial(failed, begin))

    def failed(again: Callable[[], None], problem: str) -> None:
        show("Not connected", Button("Try again", again, small=True))
        trouble.show(banner(problem, "danger"))
        trouble.shown = True

    def start() -> None:
        show("Looking…", Spinner())
        run(look, failed=partial(failed, start))

    return Column(line, trouble, gap=0).while_mounted(start)


def _unused_name(name: str, agents: Sequence[Values]) -> str:
    """An agent whose key this computer has lost still holds its name."""
    taken = {each["name"].casefold() for each in agents}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)
