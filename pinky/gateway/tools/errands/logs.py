"""Reading one app's own log lines or crash reports."""

import math
import re
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from pinky.gateway.parts import Parts
from pinky.gateway.steps.step import Step
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments, Calling
from pinky.gateway.tools.errands.log_masking import code_mask, masked
from pinky.gateway.tools.launching import app_called
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Status
from pinky.model.logs import Level, Log, LogLine
from pinky.model.phones import App
from pinky.model.results import Result
from pinky.model.verdicts import Barrier
from pinky.screen import quote
from pinky.screen.quoting import quote_start

MOST_CHARACTERS = 40_000
LONGEST_LINE = 1000
LONGEST_REPORT = 150  # Lines.

_DURATION = re.compile(
    r"([0-9]{1,9}(?:\.[0-9]+)?) ?(|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)( ago)?"
)
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_DETAILS = "A log can hold what the app shows and sends."
_SYSTEM_APP = Barrier(
    Status.BLOCKED_BY_POLICY,
    "The logs of system apps, and of Pinky's own, are never read.",
    Purpose.LOGS.value,
)

Entry = Sequence[LogLine]  # One line, or one crash report.


@frozen(kw_only=True)
class _Wanted:
    crashes: bool
    seconds: float | None  # None for since the task began.
    level: Level
    text: str
    limit: int

    @classmethod
    def of(cls, arguments: Arguments) -> "_Wanted":
        crashes = arguments.get("kind") == "crashes"
        return cls(
            crashes=crashes,
            seconds=seconds_of(arguments["since"]) if "since" in arguments else math.inf,
            level=Level[arguments.get("level", "verbose").upper()],
            text=arguments.get("filter", "").casefold(),
            limit=arguments.get("limit", 3 if crashes else 100),
        )


async def logs(calling: Calling) -> Result:
    parts, wanted = calling.parts, _Wanted.of(calling.arguments)

    async def script(step: Step) -> None:
        app = await app_called(step, calling.arguments["app"])
        log = await _read(step, app, "crash reports" if wanted.crashes else "log")
        task_age = parts.clock.seconds() - step.lease.record.started_at
        oldest = task_age if wanted.seconds is None else wanted.seconds
        found = [
            entry
            for entry in await _entries(parts, step.lease, log, wanted)
            if entry[0].age <= oldest
            and any(it.level >= wanted.level and wanted.text in it.text.casefold() for it in entry)
        ]
        parts.takeovers.check(step.lease)
        shown = _latest(found, wanted.limit)
        count = f"{'crashes' if wanted.crashes else 'lines'}: {len(shown)}"
        heading = [f"app: {quote(app.name)}", count]
        if left_out := len(found) - len(shown):
            heading.append(f"{left_out} earlier left out; narrow it with filter, level or since")
        if log.cut and not wanted.crashes and log.lines[0].age <= oldest:
            heading.append(f"only its latest {len(log.lines)} lines were read")
        if log.reach is not None and not wanted.crashes and log.reach < oldest:
            heading.append(f"the phone keeps no log, so these are of the last {log.reach:.0f}s")
        between = "\n\n" if wanted.crashes else "\n"
        text = between.join([" · ".join(heading), *shown])
        step.conclude(text, kept=" · ".join(heading[:2]))

    return await calling.run_errands(script)


def seconds_of(since: str) -> float | None:
    since = since.strip().casefold()
    if since == "task":
        return None
    if found := _DURATION.fullmatch(since):
        return float(found[1]) * _UNITS[found[2][:1]]
    raise invalid("since must be a time such as 90s, 5m or 2h, or task for since the task began.")


async def _read(step: Step, app: App, what: str) -> Log:
    errand = Errand(
        purpose=Purpose.LOGS, action=f"Read the app's {what}", details=_DETAILS, app=app
    )
    step.check_errand(evolve(errand, harmless=True))
    build = await step.phone.logs.build(app)
    if build.system:
        raise _SYSTEM_APP.refusal()
    await step.phone.logs.check(app)
    return await step.run_errand(
        evolve(errand, harmless=build.debuggable), lambda driver: driver.logs.read(app)
    )


async def _entries(parts: Parts, lease: Lease, log: Log, wanted: _Wanted) -> Sequence[Entry]:
    """What is masked depends on no argument, and `filter` sees only what the agent would."""
    masks: list[Callable[[str], str]] = [lease.memory.conceal]
    if parts.rulebook.guard.policy.mask_codes:
        crashed = [line for report in log.crashes for line in report]
        screen = lease.memory.told.snapshot if lease.memory.told else None
        masks.append(await code_mask(parts.clock, [*log.lines, *crashed], screen))
    if wanted.crashes:
        return [await masked(parts.clock, report, masks) for report in log.crashes]
    return [[line] for line in await masked(parts.clock, log.lines, masks)]


def _latest(entries: Sequence[Entry], limit: int) -> list[str]:
    shown: list[str] = []
    room = MOST_CHARACTERS
    for entry in reversed(entries[-limit:]):
        text = _written(entry)
        room -= len(text) + 2
        if room < 0:
            break
        shown.append(text)
    return shown[::-1]


def _written(entry: Entry) -> str:
    """Small enough to be shown, whatever it holds."""
    lines: list[str] = []
    room = MOST_CHARACTERS - LONGEST_LINE
    for line in entry[:LONGEST_REPORT]:
        start = "  " if lines else f"-{line.age:.1f}s {line.level.name[0]} "
        lines.append(start + quote_start(line.text, LONGEST_LINE))
        room -= len(lines[-1]) + 1
        if room < 0:
            lines.pop()
            break
    more = len(entry) - len(lines)
    return "\n".join([*lines, *[f"  and {more} more lines"] * bool(more)])
