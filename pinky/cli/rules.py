"""Commands that show, change, check and try the rules."""

import base64
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from pinky.cli.gateway import call, converse
from pinky.cli.output import json_option, plain, show, table, when
from pinky.model.agents import app_list
from pinky.model.errors import PinkyError
from pinky.model.rpc import Code, RpcError

Rules = list[dict[str, Any]]

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SWITCH = click.Choice(["on", "off"], case_sensitive=False)
_yes_option = click.option("--yes", is_flag=True, help="Go ahead although a block is lifted.")


@click.group()
def rules() -> None:
    """Show, change, check and try the rules."""


@rules.command("show")
@json_option
def show_rules(as_json: bool) -> None:
    """Show all that is in force."""
    policy = call("policy.get")
    show(as_json, policy, _policy_lines(policy))


def _policy_lines(policy: dict[str, Any]) -> Iterator[str]:
    yield f"Preset: {policy['preset']}"
    yield f"Mode: {policy['mode']}" + "".join(
        f"; {p['phone']}: {p['mode']}" for p in policy["phones"]
    )
    if apps := policy.get("read_only_apps"):
        yield f"Read-only apps: {', '.join(apps)}"
    yield f"One-time codes: {'masked' if policy['mask_codes'] else 'shown'}"
    if policy["passwords_on_virtual_phones"]:
        yield "Agents may type passwords on virtual phones."
    for title, key in (("Built-in rules", "built_in"), ("Your rules", "rules")):
        rows = [
            ("", each["name"], each["decision"], _conditions(each["match"])) for each in policy[key]
        ]
        yield from ("", f"{title}:", *table(rows, "  none"))
    if policy["always_allow"]:
        suspended = ", but suspended while every action asks" * (policy["preset"] == "everything")
        yield from ("", f"Always allowed{suspended}:")
    for each in policy["always_allow"]:
        line = f"  “{each['rule']}” {_reach(each)}"
        if "each" in each:
            paid = [one["amount"] for one in policy["spent"] if one["app"] == each["app"]]
            line += f", up to {each['each']} each and {each['daily']} a day"
            line += f"; paid in the last 24 hours: {' + '.join(paid) or 'nothing'}"
        yield line
    if policy["rate_limits"]:
        yield from ("", "Rate limits:")
    for each in policy["rate_limits"]:
        counted = " or ".join(each.get("action", ["inputs"]))
        yield f"  {each['app']}: {each['most']} {counted} per {each['per']}"


def _reach(answer: dict[str, Any]) -> str:
    """Where an Always allow holds."""
    parts = []
    if app := answer.get("app"):
        name = answer.get("app_name", app)
        parts += ["for" if "agent" in answer else "in", app if name == app else f"{name} ({app})"]
    if "signer" in answer:
        parts += ["signed by", answer["signer"]]
    for key, word in (("agent", "when asked by"), ("phone", "on")):
        if key in answer:
            parts += [word, answer[f"{key}_name"] or f"an unknown {key} ({answer[key]})"]
    return " ".join(parts)


def _conditions(match: dict[str, list[str]]) -> str:
    return "; ".join(f"{key}: {', '.join(values)}" for key, values in match.items()) or "anything"


@rules.command("set")
@click.option(
    "--preset",
    type=click.Choice(["payments", "messages", "everything"], case_sensitive=False),
    help="What asks: payments; also messages and deletions; or every action.",
)
@click.option("--mask-codes", type=_SWITCH, help="Hide one-time codes from agents.")
@click.option("--passwords-on-virtual-phones", type=_SWITCH, help="For test accounts on emulators.")
@json_option
def set_options(as_json: bool, preset: str | None, **switches: str | None) -> None:
    """Choose the preset, or turn a switch."""
    given = {name: value == "on" for name, value in switches.items() if value}
    if not preset and not given:
        raise click.UsageError("Give at least one option.")
    show(as_json, call("policy.set", **{"preset": preset, **given}), ["Saved."])


@rules.command()
@click.argument("name")
@click.argument("decision", type=click.Choice(["allow", "ask", "deny"], case_sensitive=False))
@click.option("--app", multiple=True, help="A name, an id, or the start of an id and a *.")
@click.option("--category", multiple=True, help="Such as finance or messaging.")
@click.option("--action", multiple=True, help="Such as commit or send_message.")
@click.option("--words", multiple=True, help="Found in the control's label.")
@click.option("--replace", is_flag=True, help="Change the rule that has this name.")
@_yes_option
@json_option
def add(
    name: str, decision: str, replace: bool, yes: bool, as_json: bool, **match: tuple[str, ...]
) -> None:
    """Add a rule. Each option may be repeated."""
    match["app"] = app_list(",".join(match["app"]))
    rule = {
        "name": name,
        "match": {k: list(v) for k, v in match.items() if v},
        "decision": decision,
    }

    def change(rules: Rules) -> None:
        if replace:
            rules[_index(rules, name)] = rule
        else:
            rules.append(rule)

    _save(change, yes, as_json, match["app"])


@rules.command()
@click.argument("name")
@_yes_option
@json_option
def remove(name: str, yes: bool, as_json: bool) -> None:
    """Remove a rule, and the Always allow answers about it."""
    _save(lambda rules: rules.pop(_index(rules, name)), yes, as_json)


