"""Reads and writes rules.yaml."""

from collections.abc import Iterable, Mapping
from typing import Any

from pinky.model.agents import Mode
from pinky.model.effects import Action
from pinky.model.errands import Purpose
from pinky.model.errors import PinkyError
from pinky.model.money import Amount
from pinky.model.verdicts import Decision, Lift
from pinky.policy.catalog import CATEGORIES, app_entries
from pinky.policy.detect import amounts_in
from pinky.policy.errands import TERMS
from pinky.policy.presets import BUILT_IN_NAMES, PAYMENTS
from pinky.policy.rules import Exemption, Match, Period, Policy, Preset, RateLimit, Rule, fold
from pinky.yamlfile import Entry, Word, dump_yaml, parse_yaml, suggest

MAX_ENTRIES = 1000  # Of each kind, since every input is put to all of them.

SHIPPED = Policy(
    rules=(
        Rule("Finance apps", Match(categories=("finance",)), Decision.DENY),
        Rule("Password managers", Match(categories=("passwords",)), Decision.DENY),
    )
)

_HEADING = """\
Pinky's rules. Edits take effect within seconds, and `pinky rules check` names any mistake.
When Pinky changes this file for you, it drops your comments.

preset: what asks. payments; messages (also deletions, calls, installs, links); everything
mode: normal, read-only or watch-only. For one phone, under phones: {phone: Pixel 9, mode: ...}
blocked_apps, read_only_apps: lists of names or ids, such as [Chatter, com.example.diary]
rate_limits: such as {app: Chatter, action: send_message, most: 10, per: hour}
rules: match on app, category, action and words; decide allow, ask or deny. The strictest wins."""
_SWITCHES = ("mask_codes", "passwords_on_virtual_phones")
_ERRAND_KEYS = ("agent", "phone", "signer")
_ERRANDS = frozenset(map(fold, Purpose))
_APP_LISTS = ("blocked_apps", "read_only_apps")
_KEYS = ("preset", "mode", "phones", *_SWITCHES, *_APP_LISTS, "rate_limits", "always_allow")


def parse_policy(name: str, data: bytes) -> Policy:
    file = parse_yaml(name, data)
    fields = file.versioned_fields([*_KEYS, "rules"])
    if "rules" not in fields:  # They come last, so a file that was cut short lacks them.
        raise file.error("rules is missing or blank. Finish the file, or write `rules: []`.")
    values: dict[str, Any] = {key: fields[key].flag() for key in _SWITCHES if key in fields}
    if "preset" in fields:
        values["preset"] = fields["preset"].choice(Preset)
    if "mode" in fields:
        values["mode"] = fields["mode"].choice(Mode)
    values |= {key: app_entries(fields[key]) for key in _APP_LISTS if key in fields}
    rules = _rules(_items(fields, "rules"))
    names = [*(rule.name for rule in rules), *BUILT_IN_NAMES]
    return Policy(
        **values,
        phones=tuple(map(_phone, _items(fields, "phones"))),
        rate_limits=tuple(map(_rate_limit, _items(fields, "rate_limits"))),
        always_allow=tuple(_exemption(each, names) for each in _items(fields, "always_allow")),
        rules=rules,
    )


def dump_policy(policy: Policy) -> bytes:
    return dump_yaml(_HEADING, policy_data(policy))


def policy_data(policy: Policy) -> dict[str, Any]:
    """As the file and the protocol both spell it."""
    return {
        "preset": str(policy.preset),
        "mode": str(policy.mode),
        "phones": [{"phone": phone, "mode": str(mode)} for phone, mode in policy.phones],
        **{key: getattr(policy, key) for key in _SWITCHES},
        **{key: list(getattr(policy, key)) for key in _APP_LISTS},
        "rate_limits": [
            _stated(app=each.app, action=each.actions, most=each.most, per=str(each.per))
            for each in policy.rate_limits
        ],
        "always_allow": [exemption_data(each) for each in policy.always_allow],
        "rules": [rule_data(rule) for rule in policy.rules],
    }


def exemption_data(exemption: Exemption) -> dict[str, Any]:
    return _stated(
        rule=exemption.rule,
        **{"with": exemption.along},
        app=exemption.app,
        app_name=exemption.app_name,
        each=exemption.each and exemption.each.text,
        daily=exemption.daily and exemption.daily.text,
        agent=exemption.agent,
        phone=exemption.phone,
        signer=exemption.signer,
    )


def rule_data(rule: Rule) -> dict[str, Any]:
    match = rule.match
    return {
        "name": rule.name,
        "match": _stated(
            app=match.apps, category=match.categories, action=match.actions, words=match.words
        ),
        "decision": str(rule.decision),
    }


def spending_limit(text: str) -> Amount:
    found = amounts_in(text) if len(text) < 100 else []
    if len(found) != 1 or not found[0].clear or fold(found[0].text) != fold(text):
        raise PinkyError(
            f"{text!r} is not a clear sum with its currency. Write it like $20, 12.50 EUR or ¥3000."
        )
    return found[0]


def check_limits(each: Amount, daily: Amount) -> None:
    if each.currency != daily.currency:
        raise PinkyError("each and daily are in different currencies. Use one.")
    if not each.within(daily):
        raise PinkyError("The limit for one payment is above the limit for a day. Change one.")


def _stated(**values: object) -> dict[str, object]:
    return {
        key: list(map(str, value)) if isinstance(value, tuple) else value
        for key, value in values.items()
        if value
    }


