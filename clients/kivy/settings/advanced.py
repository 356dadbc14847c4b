"""Advanced: this console, and the gateway that it is a client of."""

from contextlib import suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version

from pinky.client.person.desk import State, Values
from pinky_console.desktop import entry as desktop
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    Live,
    Row,
    Segmented,
    Switch,
    View,
    chip,
    copyable,
    foreign,
    labelled,
    list_row,
    panel,
    rows,
    section,
)
from pinky_console.settings import rules_file
from pinky_console.settings.asking import confirm
from pinky_console.settings.checks import doctor
from pinky_console.settings.controls import folded, listing
from pinky_console.settings.policy import APPS_FILE, RULES_FILE
from pinky_console.settings.remote import Feed, Remote
from pinky_console.setup.gateway import local_gateway

_THEMES = {"system": "System", "light": "Light", "dark": "Dark"}
_ADDRESSES = {
    "web_url": "The page",
    "rpc_url": "Consoles and the command line",
    "mcp_url": "Agents on the gateway's machine",
}
_FILES = {
    RULES_FILE: "Everything under Safety. Edits hold within seconds.",
    APPS_FILE: "Which apps count as finance, messaging and so on.",
}


def tab(remote: Remote) -> Child:
    governs = remote.may("govern")
    files = (list_row(*each, rules_file.edit_button(remote, each[0])) for each in _FILES.items())
    return [
        governs and rules_file.trouble(remote),
        section("This console", _preferences(remote)),
        desktop.section(remote.console),
        Column(Live(remote.desk, _gateway_facts, _gateway), governs and _stopper(remote)),
        governs and section("Edit by hand", rows(files)),
        governs and Feed(remote, "settings.get", _settings, seldom=True),
        governs and doctor(remote, "Looks over the gateway's machine.", "doctor.gateway"),
    ]


def _preferences(remote: Remote) -> View:
    chosen = remote.console.preferences
    theme = Segmented(_THEMES, chosen.get("theme"), partial(chosen.set, "theme"))
    developer = Switch(
        chosen.get("developer"), partial(chosen.set, "developer"), tip="Developer mode"
    )
    return rows(
        list_row("Appearance", "", theme),
        list_row("Developer mode", "Tool calls, what the agent sees, and an inspector.", developer),
        list_row(
            "Lock the console",
            "Until you give your passphrase, it can only show status, deny and stop.",
            Button("Lock now", remote.desk.lock, icon="lock_outline", small=True),
        ),
    )


def _gateway_facts(state: State) -> Values:
    status = state.status or {}
    return {key: status.get(key, "") for key in ("version", "protocol", *_ADDRESSES)}


def _gateway(facts: Values) -> View:
    versions = f"It runs Pinky {foreign(facts['version'])}, with protocol {facts['protocol']}."
    with suppress(PackageNotFoundError):
        versions += f" This console is {version('pinky')}."
    addresses = (labelled(name, copyable(facts[key])) for key, name in _ADDRESSES.items())
    return section("Gateway", panel(addresses, gap=12), about=versions)


def _stopper(remote: Remote) -> View | None:
    gateway = local_gateway(remote.console)
    if not (gateway.is_ours and gateway.pid):
        return None
    consequence = "Its tasks end, and no agent or other device reaches it until you start it again."
    ask = partial(confirm, "Stop the gateway?", consequence, "Stop", gateway.stop)
    return rows(
        list_row(
            "Started by this console",
            "The gateway keeps running when you quit.",
            Button("Stop the gateway", ask, "danger", small=True),
        )
    )


def _settings(feed: Feed) -> View:
    def those(changed: bool, empty: str = "") -> View:
        def select(gateway: Values) -> list[Values]:
            return [each for each in gateway["settings"] if each["changed"] == changed]

        return listing(feed, select, _setting, empty)

    return section(
        "Settings in force",
        copyable(feed.value["file"]),
        those(True, "Each has its default."),
        folded("those left at their default", those(False)),
        about="To change one, edit this file on the gateway's machine and restart the gateway.",
    )


def _setting(setting: Values) -> View:
    value: View = Label(foreign(setting["value"] or "none"), "code", lines=3, max_width=260)
    if setting["secret"]:
        value = chip("Set", "good") if setting["changed"] else chip("Not set")
    words = Column(
        Label(setting["name"], "code"),
        Label(setting["help"], "small", "muted", code=True),
        gap=2,
        grow=1,
    )
    return Row(words, value, gap=16, padding=(15, 10))
