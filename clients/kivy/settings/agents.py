"""Agents: what each may do, and adding and revoking one."""

from collections.abc import Mapping
from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Button,
    Checkbox,
    Child,
    Dialog,
    IconButton,
    TextField,
    View,
    copyable,
    emblem,
    foreign,
    labelled,
    list_row,
    section,
)
from pinky_console.settings import credentials, loosening, wording
from pinky_console.settings.asking import about, agreed, confirm, show_once
from pinky_console.settings.controls import add_button, listing
from pinky_console.settings.fields import (
    PhonesField,
    ScopeField,
    filled,
    phone_names,
    phone_terms,
    same_phones,
    with_phone_names,
)
from pinky_console.settings.invitations import show_agent_link
from pinky_console.settings.remote import Feed, Remote


def tab(remote: Remote) -> Child:
    def agents(names: Mapping[str, str]) -> View:
        row, empty = partial(_row, remote, names), "No agent is connected yet."
        return Feed(remote, "agents.list", lambda feed: listing(feed, list, row, empty))

    connect = partial(remote.console.go, "connect_agent")
    return [
        section(
            "Your agents",
            with_phone_names(remote, agents),
            Button(
                "Add by hand, with a token or a link", partial(_add, remote), "link", small=True
            ),
            actions=add_button("Connect an agent", connect),
        ),
        credentials.saved(remote),
    ]


def _row(remote: Remote, names: Mapping[str, str], agent: Values) -> View:
    name = foreign(agent["name"])
    consequence = f"{name} is cut off at once and its tasks end. The history keeps what it did."
    revoke = partial(remote.change, "agents.remove", agent=agent["id"])
    ask = partial(confirm, "Revoke this agent?", consequence, "Revoke", revoke)
    return list_row(
        name,
        f"{wording.scope(agent['scope'])} · {wording.phones(agent['phones'], names)}",
        IconButton(
            "pencil_outline", "Change what it may do", partial(_change, remote, names, agent)
        ),
        Button("Revoke", ask, "danger", small=True),
        leading=emblem("robot_outline", "calm" if agent["scope"] else "warn"),
    )


def _change(remote: Remote, names: Mapping[str, str], agent: Values) -> None:
    access, where = ScopeField(remote, agent["scope"]), PhonesField(names, agent["phones"])
    name = foreign(agent["name"])

    async def save() -> None:
        """Only what was changed is sent, so that another client's change stays."""
        scope, phones = access.chosen(), where.chosen()
        if loosening.widens_scope(agent["scope"], scope) or loosening.adds(agent["phones"], phones):
            gets = f"{name} gets: {wording.scope(scope)} · {wording.phones(phones, names)}."
            await agreed("Let this agent do more?", gets, "Allow")
        if not same_phones(phones, agent["phones"]):
            await remote.change("agents.set_phones", agent=agent["id"], **phone_terms(phones))
        if scope != agent["scope"]:
            await remote.change("agents.set_scope", agent=agent["id"], scope=scope)

    Dialog(f"What {name} may do", access, where, submit=save, confirm="Save", width=520).open()


async def _add(remote: Remote) -> None:
    name, access = TextField(placeholder="As approvals will name it"), ScopeField(remote, None)
    where = PhonesField(await phone_names(remote), None)
    by_link = Checkbox("It runs on another machine: give me a link, not a token")

    async def add() -> None:
        terms: dict[str, object] = {"name": filled(name, "Give the agent a name.")}
        terms["scope"] = access.chosen()
        if phones := where.chosen():
            terms["phones"] = phones
        if by_link.value:
            show_agent_link(await remote.change("links.create", role="agent", **terms))
        else:
            _show_token(await remote.change("agents.add", **terms))

    fields = labelled("Name", name), access, where, by_link
    Dialog("Add an agent", fields, submit=add, confirm="Add", width=520).open()


def _show_token(added: Values) -> None:
    show_once(
        f"{foreign(added['name'])} is added",
        about("Give its MCP client these. The token is not shown again."),
        labelled("URL", copyable(added["mcp_url"]), "On the gateway's own machine."),
        labelled("Header", copyable(f"Authorization: Bearer {added['token']}")),
        width=520,
    )