def _items(fields: Mapping[str, Entry], key: str) -> list[Entry]:
    items = fields[key].items() if key in fields else []
    if len(items) > MAX_ENTRIES:
        raise items[MAX_ENTRIES].error(f"{key} has more than the limit of {MAX_ENTRIES:,} entries.")
    return items


def _rules(entries: Iterable[Entry]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    for entry in entries:
        fields = entry.fields(["name", "match", "decision"], required=["name", "match", "decision"])
        name = fields["name"].line()
        if fold(name) in rules:
            raise fields["name"].error(f"two rules are called {name!r}. Rename one.")
        if fold(name) in _ERRANDS:  # An answer about the one would be taken for the other's.
            raise fields["name"].error(f"{name!r} is the name of a built-in rule. Choose another.")
        decision = fields["decision"].choice(Decision, also={"block": Decision.DENY})
        rules[fold(name)] = Rule(name, _match(fields["match"]), decision)
    return tuple(rules.values())


def _match(entry: Entry) -> Match:
    # A blank condition is refused, since dropping it would widen the rule unasked.
    fields = entry.fields(["app", "category", "action", "words"], blanks=True)
    if not fields or not all(each.texts() for each in fields.values()):
        raise entry.error("match has nothing to match. Fill in app, category, action or words.")
    return Match(
        apps=app_entries(fields["app"]) if "app" in fields else (),
        categories=_choices(fields, "category", CATEGORIES),
        actions=_choices(fields, "action", Action),
        words=fields["words"].texts() if "words" in fields else (),
    )


def _choices(fields: Mapping[str, Entry], key: str, options: Iterable[Word]) -> tuple[Word, ...]:
    items = fields[key].split() if key in fields else []
    return tuple(dict.fromkeys(each.choice(options) for item in items for each in item.split()))


def _phone(entry: Entry) -> tuple[str, Mode]:
    fields = entry.fields(["phone", "mode"], required=["phone", "mode"])
    return fields["phone"].line(), fields["mode"].choice(Mode)


def _rate_limit(entry: Entry) -> RateLimit:
    fields = entry.fields(["app", "action", "most", "per"], required=["app", "most", "per"])
    most = fields["most"].text()
    if not (most.isascii() and most.isdigit() and len(most) < 6 and int(most)):
        raise fields["most"].error(f"most must be a whole number from 1 to 99999, not {most!r}.")
    apps = app_entries(fields["app"])
    if len(apps) != 1:
        raise fields["app"].error("a rate limit is for one app. Give each app its own.")
    per = fields["per"].choice(Period)
    return RateLimit(
        app=apps[0], actions=_choices(fields, "action", Action), most=int(most), per=per
    )


def _exemption(entry: Entry, rule_names: list[str]) -> Exemption:
    fields = entry.fields(
        ["rule", "with", "app", "app_name", "each", "daily", *_ERRAND_KEYS], required=["rule"]
    )

    def rule_named(item: Entry) -> str:
        for name in rule_names:
            if fold(name) == fold(item.text()):
                return name
        raise item.error(f"no rule is called {item.text()!r}. {suggest(item.text(), rule_names)}")

    def limit(key: str) -> Amount | None:
        try:
            return spending_limit(fields[key].text()) if key in fields else None
        except PinkyError as error:
            raise fields[key].error(str(error)) from None

    rule = rule_named(fields["rule"])
    if rule in tuple(Purpose):
        return _errand_exemption(entry, Purpose(rule))
    for key in _ERRAND_KEYS:
        if key in fields:
            problem = f"an answer about {rule!r} holds for every agent and phone."
            raise fields[key].error(f"{problem} Remove {key}, or the whole entry.")
    if "app" not in fields:
        raise entry.error("this entry has no app. Add `app: ...` to it.")
    along = tuple(map(rule_named, fields["with"].items())) if "with" in fields else ()
    each, daily = limit("each"), limit("daily")
    if (each or daily or PAYMENTS.name in (rule, *along)) and not (each and daily):
        raise entry.error(
            "always allowing payments takes two limits. Add `each: $20` and `daily: $50`."
        )
    try:
        if each and daily:
            check_limits(each, daily)
    except PinkyError as error:
        raise fields["daily"].error(str(error)) from None
    app, app_name = fields["app"].line(), fields["app_name"].line() if "app_name" in fields else ""
    if "." not in app and app != app_name:
        raise fields["app"].error(f"{app!r} is no app's id. `pinky apps show` lists them.")
    return Exemption(
        rule=rule,
        along=along,
        app=app,
        app_name=app_name,
        each=each,
        daily=daily,
    )


def _errand_exemption(entry: Entry, purpose: Purpose) -> Exemption:
    terms = TERMS[purpose]
    if terms.lift is not Lift.ALWAYS:
        raise entry.error(f"{purpose.value!r} cannot be always allowed. Remove this entry.")
    needed = ["rule", "agent", "phone", *["app"] * terms.per_app]
    needed += ["signer"] * terms.signed
    fields = entry.fields([*needed, *["app_name"] * terms.per_app], required=needed)
    values: dict[str, Any] = {key: each.line() for key, each in fields.items()}
    if not values["agent"].startswith("agent_"):
        problem = f"{values['agent']!r} is no agent's id."
        raise fields["agent"].error(f"{problem} `pinky agent list` shows them.")
    if terms.per_app and "." not in values["app"]:
        raise fields["app"].error(
            f"{values['app']!r} is no app's id. `pinky apps show` lists them."
        )
    return Exemption(**{"app": "", **values, "rule": purpose.value})