@rules.command()
@click.argument("name")
@click.argument("position", type=click.IntRange(1))
@json_option
def move(name: str, position: int, as_json: bool) -> None:
    """Move a rule. Of equally strict rules, the first names the result."""
    _save(lambda rules: rules.insert(position - 1, rules.pop(_index(rules, name))), False, as_json)


def _index(rules: Rules, name: str) -> int:
    for index, rule in enumerate(rules):
        if rule["name"].casefold() == name.casefold():
            return index
    raise PinkyError(f"None of your rules is called {name!r}. `pinky rules show` lists them.")


def _save(
    change: Callable[[Rules], object], confirmed: bool, as_json: bool, apps: Sequence[str] = ()
) -> None:
    async def talk(client: Any) -> Any:
        await _warn_of_unknown(client, apps)
        policy = await client.call("policy.get")
        change(policy["rules"])
        try:
            return await client.call(
                "rules.save", rules=policy["rules"], revision=policy["revision"], confirm=confirmed
            )
        except RpcError as error:
            if error.code == Code.CONFIRM:
                raise PinkyError(f"{error} Add --yes if you mean that.") from None
            raise

    show(as_json, converse(talk), ["Saved."])


async def _warn_of_unknown(client: Any, apps: Sequence[str]) -> None:
    """A mistyped name would match nothing, unnoticed."""
    for app in apps:
        try:
            await client.call("apps.list", app=app)
        except RpcError as error:
            click.echo(f"Warning: {plain(error)}", err=True)


@rules.command("ask-again")
@click.argument("rule")
@click.argument("app", required=False)
@click.option("--agent", help="Only this agent's, by name or id.")
@click.option("--phone", help="Only those on this phone, by name or id.")
@click.option("--signer", help="Only those for a signer that starts so.")
@json_option
def ask_again(as_json: bool, **which: str | None) -> None:
    """Take back the Always allow answers about RULE: all of them, or those for one APP."""
    answer = call("always_allow.remove", **which)
    show(as_json, answer, [f"“{it['rule']}” asks again {_reach(it)}." for it in answer["removed"]])


@rules.command()
@click.argument("app")
@click.argument("rate")
@click.option("--action", multiple=True, help="Count only these, such as send_message.")
@json_option
def limit(app: str, rate: str, action: tuple[str, ...], as_json: bool) -> None:
    """Limit the inputs to an app. RATE is like 30/minute, 10/hour or 100/day, or off."""
    most, _, per = rate.partition("/")
    if not per and rate.casefold() != "off":
        raise click.BadParameter("write it like 30/minute, or off.", param_hint="RATE")

    async def talk(client: Any) -> Any:
        if not per:
            return await client.call("rate_limits.remove", app=app)
        await _warn_of_unknown(client, [app])
        limit = {"app": app, "action": action, "most": most, "per": per}
        return await client.call("rate_limits.set", limit=limit)

    show(as_json, converse(talk), ["Saved."])


@rules.command()
@json_option
def seen(as_json: bool) -> None:
    """Dismiss the notices about edits that loosened the rules."""

    async def talk(client: Any) -> Any:
        notices = (await client.call("status.get"))["notices"]
        await client.call("notices.dismiss", ids=[each["id"] for each in notices[:200]])
        return notices[:200]

    notices = converse(talk)
    show(
        as_json, notices, [f"Dismissed: {each['text']}" for each in notices] or ["There were none."]
    )


@rules.command()
@click.argument("files", nargs=-1, type=_FILE)
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Check rules files, by default the data folder's. Needs no gateway.

    A file whose name starts with "apps" is read as a list of apps.
    """
    from pinky.home import Home
    from pinky.policy.catalog import catalog_data, parse_catalog
    from pinky.policy.rules_file import parse_policy, policy_data
    from pinky.yamlfile import read_limited

    folder = Home.from_environment().path
    paths = files or [
        path for path in (folder / "rules.yaml", folder / "apps.yaml") if path.exists()
    ]
    if not paths:
        raise PinkyError(f"{folder} has no rules.yaml. Name a file, or run `pinky init`.")
    read = {
        str(path): catalog_data(parse_catalog(str(path), read_limited(path)))
        if path.name.casefold().startswith("apps")
        else policy_data(parse_policy(str(path), read_limited(path)))
        for path in paths
    }
    show(as_json, list(read.values()), [f"{path} is in order." for path in read])


@rules.command("try")
@click.argument("file", type=_FILE)
@click.option("--limit", type=click.IntRange(1, 20000), default=2000, show_default=True)
@json_option
def trial(file: Path, limit: int, as_json: bool) -> None:
    """Show which past steps a draft rules file would have decided differently."""
    from pinky.policy.rules_file import parse_policy
    from pinky.yamlfile import read_limited

    data = read_limited(file)
    parse_policy(str(file), data)  # A mistake is named before the passphrase is asked for.
    found = call("rules.try", file=base64.b64encode(data).decode(), limit=limit)
    rows = [
        (
            when(each["started_at"]),
            f"{each['task_id']} #{each['number']}",
            each["app"] or "",
            f"{_said(each['was'])} → {_said(each['now'])}",
            each["description"],
        )
        for each in found["changes"]
    ]
    total = f"{len(rows)} of {found['steps']} past steps would have been decided differently."
    show(as_json, found, [*table(rows, ""), total] if rows else [total])


def _said(verdict: dict[str, str | None]) -> str:
    return (
        f"{verdict['decision']} ({verdict['rule']})"
        if verdict["rule"]
        else str(verdict["decision"])
    )
