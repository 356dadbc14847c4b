"""The changes that clients make to the rules. Each returns the changed value."""

import hashlib
import json
from collections.abc import Collection, Sequence
from typing import Any

from attrs import evolve

from pinky.model.agents import Mode
from pinky.model.errors import PinkyError
from pinky.model.phones import App, Phone
from pinky.model.verdicts import Decision
from pinky.policy.catalog import SENSITIVE, Catalog
from pinky.policy.loosening import weakened
from pinky.policy.presets import BUILT_IN_NAMES
from pinky.policy.rules import Exemption, Policy, RateLimit, fold
from pinky.policy.rules_file import parse_policy, rule_data
from pinky.yamlfile import BadFile, dump_yaml

_BUILT_IN = frozenset(map(fold, BUILT_IN_NAMES))


class NeedsConfirmation(PinkyError):
    pass


def revision(policy: Policy) -> str:
    text = json.dumps([rule_data(rule) for rule in policy.rules])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def parse_part(**part: Sequence[Any]) -> Policy:
    """Check what a client sent exactly as if it stood in the file."""
    try:
        return parse_policy("", dump_yaml("", {"rules": [], **part}))
    except BadFile as error:
        raise PinkyError(f"That cannot be saved: {error.problem}") from None


def with_rules(policy: Policy, rules: Sequence[Any], made_from: str, confirmed: bool) -> Policy:
    if made_from != revision(policy):
        raise PinkyError(
            "The rules changed meanwhile, so nothing was saved. Make the change again."
        )
    changed = evolve(policy, rules=parse_part(rules=rules).rules)
    own = {fold(rule.name) for rule in policy.rules}
    for rule in changed.rules:
        if fold(rule.name) in _BUILT_IN - own:
            raise PinkyError(f"{rule.name!r} is the name of a built-in rule. Choose another.")
    for rule in weakened(policy, changed):
        if rule.decision is Decision.DENY and not confirmed:
            raise NeedsConfirmation(
                f"The rule {rule.name!r} blocks something, and no longer would."
            )
    known = _BUILT_IN | {fold(rule.name) for rule in changed.rules}
    kept = [
        each for each in policy.always_allow if known >= set(map(fold, (each.rule, *each.along)))
    ]
    return evolve(changed, always_allow=tuple(kept))


def with_phone_mode(policy: Policy, phone: Phone, mode: Mode) -> Policy:
    known_as = (fold(phone.id), fold(phone.name))
    others = tuple(each for each in policy.phones if fold(each[0]) not in known_as)
    return evolve(policy, phones=others if mode is Mode.NORMAL else (*others, (phone.id, mode)))


def with_exemption(policy: Policy, new: Exemption) -> Policy:
    def slot(each: Exemption) -> object:
        return each.rule, fold(each.app), each.each is None, each.agent, each.phone, each.signer

    others = tuple(each for each in policy.always_allow if slot(each) != slot(new))
    return evolve(policy, always_allow=(*others, new))


def exemptions_about(
    policy: Policy,
    rule: str,
    *,
    app: str = "",
    agents: Collection[str] = (),
    phones: Collection[str] = (),
    signer: str = "",
) -> list[Exemption]:
    """Each further argument narrows them: to an app, to ids, to the start of a signer."""
    return [
        each
        for each in policy.always_allow
        if fold(each.rule) == fold(rule)
        and (not app or fold(app) in (fold(each.app), fold(each.app_name)))
        and (not agents or each.agent in agents)
        and (not phones or each.phone in phones)
        and fold(each.signer).startswith(fold(signer))
    ]


def without_exemptions(policy: Policy, gone: Collection[Exemption]) -> Policy:
    return evolve(policy, always_allow=tuple(it for it in policy.always_allow if it not in gone))


def forgetting(
    policy: Policy, *, agent_id: str | None = None, phone_id: str | None = None
) -> Policy:
    """Without the standing answers that were for an agent or a phone that is gone."""
    kept = (it for it in policy.always_allow if it.agent != agent_id and it.phone != phone_id)
    return evolve(policy, always_allow=tuple(kept))


def with_rate_limit(policy: Policy, limit: RateLimit) -> Policy:
    def slot(each: RateLimit) -> object:
        return fold(each.app), set(each.actions), each.per

    others = tuple(each for each in policy.rate_limits if slot(each) != slot(limit))
    return evolve(policy, rate_limits=(*others, limit))


def without_rate_limits(policy: Policy, app: str) -> Policy:
    kept = tuple(each for each in policy.rate_limits if fold(each.app) != fold(app))
    if kept == policy.rate_limits:
        raise PinkyError(f"{app!r} has no rate limit. See `pinky rules show`.")
    return evolve(policy, rate_limits=kept)


def blocking(policy: Policy, app: str) -> Policy:
    others = tuple(each for each in policy.blocked_apps if fold(each) != fold(app))
    return evolve(policy, blocked_apps=(*others, app))


def unblocking(policy: Policy, app: App) -> Policy:
    kept = tuple(each for each in policy.blocked_apps if not app.goes_by(each))
    return evolve(policy, blocked_apps=kept)


def with_read_only(policy: Policy, app: App, on: bool) -> Policy:
    others = tuple(each for each in policy.read_only_apps if not app.goes_by(each))
    return evolve(policy, read_only_apps=(*others, app.id) if on else others)


def excluding(catalog: Catalog, app: App) -> Catalog:
    """Only if it is needed for the app to stop counting as a sensitive one."""
    entries = {
        category: tuple(
            each for each in listed if category not in SENSITIVE or not app.goes_by(each)
        )
        for category, listed in catalog.entries.items()
    }
    changed = evolve(catalog, entries=entries)
    if changed.categories_of(app) & SENSITIVE:
        return evolve(changed, exclude=(*catalog.exclude, app.id))
    return changed
