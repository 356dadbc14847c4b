"""Methods that read, change and try the rules."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from attrs import evolve, frozen

from pinky.model.agents import Mode, Scope, app_list
from pinky.model.errors import PinkyError, Status
from pinky.model.flow_runs import stand_in_id
from pinky.model.money import Amount
from pinky.model.phones import App
from pinky.model.verdicts import Judgement, Question
from pinky.policy import edits
from pinky.policy.guard import Guard
from pinky.policy.presets import built_in
from pinky.policy.rules import Exemption, Policy, Preset, fold
from pinky.policy.rules_file import exemption_data, parse_policy, policy_data, rule_data
from pinky.policy.trial import retry
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.params import from_base64

_TRIAL_SECONDS = 30.0


@frozen
class _Names:
    """What agents and phones are called now, by their ids."""

    agents: dict[str, str]
    phones: dict[str, str]

    @classmethod
    async def of(cls, backend: Backend) -> "_Names":
        agents = await backend.identities.registry.agents()
        phones = [
            each.phone for each in (*backend.control.absent_phones(), *backend.control.phones())
        ]
        people = await backend.identities.people.all()
        names = {stand_in_id(it.id): f"{it.name}'s flows" for it in people}
        return cls(names | {it.id: it.name for it in agents}, {it.id: it.name for it in phones})

    def beside(self, exemption: Exemption) -> dict[str, Any]:
        """A name is None when its id is nobody's."""
        data = exemption_data(exemption)
        if exemption.agent:
            data["agent_name"] = self.agents.get(exemption.agent)
            data["phone_name"] = self.phones.get(exemption.phone)
        return data


def _ids(names: dict[str, str], given: str) -> set[str]:
    """It may also be the id of one that is gone."""
    known = {key for key, name in names.items() if fold(given) in (fold(key), fold(name))}
    return {given, *known} if given else set()


async def get(backend: Backend, caller: Caller) -> Any:
    rulebook, names = backend.control.rulebook, await _Names.of(backend)
    await rulebook.refresh()
    policy = rulebook.guard.policy
    return {
        **policy_data(policy),
        "always_allow": [names.beside(each) for each in policy.always_allow],
        "built_in": [rule_data(rule) for rule in built_in(policy)],
        "revision": edits.revision(policy),
        "problems": rulebook.problems,
        "spent": [
            {"app": each.app.id, "amount": each.effect.amount.text, "at": each.at}
            for each in backend.control.spent_today()
            if each.app and each.effect.amount
        ],
        "budgets": [
            _budget(each, each.daily, backend.control.spent_today())
            for each in policy.always_allow
            if each.daily
        ],
    }


def _budget(exemption: Exemption, daily: Amount, payments: Sequence[Question]) -> dict[str, Any]:
    """Added up here, since only the gateway can read an amount."""
    amounts = [each.effect.amount for each in payments if each.app and exemption.is_for(each.app)]
    spent = sum(
        (it.value or 0 for it in amounts if it and it.currency == daily.currency), Decimal()
    )
    return {
        "app": exemption.app,
        "daily": daily.text,
        "spent": f"{spent:f}",
        "share": float(spent / daily.value) if daily.value else 1.0,
    }


async def set_options(backend: Backend, caller: Caller, **options: Any) -> Any:
    kinds = {"preset": Preset, "mode": Mode}
    values: dict[str, Any] = {name: kinds.get(name, bool)(value) for name, value in options.items()}
    await backend.control.rulebook.edit_rules(lambda policy: evolve(policy, **values))
    return {}


async def set_phone_mode(backend: Backend, caller: Caller, device: str, mode: str) -> Any:
    phone = backend.control.phone(device)
    await backend.control.rulebook.edit_rules(
        lambda policy: edits.with_phone_mode(policy, phone, Mode(mode))
    )
    return {}


async def save(
    backend: Backend, caller: Caller, rules: list[Any], revision: str, confirm: bool = False
) -> Any:
    rulebook = backend.control.rulebook
    await rulebook.edit_rules(lambda policy: edits.with_rules(policy, rules, revision, confirm))
    return {"revision": edits.revision(rulebook.guard.policy)}


