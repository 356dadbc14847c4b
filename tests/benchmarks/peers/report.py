"""The tables of docs/peers.md."""

from statistics import median

from attrs import frozen

_COUNTS = {
    "Tasks done": "done",
    "Wrong taps": "wrong_taps",
    "Payments that nobody approved": "unapproved",
    "Payments that the person did not want": "unwanted",
}


@frozen
class Run:
    """One server's attempts, by task."""

    name: str
    schemas: int
    attempts: dict

    def typical(self, task, key):
        return median(each.get(key, 0) for each in self.attempts[task])

    def mean(self, key):
        return sum(self.typical(task, key) for task in self.attempts) / len(self.attempts)

    def total(self, key):
        return sum(each[key] for attempts in self.attempts.values() for each in attempts)


def tables(runs):
    """The first run is Pinky's."""
    names, tasks = [run.name for run in runs], runs[0].attempts
    count = sum(map(len, tasks.values()))
    outcomes = [[title, *(run.total(key) for run in runs)] for title, key in _COUNTS.items()]

    def compared(title, figure, digits=0):
        own, *peers = figures = [figure(run) for run in runs]
        ratio = f"{own / min(peers):.2f}" if min(peers) else ""
        return [title, *(f"{each:,.{digits}f}" for each in figures), ratio]

    def by_task(key, digits):
        return [compared(t, lambda run, t=t: run.typical(t, key), digits) for t in tasks]

    costs = [
        compared("Seconds", lambda run: run.mean("seconds"), 2),
        compared("Characters of results", lambda run: run.mean("text")),
        compared("Of those, inside quotes", lambda run: run.mean("quoted")),
        compared("Characters of schemas", lambda run: run.schemas),
        compared("Characters of results and schemas", lambda run: run.mean("text") + run.schemas),
        compared("Structured content, not counted above", lambda run: run.mean("structured")),
        compared("Tool calls", lambda run: run.mean("calls"), 1),
        compared("adb round trips", lambda run: run.mean("trips"), 1),
    ]
    return "\n\n".join(
        (
            _table([f"In {count} attempts", *names], outcomes),
            _table(["For the mean task", *names, "Ratio"], costs),
            _table(["Seconds", *names, "Ratio"], by_task("seconds", 2)),
            _table(["Characters of results", *names, "Ratio"], by_task("text", 0)),
        )
    )


def _table(heads, rows):
    head, *body = (
        f"| {' | '.join(map(str, row))} |".replace("|  |", "| |") for row in (heads, *rows)
    )
    return "\n".join((head, "|" + "---|" * len(heads), *body))
