"""In what ways one set of rules lets agents do more than another. In doubt, it does."""

from collections.abc import Iterator

from pinky.model.errands import Purpose
from pinky.model.verdicts import Decision
from pinky.policy.catalog import Catalog
from pinky.policy.rules import Exemption, Policy, RateLimit, Rule, fold


def loosened_rules(old: Policy, new: Policy) -> Iterator[str]:
    if new.preset.strictness < old.preset.strictness:
        yield f"the preset went from {old.preset} to {new.preset}"
    if new.mode.strictness < old.mode.strictness:
        yield f"the mode went from {old.mode} to {new.mode}"
    for phone, mode in old.phones:
        now = [new.mode, *(each for name, each in new.phones if fold(name) == fold(phone))]
        if max(each.strictness for each in now) < mode.strictness:
            yield f"{phone} is no longer {mode}"
    if old.mask_codes and not new.mask_codes:
        yield "one-time codes are no longer masked"
    if new.passwords_on_virtual_phones and not old.passwords_on_virtual_phones:
        yield "agents may type passwords on virtual phones"
    for app in _gone(old.blocked_apps, new.blocked_apps):
        yield f"{app} is no longer blocked"
    for app in _gone(old.read_only_apps, new.read_only_apps):
        yield f"{app} is no longer read-only"
    for limit in old.rate_limits:
        if not any(_at_least_as_tight(each, limit) for each in new.rate_limits):
            yield f"the limit of {limit} in {limit.app} was raised or removed"
    for exemption in new.always_allow:
        if exemption not in old.always_allow:
            yield _errand_allowed(exemption) if exemption.agent else _step_allowed(exemption)
    for rule in weakened(old, new):
        yield f"the rule “{rule.name}” was weakened or removed"


def _step_allowed(exemption: Exemption) -> str:
    limits = ""
    if exemption.each and exemption.daily:
        limits = f", up to {exemption.each.text} each and {exemption.daily.text} a day"
    return f"“{exemption.rule}” is always allowed in {exemption.app}{limits}"


def _errand_allowed(exemption: Exemption) -> str:
    """By ids, since whoever made the edit could have written any name beside them."""
    deed = {
        Purpose.SETTINGS: "change settings",
        Purpose.LOGS: f"read the logs of {exemption.app}",
        Purpose.INSTALL: f"install {exemption.app}, if signed by {exemption.signer},",
    }[Purpose(exemption.rule)]
    return f"one agent ({exemption.agent}) may {deed} on the phone {exemption.phone} without asking"


def weakened(old: Policy, new: Policy) -> list[Rule]:
    """The old file's rules that no new rule stands in for."""
    exempt = {name for each in new.always_allow for name in (each.rule, *each.along)}

    def stands_in(each: Rule, rule: Rule) -> bool:
        newly_exempt = each.decision is Decision.ASK and each.name in exempt - {rule.name}
        as_strict = each.decision.strictness >= rule.decision.strictness
        return as_strict and each.match.includes(rule.match) and not newly_exempt

    return [
        rule
        for rule in old.rules
        if rule.decision is not Decision.ALLOW
        and not any(stands_in(each, rule) for each in new.rules)
    ]


def loosened_apps(old: Catalog, new: Catalog) -> Iterator[str]:
    for category, entries in old.entries.items():
        for app in _gone(entries, new.entries.get(category, ())):
            yield f"{app} is no longer listed under {category}"
    for app in _gone(new.exclude, old.exclude):
        yield f"{app} no longer counts as a finance app or password manager"


def _gone(before: tuple[str, ...], after: tuple[str, ...]) -> list[str]:
    kept = set(map(fold, after))
    return [each for each in before if fold(each) not in kept]


def _at_least_as_tight(new: RateLimit, old: RateLimit) -> bool:
    return (
        new.match.includes(old.match)
        and new.most <= old.most
        and new.per.seconds >= old.per.seconds
    )
