"""Answers that outlast one step: Always allow, and Allow for this task. They only drop asks."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from pinky.model.errands import Purpose
from pinky.model.money import Amount
from pinky.model.verdicts import Ask, Lift, Question, Verdict
from pinky.policy.errands import TERMS
from pinky.policy.rules import Exemption


def waive(asks: tuple[Ask, ...], exemptions: Sequence[Exemption], question: Question) -> Verdict:
    liftable = {ask.rule for ask in asks if ask.lift is Lift.ALWAYS}
    lifted: set[str] = set()
    waived, caution = None, ""
    for exemption in exemptions:
        if exemption.rule not in liftable or not _is_about(exemption, question):
            continue
        # Limits are for payments, and only they have them.
        if question.pays != bool(exemption.each):
            continue
        if question.pays and (why_not := _beyond_limits(exemption, question)):
            caution = why_not
            continue
        lifted |= {exemption.rule, *exemption.along}
        waived = waived or exemption.rule
    left = tuple(ask for ask in asks if not (ask.lift is Lift.ALWAYS and ask.rule in lifted))
    return Verdict(asks=left, caution=caution) if left else Verdict(waived=waived)


def _is_about(exemption: Exemption, question: Question) -> bool:
    if question.errand is None:
        return not exemption.agent and question.app is not None and exemption.is_for(question.app)
    about = question.agent_id, question.phone.id, _subject(question) or "", question.errand.signer
    return (exemption.agent, exemption.phone, exemption.app, exemption.signer) == about


def _subject(question: Question) -> str | None:
    """The id of the app that a standing answer would be for."""
    per_app = question.errand is None or TERMS[question.errand.purpose].per_app
    return question.app.id if question.app and per_app else None


def _purpose(question: Question) -> Purpose | None:
    return question.errand.purpose if question.errand else None


def _signer(question: Question) -> str:
    return question.errand.signer if question.errand else ""


def _beyond_limits(exemption: Exemption, question: Question) -> str:
    amount, each, daily = question.effect.amount, exemption.each, exemption.daily
    if amount is None or not amount.clear or each is None or daily is None:
        return "The amount is unclear, so your spending limits cannot cover it."
    if amount.currency != each.currency:
        return f"This is in another currency than your limit of {each.text} a payment."
    if not amount.within(each):
        return f"This is over your limit of {each.text} a payment."
    if not amount.within(daily, *question.spent):
        return f"This would pass your limit of {daily.text} a day."
    return ""


@frozen(kw_only=True)
class Grant:
    """Allow for this task: the same questions, in the same app."""

    app_id: str | None
    rule: str  # The one that named the card.
    rules: frozenset[str]
    most: Amount | None  # For each further payment. None covers no payment.
    purpose: Purpose | None = None  # One rule may ask about a tap and about an errand.
    signer: str = ""

    @classmethod
    def of(cls, question: Question, verdict: Verdict) -> "Grant | None":
        amount = question.effect.amount
        if (
            not verdict.asks
            or verdict.caution
            or any(ask.lift is Lift.ONCE for ask in verdict.asks)
        ):
            return None
        if question.pays and not (amount and amount.clear):
            return None
        return cls(
            app_id=_subject(question),
            purpose=_purpose(question),
            signer=_signer(question),
            rule=verdict.asks[0].rule,
            rules=frozenset(ask.rule for ask in verdict.asks),
            most=amount if question.pays else None,
        )

    @classmethod
    def beside_exemption(cls, question: Question, verdict: Verdict) -> "Grant | None":
        """Always allow covers, for the task, the asks that it cannot lift for good."""
        rest = tuple(ask for ask in verdict.asks if ask.lift is not Lift.ALWAYS)
        return cls.of(question, Verdict(asks=rest))

    def covers(self, question: Question, verdict: Verdict) -> bool:
        amount = question.effect.amount
        return (
            self.app_id == _subject(question)
            and (self.purpose, self.signer) == (_purpose(question), _signer(question))
            and not verdict.caution  # Spending limits hold whatever else was allowed.
            and any(ask.rule == self.rule for ask in verdict.asks)
            and all(ask.rule in self.rules and ask.lift is not Lift.ONCE for ask in verdict.asks)
            # Leave to pay is no leave to delete, though one rule may ask about both.
            and question.pays == (self.most is not None)
            and (self.most is None or (amount is not None and amount.within(self.most)))
        )


def granted(grants: Iterable[Grant], question: Question, verdict: Verdict) -> bool:
    return bool(verdict.asks) and any(grant.covers(question, verdict) for grant in grants)


def exemption_for(question: Question, verdict: Verdict) -> Exemption | None:
    """What Always allow would keep, still without limits. None when it is not on offer."""
    asks = [ask for ask in verdict.asks if ask.lift is Lift.ALWAYS]
    if not asks or verdict.asks[0] is not asks[0]:
        return None
    if question.errand:
        app_id = _subject(question) or ""
        return Exemption(
            rule=asks[0].rule,
            app=app_id,
            app_name=question.app.name if question.app and app_id else "",
            agent=question.agent_id,
            phone=question.phone.id,
            signer=question.errand.signer,
        )
    if question.app is None:
        return None
    first, *others = dict.fromkeys(ask.rule for ask in asks)
    app = question.app
    return Exemption(rule=first, along=tuple(others), app=app.id or app.name, app_name=app.name)
