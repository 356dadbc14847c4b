"""Takes an agent through tasks, one after another."""

from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen

from pinky.bench.agents import Agent, Idler, Solver
from pinky.bench.attempts import attempt
from pinky.bench.commands import Command
from pinky.bench.runs import Run
from pinky.bench.stage import Stage
from pinky.bench.values import Outcome, Result, Task
from pinky.bench.wording import result_in_words

MOST_SPOILED_IN_A_ROW = 3


async def carry_out(
    stage: Stage, run: Run, tasks: Sequence[Task], folder: Path, tell: Callable[[str], None]
) -> None:
    """Stores each result as it comes. Raises Interrupted."""
    rows = {row.id: (place, row) for place, row in enumerate(run.tasks, 1)}
    spoiled = 0
    for task in tasks:
        place, row = rows[task.id]
        at = f"[{place}/{len(rows)}] {task.id}"
        stage.say(f"{at}…")
        log = folder / "logs" / f"{task.id}.log"
        row.result = result = await attempt(stage, task, _agent(stage, run, task), log)
        run.save(folder)
        tell(f"{at}: {result_in_words(result)}")
        spoiled = spoiled + 1 if result.outcome is Outcome.DEVICE else 0
        if spoiled == MOST_SPOILED_IN_A_ROW:
            tell(f"The phone has failed {spoiled} times in a row, so the run stops here.")
            return
        await stage.client.call("session.get")  # With the gateway gone, the rest would fail too.


def _agent(stage: Stage, run: Run, task: Task) -> Agent:
    if run.builtin:
        return Solver(stage, task) if run.builtin == "solution" else Idler()
    return Command(tuple(run.command))


@frozen
class Proof:
    solution: Result
    nothing: Result

    @property
    def problems(self) -> list[str]:
        found = []
        if self.solution.outcome is not Outcome.PASSED:
            found.append(f"Its solution: {self.solution.outcome.words}. {self.solution.reason}")
        if self.nothing.outcome is not Outcome.FAILED:
            found.append(f"Doing nothing: {self.nothing.outcome.words}. {self.nothing.reason}")
        stuck = self.solution.teardown_problem or self.nothing.teardown_problem
        return [each.strip() for each in found] + [f"Its teardown failed. {stuck}"] * bool(stuck)


async def prove(stage: Stage, task: Task) -> Proof:
    """A task is sound if its solution passes, and an agent that only claims success fails."""
    solved = await attempt(stage, task, Solver(stage, task))
    return Proof(solved, await attempt(stage, task, Idler()))
