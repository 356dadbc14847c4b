"""What a person is shown about a step, and what the agent is told of their answer."""

from pinky.gateway.approvals import Approval, new_approval_id
from pinky.gateway.calls import Call
from pinky.gateway.leases import Lease
from pinky.gateway.sight import View
from pinky.gateway.wording import describe
from pinky.model.approvals import Card, State
from pinky.model.effects import Action
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Rect
from pinky.model.inputs import Input, Swipe, Tap
from pinky.model.results import Result
from pinky.model.verdicts import Verdict
from pinky.screen import quote

_FINGER_RADIUS = 48


def card_for(lease: Lease, call: Call, view: View, input: Input, verdict: Verdict) -> Card:
    effect = verdict.effect
    target = effect.bounds or _under_finger(input)
    return Card(
        id=new_approval_id(),
        rule=verdict.rule or "",
        device=lease.phone.id,
        device_name=lease.phone.name,
        agent=lease.agent.name,
        task=lease.record.task,
        intent=call.intent,
        app=view.snapshot.app.name if view.snapshot.app else "",
        action=describe(input, effect),
        payment=Action.PAYMENT in effect.actions,
        amount=effect.amount.text if effect.amount else None,
        screen=view.scale.size(view.snapshot.size),
        target=view.scale.rect(target) if target else None,
    )


def pending(approval: Approval, tool: str, *, other_call: bool = False) -> Result:
    if other_call:
        situation = "This call did nothing, because an earlier one is still held. Repeat that"
    elif approval.state is State.OPEN:
        situation = "The person has not answered yet. Repeat this"
    else:
        situation = "The person allowed it and it is under way. Repeat this"
    return Result(
        Status.APPROVAL_PENDING,
        f"approval_id: {approval.card.id} · rule: {approval.card.rule}\n"
        f"{situation} {tool} call with the same arguments and this approval_id.",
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
        case Tap(at) | Swipe(at):
            reach = _FINGER_RADIUS
            return Rect(at.x - reach, at.y - reach, at.x + reach, at.y + reach)
    return None
