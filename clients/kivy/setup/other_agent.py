"""What any other MCP client needs: a command, or a URL and a token."""

import json

from pinky.client.agent.attaching import enrol_invited, free_identity, launch_of
from pinky.client.blocking import in_thread
from pinky.client.person.desk import Desk
from pinky.model.errors import PinkyError
from pinky_console.kit import (
    Child,
    Dialog,
    Label,
    Options,
    TextField,
    copyable,
    foreign,
    labelled,
    one_line,
    spacer,
)

_KINDS = {
    "command": ("A command", "For a client on this computer. Its settings hold no secret"),
    "token": ("A URL and a token", "For a client that speaks MCP over HTTP"),
}
_ASKS = "When it first connects, you choose what it may use."


async def enrol(desk: Desk, identity: str, name: str) -> None:
    """With no scope, so that its first connection asks for one."""
    link = (await desk.call("links.create", role="agent", name=name))["link"]
    await in_thread(desk.reactor, lambda: enrol_invited(desk.home, identity, link, name))


def ask_for_other_agent(desk: Desk) -> None:
    field, kind = TextField(placeholder="Such as My editor"), Options(_KINDS, "command")

    async def add() -> None:
        if not (name := one_line(field.value)):
            raise PinkyError("Give the agent a name. Approvals and the history show it.")
        details = await (_command if kind.value == "command" else _token)(desk, name)
        # With something to submit, a stray click does not close it and lose the token.
        shown = Dialog(
            f"Connect {foreign(name)}",
            details,
            Label(_ASKS, "small", "muted"),
            submit=lambda: None,
            width=560,
        )
        shown.form.buttons.show(spacer(), shown.form.button)
        asking.close()
        shown.open()

    asking = Dialog("Another agent", labelled("Name", field), kind, submit=add, confirm="Add")
    asking.open()


async def _command(desk: Desk, name: str) -> Child:
    identity = await in_thread(desk.reactor, lambda: free_identity(desk.home, name))
    launch = await in_thread(desk.reactor, lambda: launch_of(desk.home, identity))
    await enrol(desk, identity, name)
    entry: dict[str, object] = {"command": launch.command, "args": launch.args}
    if launch.home:
        entry["env"] = {"PINKY_HOME": launch.home}
    members = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in entry.items()
    )
    text = "{\n" + ",\n".join(members) + "\n}"
    return labelled("Add this MCP server to its settings", copyable(text, lines=12))


async def _token(desk: Desk, name: str) -> Child:
    page = (await desk.call("status.get"))["web_url"]
    added = await desk.call("agents.add", name=name)
    return [
        labelled("URL on the gateway's machine", copyable(added["mcp_url"])),
        page.startswith("https:") and labelled("URL elsewhere", copyable(f"{page}mcp")),
        labelled(
            "Token",
            copyable(added["token"]),
            "It is not shown again. The client sends it as `Authorization: Bearer TOKEN`.",
        ),
    ]
