"""The demo's agent. It knows only what the tools tell it, like any other."""

import re

import click
from mcp import MCPError

from pinky.client.agent import CallTool
from pinky.model.errors import PinkyError

_PAY = "Place order"


def order_lunch(call_tool: CallTool) -> None:
    seen: list[str] = []

    def call(tool: str, /, **arguments: object) -> str:
        shown = ", ".join(f"{name}: {value!r}" for name, value in arguments.items())
        click.echo(f"→ {tool} {{{shown}}}")
        try:
            seen.append(call_tool(tool, **arguments))
        except MCPError as error:
            raise PinkyError(f"The demo's gateway stopped answering: {error}") from None
        click.echo(f"← {seen[-1].splitlines()[0]}")
        return seen[-1]

    def find(start: str) -> tuple[int, str] | None:
        """The latest element whose label starts so."""
        found = re.findall(rf'^(?:[+~] )?\[(\d+)\] \w+ "({start}[^"]*)"', "\n".join(seen), re.M)
        return (int(found[-1][0]), found[-1][1]) if found else None

    call("phone_connect", task="Reorder last week's lunch")
    result = call("phone_launch", app="Dinely")
    for label in ("Orders", "Reorder · Chicken rice bowl", "Cart · 1"):
        if result.startswith("settled") and (element := find(label)):
            result = call("phone_tap", ref=element[0], intent=f"Tap {label}")
    if result.startswith("settled") and (element := find(_PAY)):
        ref, label = element
        click.secho(f"\nThe tap on “{label}” waits for you on the page.\n", bold=True)
        intent = f"Pay {label.split()[-1]} for 1 chicken rice bowl"
        result = call("phone_tap", ref=ref, intent=intent)
        while pending := re.match(r"approval_pending approval_id: (\w+)", result):
            result = call("phone_tap", ref=ref, approval_id=pending[1])
    placed = "Order placed" in result
    if not result.startswith("stopped"):
        call("phone_release", outcome="done" if placed else "cancelled")
    click.secho("\nOrder placed." if placed else "\nNothing was ordered.", bold=True)