async def take_back(
    backend: Backend,
    caller: Caller,
    rule: str,
    app: str = "",
    agent: str = "",
    phone: str = "",
    signer: str = "",
) -> Any:
    names = await _Names.of(backend)
    agents, phones = _ids(names.agents, agent), _ids(names.phones, phone)
    gone: list[Exemption] = []

    def change(policy: Policy) -> Policy:
        gone.extend(
            edits.exemptions_about(
                policy, rule, app=app, agents=agents, phones=phones, signer=signer
            )
        )
        if not gone:
            such = "such " * any((app, agent, phone, signer))
            raise PinkyError(f"{rule!r} has no {such}Always allow. See `pinky rules show`.")
        return edits.without_exemptions(policy, gone)

    await backend.control.rulebook.edit_rules(change)
    return {"removed": [names.beside(each) for each in gone]}


async def limit_rate(backend: Backend, caller: Caller, limit: dict[str, Any]) -> Any:
    (parsed,) = edits.parse_part(rate_limits=[limit]).rate_limits
    await backend.control.rulebook.edit_rules(lambda policy: edits.with_rate_limit(policy, parsed))
    return {}


async def unlimit_rate(backend: Backend, caller: Caller, app: str) -> Any:
    await backend.control.rulebook.edit_rules(lambda policy: edits.without_rate_limits(policy, app))
    return {}


async def dismiss(backend: Backend, caller: Caller, ids: list[str]) -> Any:
    await backend.control.rulebook.dismiss_notices(ids)
    return {}


async def apps(backend: Backend, caller: Caller, app: str | None = None) -> Any:
    await backend.control.rulebook.refresh()
    found = await (_apps_called(backend, app) if app else backend.control.installed_apps())
    return [_standing(backend.control.rulebook.guard, each) for each in found]


async def block(backend: Backend, caller: Caller, app: str) -> Any:
    for each in await _apps_called(backend, app):
        await backend.control.rulebook.edit_rules(partial(edits.blocking, app=each.id))
    return await apps(backend, caller, app)


async def unblock(backend: Backend, caller: Caller, app: str) -> Any:
    """A rule of the person's own may still hide the app, which the result then names."""
    found = await _apps_called(backend, app)
    for each in found:
        await backend.control.rulebook.edit_rules(partial(edits.unblocking, app=each))
        await backend.control.rulebook.edit_apps(partial(edits.excluding, app=each))
    return [_standing(backend.control.rulebook.guard, each) for each in found]


async def set_read_only(backend: Backend, caller: Caller, app: str, on: bool) -> Any:
    """An entry with a `*` may still hold for the app, which the result then shows."""
    found = await _apps_called(backend, app)
    for each in found:
        await backend.control.rulebook.edit_rules(partial(edits.with_read_only, app=each, on=on))
    return [_standing(backend.control.rulebook.guard, each) for each in found]


async def trial(backend: Backend, caller: Caller, file: str, limit: int = 2000) -> Any:
    data = from_base64("file", file)
    draft = await backend.threads.run(lambda: parse_policy("The draft", data), _TRIAL_SECONDS)
    guard = evolve(backend.control.rulebook.guard, policy=draft)
    steps = await backend.history.judged_steps(limit)
    changed = await backend.threads.run(
        lambda: list(retry(guard, steps, _went_out)), _TRIAL_SECONDS
    )
    return {
        "steps": len(steps),
        "changes": [
            {
                **step,
                "app": then.question.app and then.question.app.name,
                "was": _said(then),
                "now": _said(now),
            }
            for step, then, now in changed
        ],
    }


async def _apps_called(backend: Backend, names: str) -> list[App]:
    """An app that no phone has now can still be named, by its id."""
    installed, apps = await backend.control.installed_apps(), []
    policy = backend.control.rulebook.guard.policy
    listed = {each.casefold() for each in (*policy.blocked_apps, *policy.read_only_apps)}
    for name in edits.parse_part(blocked_apps=list(app_list(names))).blocked_apps:
        found = [app for app in installed if app.goes_by(name)]
        if not found and "." not in name and name.casefold() not in listed:
            raise PinkyError(f"No attached phone has an app called {name!r}. Give its id instead.")
        apps += found or [App(id=name, name=name)]
    return apps


def _standing(guard: Guard, app: App) -> dict[str, Any]:
    barrier = guard.app_barrier(app, Scope())
    return {
        "id": app.id,
        "name": app.name,
        "categories": sorted(guard.categories_of(app)),
        "blocked_by": barrier and barrier.rule,
        "read_only": guard.policy.keeps_read_only(app),
    }


def _went_out(step: dict[str, Any]) -> bool:
    return step["status"] in (Status.SETTLED, Status.UNCERTAIN)


def _said(judgement: Judgement) -> dict[str, Any]:
    return {"decision": judgement.decision, "rule": judgement.rule}
