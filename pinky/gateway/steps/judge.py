"""Puts an input to policy, with all that the gateway knows about it."""

from attrs import evolve, frozen
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.looking.views import View
from pinky.gateway.rules.ledger import Ledger
from pinky.gateway.rules.rulebook import Rulebook
from pinky.gateway.rules.totals import Totals
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tenure.task_apps import TaskApps
from pinky.model.effects import Effect
from pinky.model.errands import Errand
from pinky.model.errors import Status
from pinky.model.inputs import Input, Launch
from pinky.model.phones import App
from pinky.model.verdicts import Barrier, Move, Question, Verdict
from pinky.policy.detect import effect_of, objection_to
from pinky.policy.errands import TERMS
from pinky.policy.guard import Guard
from pinky.policy.overlays.banners import flicks_banner
from pinky.policy.questions import move_of, reaches
from pinky.policy.reached_apps import apps_reached
from pinky.policy.standing import granted

_HIDDEN = Barrier(
    Status.BLOCKED_BY_POLICY,
    "That belongs to an app that is hidden from this agent.",
    "Hidden apps",
)
_FOREIGN = Barrier(
    Status.NOT_FOUND,
    "A banner, a menu or another window covers that place. Call phone_dismiss, or press back.",
)
_OTHER_APP = Barrier(Status.STALE, "Another app is in front now, so nothing was sent. Observe.")


@frozen(kw_only=True)
class Ruling:
    guard: Guard
    question: Question
    verdict: Verdict  # The rules'.
    barrier: Barrier | None  # Theirs, or the screen's.
    granted: bool  # They ask, and the person has allowed that for this task.
    counted: bool  # It goes in the ledger.

    @property
    def asks(self) -> bool:
        return bool(self.verdict.asks) and not self.granted

    @property
    def leaves(self) -> bool:
        """It works nothing on the screen, so it does not matter what that shows."""
        return self.question.move in (Move.HOME, Move.LAUNCH)

    def covers(self, later: "Ruling") -> bool:
        """Whether the input would still do the same, and raises no new question."""
        before, now = self.question, later.question
        return (
            (self.leaves or before.app == now.app)
            # The label is screen text, which may hold a countdown.
            and evolve(now.effect, label="") == evolve(before.effect, label="")
            and (
                not later.asks or (self.asks and set(later.verdict.asks) <= set(self.verdict.asks))
            )
        )

    def continues_typing(self, first: "Ruling | None") -> bool:
        """One card, which shows the whole text, covers focusing, clearing and typing it."""
        return (
            first is not None
            and (self.question.move, self.question.app) == (Move.TYPE, first.question.app)
            and set(self.verdict.asks) <= set(first.verdict.asks)
        )


class Judge:
    def __init__(
        self,
        clock: IReactorTime,
        rulebook: Rulebook,
        ledger: Ledger,
        totals: Totals,
        task_apps: TaskApps,
    ) -> None:
        self._clock = clock
        self._rulebook = rulebook
        self._ledger = ledger
        self._totals = totals
        self._task_apps = task_apps

    def rule_on_errand(self, lease: Lease, errand: Errand) -> Ruling:
        effect = Effect(TERMS[errand.purpose].actions, errand.action)
        question = self._question(lease, errand.app, Move.ERRAND, effect, errand)
        guard = self._rulebook.guard
        verdict = guard.weigh(question)
        return Ruling(
            guard=guard,
            question=question,
            verdict=verdict,
            barrier=verdict.barrier,
            granted=granted(lease.grants, question, verdict),
            counted=False,
        )

    def rule(
        self,
        lease: Lease,
        view: View,
        input: Input,
        errand: Errand | None = None,
        entry: str | None = None,
    ) -> Ruling:
        """`entry` is this input's own in the ledger, when it is judged a second time."""
        guard, snapshot = self._rulebook.guard, view.snapshot
        effect = self._effect(lease, view, input) if view.redacted else Effect()
        move = move_of(input, snapshot, effect)
        obstacle = _obstacle(view, input, move)
        if view.redacted:
            effect = (
                Effect() if obstacle else evolve(effect, label=view.redacted.conceal(effect.label))
            )
        app = input.app if isinstance(input, Launch) else snapshot.app
        if errand and errand.app != app:
            obstacle = obstacle or _OTHER_APP
        question = self._question(lease, app, move, effect, errand)
        if question.pays:
            question = evolve(question, spent=self._ledger.spent_in(app, but=entry))
        verdict = guard.weigh(question, self._ledger.recent(but=entry))
        if effect.actions and not verdict.barrier and (kept := self._read_only(lease, view, input)):
            verdict = Verdict(barrier=kept)
        return Ruling(
            guard=guard,
            question=question,
            verdict=verdict,
            barrier=obstacle or verdict.barrier or self._objection(lease, view, input),
            granted=granted(lease.grants, question, verdict),
            counted=question.pays or guard.limits_rate(question),
        )

    def is_outdated(self, lease: Lease, ruling: Ruling) -> bool:
        """Whether a person has changed what it went by."""
        then = ruling.guard, ruling.question.scope, ruling.question.task_apps
        return then != (self._rulebook.guard, lease.agent.scope, self._task_apps.on(lease.phone.id))

    def _question(
        self, lease: Lease, app: App | None, move: Move, effect: Effect, errand: Errand | None
    ) -> Question:
        return Question(
            at=self._clock.seconds(),
            phone=lease.phone,
            app=app,
            move=move,
            effect=effect,
            scope=lease.agent.scope,
            task_apps=self._task_apps.on(lease.phone.id),
            errand=errand,
            agent_id=lease.agent.id,
        )

    def _effect(self, lease: Lease, view: View, input: Input) -> Effect:
        return effect_of(
            input,
            view.snapshot,
            categories=self._rulebook.guard.categories_of(view.snapshot.app),
            earlier_total=self._totals.last(lease.phone.id, view.app_id),
        )

    def _read_only(self, lease: Lease, view: View, input: Input) -> Barrier | None:
        """An app is worked through its notification or widget too, while it is not in front."""
        guard = self._rulebook.guard
        if not guard.policy.read_only_apps:
            return None
        names = set(apps_reached(input, view.snapshot))
        apps = (app for app in lease.memory.apps or () if any(map(app.goes_by, names)))
        return next(filter(None, map(guard.read_only_in, apps)), None)

    def _objection(self, lease: Lease, view: View, input: Input) -> Barrier | None:
        why = objection_to(
            input,
            view.snapshot,
            categories=self._rulebook.guard.categories_of(view.snapshot.app),
            earlier_total=self._totals.last(lease.phone.id, view.app_id),
        )
        return Barrier(Status.BLOCKED_BY_POLICY, why, "One deed at a time") if why else None


def _obstacle(view: View, input: Input, move: Move) -> Barrier | None:
    """What the screen itself has against the input, whatever the rules say."""
    if view.redacted is None:
        # The app in front handles Back, so the rules must at least know which that is.
        back_is_a_key = view.snapshot.app and not view.snapshot.back_stroke
        leaves = move in (Move.HOME, Move.LAUNCH) or (move is Move.BACK and back_is_a_key)
        return None if leaves and not view.snapshot.locked else view.barrier
    if flicks_banner(input, view.snapshot):
        return None
    if reaches(input, view.snapshot, view.redacted.hidden):
        return _HIDDEN
    return _FOREIGN if reaches(input, view.snapshot, view.snapshot.foreign) else None
