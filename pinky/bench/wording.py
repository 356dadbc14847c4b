"""Results in words."""

from pinky.bench.runs import Run, totals
from pinky.bench.values import Kind, Outcome, Result
from pinky.model.figures import counted


def result_in_words(result: Result | None) -> str:
    if result is None:
        return "not run."
    figures = f" ({_figures([result])})" * result.outcome.counts
    teardown = f"The teardown failed. {result.teardown_problem}" * bool(result.teardown_problem)
    return " ".join(filter(None, (f"{result.outcome.words}{figures}.", result.reason, teardown)))


def summary_of(run: Run) -> list[str]:
    valid = [(row.kind, row.result) for row in run.tasks if row.result and row.counts]
    passes = [kind for kind, result in valid if result.outcome is Outcome.PASSED]
    kinds = [kind for kind, _ in valid]
    by_kind = ", ".join(f"{it} {passes.count(it)}/{kinds.count(it)}" for it in Kind if it in kinds)
    outcomes = [result.outcome for result in run.results]
    apart = [
        counted(outcomes.count(it), it.words) for it in Outcome if it in outcomes and not it.counts
    ]
    apart += [f"{left} not run" for left in [len(run.tasks) - len(outcomes)] if left]
    return [
        f"Passed {len(passes)} of {len(valid)}{f' ({by_kind})' * bool(valid)}.",
        f"In all: {_figures(run.results)}.",
        *[f"Not counted: {', '.join(apart)}."] * bool(apart),
    ]


def _figures(results: list[Result]) -> str:
    sums = totals(results)
    parts = [counted(sums["calls"], "call"), f"{counted(sums['characters'], 'character')} read"]
    parts += [counted(sums["images"], "screenshot")] * bool(sums["images"])
    parts += [f"{sums['seconds']:.1f} s", f"{counted(sums['approvals'], 'approval')} asked"]
    return ", ".join(parts)
