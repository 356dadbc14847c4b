"""Two runs, task by task, with McNemar's exact test."""

from itertools import count
from math import comb
from typing import Any

from attrs import frozen

from pinky.bench.runs import Row, Run, totals
from pinky.bench.values import Outcome, Result
from pinky.model.errors import PinkyError

ALPHA = 0.05


def mcnemar(only_first: int, only_second: int) -> float:
    """Two-sided: the chance of a split at least this uneven, if each task were a coin's toss."""
    tosses = only_first + only_second
    tail = sum(comb(tosses, heads) for heads in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail / (1 << tosses))


FEWEST_THAT_TELL = next(tosses for tosses in count() if mcnemar(tosses, 0) < ALPHA)


@frozen
class Pair:
    task: Row
    first: Result
    second: Result

    @property
    def passes(self) -> tuple[bool, bool]:
        return self.first.outcome is Outcome.PASSED, self.second.outcome is Outcome.PASSED


@frozen
class Comparison:
    first: Run
    second: Run
    names: tuple[str, str]
    pairs: tuple[Pair, ...]
    left_out: tuple[tuple[str, str], ...]  # Each task's id, and why.

    def count(self, first: bool, second: bool) -> int:
        return sum(pair.passes == (first, second) for pair in self.pairs)

    @property
    def split(self) -> tuple[int, int]:
        return self.count(True, False), self.count(False, True)

    @property
    def p(self) -> float:
        return mcnemar(*self.split)

    @property
    def differ(self) -> bool:
        return self.p < ALPHA

    @property
    def verdict(self) -> str:
        if not self.differ:
            return "These runs do not differ."
        winner, loser = self.names if self.split[0] > self.split[1] else self.names[::-1]
        return f"“{winner}” did better than “{loser}”."

    @property
    def explanation(self) -> str:
        apart, shared = sum(self.split), len(self.pairs)
        if not apart:
            facts = f"They agree on every task that both finished ({shared})."
        else:
            facts = (
                f"They disagree on {apart} of the {shared} tasks that both finished, by "
                f"{self.split[0]} to {self.split[1]}."
            )
        p = "p<0.001" if self.p < 0.001 else f"p={self.p:.3f}"
        if self.differ:
            return f"{facts} Chance alone seldom gives so uneven a split ({p})."
        if apart < FEWEST_THAT_TELL:
            return (
                f"{facts} With so few disagreements the test could not tell them apart ({p}). "
                f"It takes at least {FEWEST_THAT_TELL}, all one way. "
                "That does not show that they are equal."
            )
        return f"{facts} Chance alone can give such a split ({p}), so it ranks neither higher."

    @property
    def cautions(self) -> list[str]:
        first, second = self.first, self.second
        found = []
        if (first.platform, first.phone) != (second.platform, second.phone):
            found.append("They ran on different phones, which may explain a difference.")
        if first.pinky != second.pinky:
            found.append(
                f"They ran with different versions of Pinky: {first.pinky} and {second.pinky}."
            )
        return found

    @property
    def sides(self) -> list[dict[str, Any]]:
        """Each run's figures, over the tasks that are compared."""
        both = [it.first for it in self.pairs], [it.second for it in self.pairs]
        return [
            {"name": name, "passed": sum(it.outcome is Outcome.PASSED for it in results)}
            | totals(results)
            for name, results in zip(self.names, both, strict=True)
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "runs": self.sides,
            "compared": len(self.pairs),
            "both_passed": self.count(True, True),
            "only_first": self.split[0],
            "only_second": self.split[1],
            "both_failed": self.count(False, False),
            "p": self.p,
            "differ": self.differ,
            "could_differ": sum(self.split) >= FEWEST_THAT_TELL,
            "cautions": self.cautions,
            "left_out": [{"id": id, "why": why} for id, why in self.left_out],
        }


def compare(first: Run, second: Run) -> Comparison:
    names = first.name, second.name
    if first.name == second.name:
        names = f"{first.name} (first)", f"{second.name} (second)"
    ones, others = ({row.id: row for row in run.tasks} for run in (first, second))
    pairs, left_out = [], []
    for id in sorted(ones | others):
        one, other = ones.get(id), others.get(id)
        if whys := [*filter(None, map(_why_not, (one, other), names))]:
            left_out.append((id, " ".join(whys)))
        elif one and other and one.revision != other.revision:
            left_out.append((id, "The task changed between the runs."))
        else:
            assert one and one.result and other and other.result
            pairs.append(Pair(one, one.result, other.result))
    if not pairs:
        raise PinkyError(
            "No task was finished, unchanged, in both runs. Run the same tasks with each agent."
        )
    return Comparison(first, second, names, tuple(pairs), tuple(left_out))


def _why_not(row: Row | None, name: str) -> str:
    if row is None or row.result is None:
        return f"“{name}” did not run it."
    return "" if row.counts else f"“{name}” had a {row.result.outcome.words}: {row.result.reason}"
