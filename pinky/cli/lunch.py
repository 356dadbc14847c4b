"""The demo's agent. It knows only what the tools tell it, like any other."""

import logging

import click

from pinky.cli.output import plain
from pinky.client.agent.calls import AgentConnection, Arguments
from pinky.client.agent.identity import AgentAccess
from pinky.client.agent.task import Task
from pinky.client.sdk import NotSettled, Phone, Result, Uncertain

_UNKNOWN = "The order may have been placed."


class _Narrated(AgentConnection):
    def send(self, tool: str, arguments: Arguments) -> Result:
        shown = ", ".join(f"{name}: {value!r}" for name, value in arguments.items())
        click.echo(f"→ {tool} {{{shown}}}")
        result = super().send(tool, arguments)
        click.echo(f"← {plain(result.text.splitlines()[0])}")
        return result


def order_lunch(access: AgentAccess) -> None:
    # A terminal's Ctrl+C also stops the gateway, and then a failed release is no news.
    logging.getLogger(Task.__module__).disabled = True
    try:
        with Task.begin(_Narrated.open(access), {"task": "Reorder last week's lunch"}) as task:
            placed = _order(Phone(task))
        ending = "Order placed." if placed else _UNKNOWN
    except Uncertain:
        ending = _UNKNOWN
    except NotSettled:
        ending = "Nothing was ordered."
    click.secho(f"\n{ending}", bold=True)


def _order(phone: Phone) -> bool:
    phone.launch("Dinely")
    for label in ("Orders", "Reorder · Chicken rice bowl", "Cart · 1"):
        phone.tap(label, intent=f"Tap {label}")
    pay = phone.screen.find("Place order")
    click.secho(f"\nThe tap on “{pay.label}” waits for you on the page.\n", bold=True)
    phone.tap(pay, intent=f"Pay {pay.label.split()[-1]} for 1 chicken rice bowl")
    return bool(phone.screen.find_all("Order placed"))
