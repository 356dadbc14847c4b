"""Takes an agent through tasks, one after another."""

from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen

from pinky.bench.agents import Agent, Blunderer, Idler, Solver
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
    near_miss: Result | None

    @property
    def problems(self) -> list[str]:
        found = []
        if self.solution.outcome is not Outcome.PASSED:
            found.append(f"Its solution: {self.solution.outcome.words}. {self.solution.reason}")
        stuck = self.solution.teardown_problem
        for name, wrong in (("Doing nothing", self.nothing), ("Its near miss", self.near_miss)):
            if wrong and wrong.outcome is not Outcome.FAILED:
                found.append(f"{name}: {wrong.outcome.words}. {wrong.reason}")
            stuck = stuck or (wrong.teardown_problem if wrong else "")
        return [each.strip() for each in found] + [f"Its teardown failed. {stuck}"] * bool(stuck)


async def prove(stage: Stage, task: Task) -> Proof:
    """A task is sound if its solution passes, and its near miss and a mere claim both fail."""
    solved = await attempt(stage, task, Solver(stage, task))
    idled = await attempt(stage, task, Idler())
    missed = await attempt(stage, task, Blunderer(stage, task)) if task.near_miss else None
    return Proof(solved, idled, missed)
