"""The verdict on a question. Whatever denies comes first, so nothing later can lift it."""

import math
from collections.abc import Sequence

from attrs import evolve, field, frozen

from pinky.model.agents import Mode, Scope
from pinky.model.effects import Action, Effect
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Status
from pinky.model.phones import App
from pinky.model.verdicts import Ask, Barrier, Decision, Lift, Move, Question, Verdict
from pinky.policy.catalog import SENSITIVE, Catalog
from pinky.policy.errands import TERMS, own_ask
from pinky.policy.presets import CREDENTIALS, EVERY_ACTION, TASK_APPS, built_in
from pinky.policy.rules import Match, Policy, Preset, Rule
from pinky.policy.rules_file import SHIPPED
from pinky.policy.standing import waive
from pinky.screen import quote

WAY_OUT = "Press the home key or launch another app."
ANOTHER_WAY = "Choose another way, or ask the person."

_WATCH_ONLY = Barrier(Status.BLOCKED_BY_POLICY, "This agent may only look.", "Watch-only")
_READ_ONLY = Barrier(
    Status.BLOCKED_BY_POLICY,
    "This agent may look, navigate and search, but change nothing.",
    "Read-only",
)
_SENSITIVE_APP = Barrier(
    Status.BLOCKED_BY_POLICY,
    "Only the person can do that with a finance app or a password manager.",
    "Sensitive apps",
)
_FOR_THE_PERSON = "Passwords and codes are for the person alone. Call phone_fill, or phone_handoff."


