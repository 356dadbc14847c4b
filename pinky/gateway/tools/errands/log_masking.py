"""Takes secrets out of a whole log, before any argument of the agent's picks from it."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from pinky.model.logs import LogLine
from pinky.model.phones import Snapshot
from pinky.policy.redaction.codes import Codes
from pinky.policy.redaction.sentence import Sentence

_BETWEEN_WORDS = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")  # Of a name such as smsCode.
_CONTEXT = 160  # As far as a name reaches.
_BUSY_SECONDS = 0.01


async def code_mask(
    clock: IReactorTime, lines: Sequence[LogLine], screen: Snapshot | None
) -> Callable[[str], str]:
    """A message of several lines may name its code on one and give it on the next."""
    shown = [alert.text for alert in screen.alerts] if screen else []
    shown += [node.text for node in screen.tree.nodes] if screen and screen.tree else []
    keys = {token.key for text in shown for token in Sentence(text).codes}
    before: LogLine | None = None
    pace = _Pace(clock)
    for line in lines:
        await pace.let_others_run()
        texts = {line.text, _BETWEEN_WORDS.sub(" ", line.text)}
        if before and (before.age, before.process) == (line.age, line.process):
            texts.add(f"{before.text[-_CONTEXT:]} {line.text.partition(': ')[2][:_CONTEXT]}")
        keys.update(token.key for text in texts for token in Sentence(text).codes)
        before = line
    codes = Codes(frozenset(keys))

    def mask(text: str) -> str:
        # An app may log what an agent typed, so a right guess must look like a wrong one.
        sentence = Sentence(text)
        return codes.mask(sentence, sentence.codes, typed=True) or text

    return mask


async def masked(
    clock: IReactorTime, lines: Sequence[LogLine], masks: Sequence[Callable[[str], str]]
) -> list[LogLine]:
    done = []
    pace = _Pace(clock)
    for line in lines:
        await pace.let_others_run()
        text = line.text
        for mask in masks:
            text = mask(text)
        done.append(evolve(line, text=text))
    return done


class _Pace:
    """Thousands of lines take seconds, which other phones and Stop must not wait for."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._since = clock.seconds()

    async def let_others_run(self) -> None:
        if self._clock.seconds() - self._since > _BUSY_SECONDS:
            await deferLater(self._clock, 0)
            self._since = self._clock.seconds()
