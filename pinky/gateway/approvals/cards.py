"""What a person is shown about a step, and what the agent is told of their answer."""

from attrs import evolve

from pinky.gateway.approvals.center import Approval, Offer, new_approval_id
from pinky.gateway.looking.views import View
from pinky.gateway.steps.calls import Call
from pinky.gateway.steps.judge import Ruling
from pinky.gateway.steps.wording import describe
from pinky.gateway.tenure.leases import Lease
from pinky.model.approvals import Card, Kind, State
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Refusal, Status
from pinky.model.flow_runs import is_stand_in, started_by
from pinky.model.geometry import Rect
from pinky.model.inputs import Drag, Input, Pinch, Strokes, Swipe, Tap, Type
from pinky.model.results import Result
from pinky.model.verdicts import Lift, Move
from pinky.policy.errands import TERMS
from pinky.policy.standing import Grant, exemption_for
from pinky.screen import quote

_FINGER_RADIUS = 48
_REMEMBERED = "This amount is not on the screen now. It is the total that this app last showed."


def offer_for(lease: Lease, ruling: Ruling, *, rules_writable: bool) -> Offer:
    question, verdict = ruling.question, ruling.verdict
    grant = Grant.of(question, verdict)
    # Only a task's first read of a log asks, unless another rule asks too.
    lasts = grant and grant.purpose is Purpose.LOGS and grant.rules == {Purpose.LOGS.value}
    return Offer(
        once=not lasts,
        grant=grant,
        exemption=exemption_for(question, verdict) if rules_writable else None,
        beside_exemption=Grant.beside_exemption(question, verdict),
        amount=question.effect.amount,
        keep=lease.grants.append,
    )


def errand_card(lease: Lease, call: Call, errand: Errand, ruling: Ruling) -> Card:
    kind = Kind.QUESTION if errand.purpose is Purpose.QUESTION else Kind.ERRAND
    return evolve(_card(lease, call, ruling, errand.action), kind=kind, text=errand.details)


def card_for(lease: Lease, call: Call, view: View, input: Input, ruling: Ruling) -> Card:
    question, amount = ruling.question, ruling.question.effect.amount
    target = question.effect.bounds or _under_finger(input)
    typing = question.move is Move.TYPE and call.arguments.get("text")  # The card covers it all.
    action = describe(Type("") if typing else input, question.effect)
    return evolve(
        _card(lease, call, ruling, question.errand.action if question.errand else action),
        caution=_REMEMBERED if amount and amount.remembered else ruling.verdict.caution,
        text=question.errand.details if question.errand else call.arguments.get("text", ""),
        payment=question.pays,
        amount=amount.text if amount else None,
        screen=view.scale.size(view.snapshot.size),
        target=view.scale.rect(target) if target else None,
    )


def _card(lease: Lease, call: Call, ruling: Ruling, action: str) -> Card:
    question = ruling.question
    return Card(
        id=new_approval_id(),
        kind=Kind.STEP,
        rule=ruling.verdict.rule or "",
        along=tuple(dict.fromkeys(ask.rule for ask in ruling.verdict.asks))[1:],
        device=lease.phone.id,
        device_name=lease.phone.name,
        agent=lease.agent.name + "'s flow" * is_stand_in(lease.agent.id),
        task=lease.record.task,
        started_by=started_by(lease.agent.id),
        intent=call.intent,
        app=question.app.name if question.app else "",
        action=action,
    )


def pending(approval: Approval, tool: str, *, other_call: bool = False) -> Result:
    if other_call:
        situation = "This call did nothing, because an earlier one is still held. Repeat that"
    elif approval.state is State.OPEN:
        situation = "The person has not answered yet. Repeat this"
    else:
        situation = "The step is not over yet. Repeat this"
    return Result(
        Status.APPROVAL_PENDING,
        f"approval_id: {approval.card.id} · rule: {approval.card.rule}\n"
        f"{situation} {tool} call with the same arguments and this approval_id.",
        approval_id=None if other_call else approval.card.id,
    )


def under_way(ticket: str, tool: str, *, other_call: bool = False) -> Result:
    situation = (
        "This call did nothing, because an earlier one is still under way. Repeat that"
        if other_call
        else "The step is not over yet. Repeat this"
    )
    return Result(
        Status.APPROVAL_PENDING,
        f"approval_id: {ticket}\n"
        f"{situation} {tool} call with the same arguments and this approval_id.",
        approval_id=None if other_call else ticket,
    )


def allowed(approval: Approval) -> str:
    if approval.lift is Lift.ONCE:
        return "allowed once"
    if approval.lift is Lift.TASK:
        return "allowed for this task"
    within = ", within the person's limits" if approval.card.payment else ""
    exemption = approval.offer.exemption
    where = (
        f"in {quote(approval.card.app)[1:-1]}" if exemption and exemption.app else "on this phone"
    )
    return f"always allowed: {quote(approval.card.rule)} no longer asks {where}{within}"


def standing(ruling: Ruling) -> tuple[str, str] | None:
    """Why an input that the rules ask about did not wait: for the agent, and for the history."""
    question = ruling.question
    app = question.app.name if question.app else "this app"
    whole_phone = question.errand and not TERMS[question.errand.purpose].per_app
    where = "on this phone" if whole_phone else f"in {app}"
    if rule := ruling.verdict.waived:
        answer, title = "always allows", "Always allowed"
    elif ruling.granted and (rule := ruling.verdict.rule):
        answer, title = "allows, for this task,", "Allowed for this task"
    else:
        return None
    return (
        f"No approval needed: the person {answer} {quote(rule)} {quote(where)[1:-1]}.",
        f"{title}: “{rule}” {where}",
    )


def refused(approval: Approval) -> Refusal:
    if approval.state is State.DENIED:
        why = "The person said no." + (f" note: {quote(approval.note)}" if approval.note else "")
    elif approval.decided_by:
        why = (
            f"It was allowed, but not repeated with its approval_id within {approval.timeout:g} s."
        )
    else:
        why = f"Nobody answered within {approval.timeout:g} s."
    return Refusal(Status.APPROVAL_DENIED, f"rule: {approval.card.rule} · {why}")


def _under_finger(input: Input) -> Rect | None:
    match input:
        case Tap(at) | Swipe(at) | Drag(at):
            reach = _FINGER_RADIUS
            return Rect(at.x - reach, at.y - reach, at.x + reach, at.y + reach)
        case Pinch(paths):
            xs, ys = zip(*((at.x, at.y) for path in paths for at in path), strict=True)
            reach = _FINGER_RADIUS
            return Rect(min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach)
        case Strokes(_, touches):
            return _under_finger(touches[0])
    return None