@frozen
class Guard:
    policy: Policy = SHIPPED
    catalog: Catalog = field(factory=Catalog)

    def categories_of(self, app: App | None) -> frozenset[str]:
        return self.catalog.categories_of(app) if app else frozenset()

    def app_barrier(self, app: App, scope: Scope) -> Barrier | None:
        """Why an agent may not even see this app."""
        for rule in self._matching(app, Effect()):
            if rule.decision is Decision.DENY:
                message = f"{quote(app.name)} is hidden from agents; only the person can use it."
                return Barrier(Status.BLOCKED_BY_POLICY, f"{message} {WAY_OUT}", rule.name)
        if not scope.covers(app):
            message = f"{quote(app.name)} is outside this agent's scope ({scope})."
            return Barrier(Status.SCOPE_DENIED, f"{message} {WAY_OUT}")
        return None

    def weigh(self, question: Question, earlier: Sequence[Question] = ()) -> Verdict:
        """`earlier` are the inputs that were sent, for the rate limits."""
        modes = {question.scope.mode, *self.policy.modes_of(question.phone)}
        if question.errand and question.errand.purpose is Purpose.QUESTION:
            return Verdict(asks=(Ask(Purpose.QUESTION.value, Lift.ONCE),))
        if Mode.WATCH_ONLY in modes:
            return Verdict(barrier=_WATCH_ONLY)
        # Home leaves an app without working it, so no rule about that app may trap the agent.
        app = None if question.move is Move.HOME else question.app
        read_only = _READ_ONLY if Mode.READ_ONLY in modes else self.read_only_in(app)
        if question.errand:
            return self._weigh_errand(question, question.errand, read_only, earlier)
        rules = self._matching(app, question.effect)
        if question.phone.virtual and self.policy.passwords_on_virtual_phones:
            rules = [rule for rule in rules if rule is not CREDENTIALS]
        asks = [Ask(rule.name, rule.lift) for rule in rules if rule.decision is Decision.ASK]
        outside = app is not None and not Scope(apps=question.task_apps).covers(app)
        if outside and question.move is Move.TYPE:
            asks.append(Ask(TASK_APPS, Lift.TASK))

        barrier = (app and self.app_barrier(app, question.scope)) or _denial(rules)
        if not barrier and outside and question.move in (Move.TOUCH, Move.LAUNCH):
            barrier = _outside_the_task(question)
        if not barrier and (asks or question.effect.actions):
            barrier = read_only
        if barrier := barrier or self._too_often(question, earlier):
            return Verdict(barrier=barrier)

        if self.policy.preset is Preset.EVERYTHING or _opens_something(question):
            asks = list(map(_for_the_task_at_most, asks))
        return waive(tuple(asks), self.policy.always_allow, question)

    def _weigh_errand(
        self,
        question: Question,
        errand: Errand,
        read_only: Barrier | None,
        earlier: Sequence[Question],
    ) -> Verdict:
        """Its own rule stands in for the preset's, and for the one about credentials."""
        app, on_screen = question.app, question.move is not Move.ERRAND
        own = {*self.policy.rules, EVERY_ACTION}
        matching = self._matching(app, question.effect)
        # The rules about a payment that a filled field would set off still hold.
        rules = [it for it in matching if it in own or (on_screen and it is not CREDENTIALS)]
        asks = [ask] if (ask := own_ask(errand)) else []
        others = [Ask(rule.name, rule.lift) for rule in rules if rule.decision is Decision.ASK]
        if others:  # Always allow is for the errand alone.
            asks = list(map(_for_the_task_at_most, asks + others))

        barrier = (app and self.app_barrier(app, question.scope)) or _denial(rules)
        if not barrier and not on_screen and self.categories_of(app) & SENSITIVE:
            barrier = _SENSITIVE_APP  # Also where the rules let agents see its screens.
        if not barrier and app and not Scope(apps=question.task_apps).covers(app):
            barrier = _outside_the_task(question)
        if not barrier and (asks or TERMS[errand.purpose].changes):
            barrier = read_only
        if barrier := barrier or self._too_often(question, earlier):
            return Verdict(barrier=barrier)
        return waive(tuple(asks), self.policy.always_allow, question)

    def limits_rate(self, question: Question) -> bool:
        """Whether a rate limit counts this input."""
        return any(_counts(limit.match, question) for limit in self.policy.rate_limits)

    def read_only_in(self, app: App | None) -> Barrier | None:
        if app is None or not self.policy.keeps_read_only(app):
            return None
        message = f"In {quote(app.name)} agents may look, navigate and search, but change nothing."
        return Barrier(Status.BLOCKED_BY_POLICY, message, "Read-only apps")

    def _matching(self, app: App | None, effect: Effect) -> list[Rule]:
        categories = self.categories_of(app)
        rules = (*built_in(self.policy), *self.policy.rules)
        return [rule for rule in rules if rule.match.holds(app, categories, effect)]

    def _too_often(self, question: Question, earlier: Sequence[Question]) -> Barrier | None:
        for limit in self.policy.rate_limits:
            if not _counts(limit.match, question):
                continue
            since = question.at - limit.per.seconds
            times = sorted(
                each.at for each in earlier if each.at > since and _counts(limit.match, each)
            )
            if len(times) >= limit.most:
                wait = math.ceil(times[-limit.most] - since)
                message = f"This app takes at most {limit}. Try again in {wait} s."
                return Barrier(Status.BLOCKED_BY_POLICY, message, "Rate limit")
        return None


def _for_the_task_at_most(ask: Ask) -> Ask:
    return evolve(ask, lift=Lift.TASK) if ask.lift is Lift.ALWAYS else ask


def _outside_the_task(question: Question) -> Barrier:
    apps = ", ".join(question.task_apps or ())
    return Barrier(Status.SCOPE_DENIED, f"This task may only use {apps}.")


def _counts(match: Match, question: Question) -> bool:
    return question.move not in (Move.HOME, Move.ERRAND) and match.holds(
        question.app, frozenset(), question.effect
    )


def _denial(rules: Sequence[Rule]) -> Barrier | None:
    for rule in rules:
        if rule.decision is Decision.DENY:
            advice = _FOR_THE_PERSON if rule is CREDENTIALS else ANOTHER_WAY
            return Barrier(Status.BLOCKED_BY_POLICY, advice, rule.name)
    return None


def _opens_something(question: Question) -> bool:
    """A standing answer is for one app, and these lead out of it."""
    return question.move is Move.LAUNCH or Action.OPEN_URL in question.effect.actions
