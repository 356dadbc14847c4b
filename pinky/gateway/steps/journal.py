"""Keeps one step's record in the history as the step goes on, and tells those who watch."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence

from attrs import asdict, evolve
from twisted.logger import Logger

from pinky.flows.traces import Sent, Trace, trace_of
from pinky.gateway.approvals.center import Approval
from pinky.gateway.looking.views import View
from pinky.gateway.parts import Parts
from pinky.gateway.steps.calls import Call
from pinky.gateway.steps.endings import after_input
from pinky.gateway.steps.judge import Ruling
from pinky.gateway.steps.trails import trail_of
from pinky.gateway.steps.wording import describe
from pinky.gateway.tenure.leases import Lease
from pinky.model.approvals import State
from pinky.model.effects import Action
from pinky.model.errors import Status
from pinky.model.history import ApprovalRecord, Moment, StepRecord
from pinky.model.inputs import Input, Key, Press, Strokes, Touch, Type
from pinky.model.progress import StepChanged
from pinky.model.results import Result
from pinky.model.verdicts import Judgement

ATTEMPT = "attempt"  # Among a flow's arguments: its step in words, for one that finds no target.

_TYPING_TOOLS = ("phone_type", "phone_fill")

_log = Logger()


class Journal:
    def __init__(self, parts: Parts, lease: Lease, call: Call) -> None:
        lease.steps += 1
        self._clock = parts.clock
        self._history = parts.history
        self._progress = parts.progress
        self._phone_id = lease.phone.id
        self._approvals: tuple[ApprovalRecord, ...] = ()
        self._screenshots: dict[Moment, str] = {}
        self._call = call
        self._description: list[str] = []
        self._line_breaks = 0
        self._sent: list[Sent] = []
        self._whole: Callable[[], Trace] | None = None
        self.standing = ""
        self.kept: str | None = None  # Stands in for a settled result that must not be stored.
        self._arguments = dict(call.arguments)
        self._attempt = self._arguments.pop(ATTEMPT, "")
        if "text" in self._arguments:  # Until policy has passed it, it may be a password.
            self._arguments["text"] = ""
        self._arguments.pop("value", None)  # Likewise, until it is undertaken.
        self._record = StepRecord(
            id=f"step_{secrets.token_hex(6)}",
            task_id=lease.record.id,
            number=lease.steps,
            tool=call.tool,
            arguments="{}",
            intent=call.intent,
            description="",
            standing="",
            judgements=(),
            status=Status.UNCERTAIN,
            result="",
            started_at=parts.clock.seconds(),
            ended_at=None,
        )

    def undertaken(
        self, words: str, trace: Callable[[], Trace], arguments: Mapping[str, str]
    ) -> None:
        self._description.append(words)
        self._arguments.update(arguments)
        self._whole = trace

    def judged(self, input: Input | None, ruling: Ruling) -> None:
        effect, verdict = ruling.question.effect, ruling.verdict
        if ruling.barrier == verdict.barrier:  # Else other rules would change nothing.
            judgement = Judgement(ruling.question, verdict.decision, verdict.rule)
            self._record = evolve(self._record, judgements=(*self._record.judgements, judgement))
        errand = ruling.question.errand
        words = describe(input, effect) if input and not errand else errand.action if errand else ""
        is_routine = self._whole and not (ruling.asks or ruling.barrier or ruling.question.pays)
        if words not in self._description and not is_routine:
            self._description.append(words)
        if Action.CREDENTIAL in effect.actions:  # On a keypad, the places spell the secret.
            for name in ("ref", "x", "y", "from", "to", "to_ref", "via"):
                self._arguments.pop(name, None)

    def passed(self, input: Input | None, ruling: Ruling) -> None:
        secret = Action.CREDENTIAL in ruling.question.effect.actions
        if isinstance(input, Type) and not (secret or input.secret):
            self._arguments["text"] += "\n" * self._line_breaks + input.text
        self._line_breaks = self._line_breaks + 1 if input == Press(Key.ENTER) else 0

    def sending(self, input: Input, view: View, ruling: Ruling) -> None:
        ref, effect = self._call.arguments.get("ref"), ruling.question.effect
        if trail := trail_of(self._phone_id, input, view, effect, ref):
            self._progress.publish(trail)
            if not self._sent:  # A later one lands on a screen that is not kept.
                touch = asdict(trail, filter=lambda field, _: field.name not in ("device", "ref"))
                self._record = evolve(self._record, touch=json.dumps(touch))
        is_touch = isinstance(input, Touch | Strokes)
        secret = Action.CREDENTIAL in effect.actions or (is_touch and trail is None)
        screen = None if self._sent else view.screen
        self._sent.append(Sent(input=input, screen=screen, control=effect.bounds, secret=secret))

    async def write(
        self,
        result: Result,
        approvals: Sequence[Approval],
        *,
        spending: Approval | None = None,
        final: bool = False,
    ) -> None:
        """`spending` is stored as spent already, which is how a crash would leave it."""
        self._record = evolve(
            self._record,
            arguments=json.dumps(self._arguments, ensure_ascii=False),
            description=_in_turn(self._description) or self._attempt,
            standing=self.standing,
            status=result.status,
            result=self.kept if self.kept and result.status is Status.SETTLED else result.detail,
            ended_at=self._clock.seconds() if final else None,
            target=self._target(result) if final else self._record.target,
        )
        self._approvals = tuple(self._of(each, spending) for each in approvals)
        await self._history.save_step(self._record, self._approvals)
        self._announce()

    async def attach(self, moment: Moment, webp: bytes) -> None:
        self._screenshots[moment] = await self._history.save_screenshot(self._record, moment, webp)
        self._announce()

    def _target(self, result: Result) -> str:
        """Worked out once the step is over, so that no touch waits for it."""
        went_out = result.status in (Status.SETTLED, after_input(result).status)
        try:
            trace = trace_of(self._sent * went_out, typing=self._call.tool in _TYPING_TOOLS)
            if self._whole and (result.status is Status.SETTLED or (went_out and self._sent)):
                trace = self._whole()
        except Exception:  # The step's record matters more than a flow that may be made of it.
            _log.failure("What a step touched could not be put into words.")
            return self._record.target
        said = asdict(trace, filter=lambda _, value: value not in (None, "", ()))
        return json.dumps(said, ensure_ascii=False)

    def _announce(self) -> None:
        self._progress.publish(
            StepChanged(
                device=self._phone_id,
                step=self._record,
                approvals=self._approvals,
                screenshots=dict(self._screenshots),
            )
        )

    def _of(self, approval: Approval, spending: Approval | None) -> ApprovalRecord:
        return ApprovalRecord(
            id=approval.card.id,
            step_id=self._record.id,
            binding=self._call.binding,
            rule=approval.card.rule,
            amount=approval.card.amount,
            state=State.SPENT if approval is spending else approval.state,
            lift=approval.lift,
            decided_by=approval.decided_by,
            note=approval.note,
            opened_at=approval.opened_at,
            decided_at=approval.decided_at,
        )


def _in_turn(deeds: Sequence[str]) -> str:
    """Each begins with a verb."""
    return ", then ".join([*deeds[:1], *(each[:1].lower() + each[1:] for each in deeds[1:])])
