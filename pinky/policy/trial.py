"""Puts past questions to other rules."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from pinky.model.verdicts import Decision, Judgement, Question
from pinky.policy.guard import Guard
from pinky.policy.rules import Period

Step = TypeVar("Step")


def retry(
    guard: Guard,
    steps: Iterable[tuple[Step, Sequence[Judgement]]],
    went_out: Callable[[Step], bool],
) -> Iterator[tuple[Step, Judgement, Judgement]]:
    """For steps in the order they ran, yield those decided otherwise: then, and now."""
    sent: deque[Question] = deque()
    for step, before in steps:
        after = []
        for question in (each.question for each in before):
            while sent and sent[0].at <= question.at - Period.DAY.seconds:
                sent.popleft()
            verdict = guard.weigh(question, sent)
            after.append(Judgement(question, verdict.decision, verdict.rule))
            if verdict.decision is Decision.DENY:
                break
            if went_out(step) and guard.limits_rate(question):
                sent.append(question)
        if before and _strictest(before).decision is not _strictest(after).decision:
            yield step, _strictest(before), _strictest(after)


def _strictest(judgements: Sequence[Judgement]) -> Judgement:
    return max(judgements, key=lambda each: each.decision.strictness)
