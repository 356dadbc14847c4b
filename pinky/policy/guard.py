"""The two questions put to policy: may an agent see this screen, and may it send this input."""

from attrs import field, frozen

from pinky.model.agents import Scope
from pinky.model.effects import Effect
from pinky.model.errors import Status
from pinky.model.inputs import Input, Key, Launch, Press
from pinky.model.money import Amount
from pinky.model.phones import App, Snapshot
from pinky.model.verdicts import Barrier, Decision, Verdict
from pinky.policy.catalog import Catalog, bundled_catalog
from pinky.policy.detect import effect_of
from pinky.policy.rules import CREDENTIALS, DEFAULT_RULES, Rule, strictest
from pinky.screen import quote

_WAY_OUT = "Press the home key or launch another app."
_LOCKED = Barrier(
    Status.DEVICE_LOCKED,
    "The phone is locked or its screen is off. Ask the person to unlock it, then observe.",
)
_UNKNOWN_APP = Barrier(
    Status.SCREEN_UNREADABLE,
    f"The phone does not say which app is in front, so its screen is withheld. {_WAY_OUT}",
)


@frozen(kw_only=True)
class Guard:
    rules: tuple[Rule, ...] = DEFAULT_RULES
    catalog: Catalog = field(factory=bundled_catalog)

    def app_barrier(self, app: App, scope: Scope) -> Barrier | None:
        categories = self.catalog.categories_of(app)
        rule = strictest(each for each in self.rules if each.matches(categories, frozenset()))
        if rule and rule.decision is Decision.DENY:
            message = f"{quote(app.name)} is hidden from agents; only the person can use it."
            return Barrier(Status.BLOCKED_BY_POLICY, f"{message} {_WAY_OUT}", rule.name)
        if not scope.covers(app):
            message = f"{quote(app.name)} is outside this agent's scope ({scope})."
            return Barrier(Status.SCOPE_DENIED, f"{message} {_WAY_OUT}")
        return None

    def screen_barrier(self, snapshot: Snapshot, scope: Scope) -> Barrier | None:
        if snapshot.locked:
            return _LOCKED
        barrier = self.app_barrier(snapshot.app, scope) if snapshot.app else None
        if barrier:
            return barrier
        if snapshot.tree is None:
            return Barrier(Status.SCREEN_UNREADABLE, snapshot.problem)
        return None if snapshot.app else _UNKNOWN_APP

    def judge(
        self, input: Input, snapshot: Snapshot, scope: Scope, earlier_total: Amount | None = None
    ) -> Verdict:
        if self._leaves(input, snapshot, scope):
            barrier = self.app_barrier(input.app, scope) if isinstance(input, Launch) else None
            return Verdict.denying(Effect(), barrier) if barrier else Verdict(effect=Effect())
        barrier = self.screen_barrier(snapshot, scope)
        if barrier:
            return Verdict.denying(Effect(), barrier)
        categories = self._categories(snapshot)
        effect = effect_of(input, snapshot, categories=categories, earlier_total=earlier_total)
        return self.weigh(effect, categories, scope)

    def weigh(self, effect: Effect, categories: frozenset[str], scope: Scope) -> Verdict:
        rule = strictest(each for each in self.rules if each.matches(categories, effect.actions))
        decision = rule.decision if rule else Decision.ALLOW
        if rule and decision is Decision.DENY:
            advice = (
                "Passwords and codes are for the person alone. Ask them to fill this in."
                if rule is CREDENTIALS
                else "Choose another way, or ask the person."
            )
            return Verdict.denying(effect, Barrier(Status.BLOCKED_BY_POLICY, advice, rule.name))
        if scope.read_only and (effect.actions or decision is Decision.ASK):
            advice = "This agent may look, navigate and search, but change nothing."
            return Verdict.denying(effect, Barrier(Status.BLOCKED_BY_POLICY, advice, "Read-only"))
        return Verdict(effect=effect, decision=decision, rule=rule.name if rule else None)

    def _categories(self, snapshot: Snapshot) -> frozenset[str]:
        return self.catalog.categories_of(snapshot.app) if snapshot.app else frozenset()

    def _leaves(self, input: Input, snapshot: Snapshot, scope: Scope) -> bool:
        """Whether the input gets away from the screen without working anything on it."""
        if snapshot.locked:
            return False
        if input == Press(Key.BACK):  # The app handles Back, so it must be one the agent may use.
            return snapshot.app is not None and not self.app_barrier(snapshot.app, scope)
        return isinstance(input, Launch) or input == Press(Key.HOME)
