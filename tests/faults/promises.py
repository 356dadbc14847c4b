"""What must hold after any fault, judged from the phone's own log, the databases and the disk."""

import asyncio
from copy import deepcopy
from hashlib import sha256
from itertools import accumulate, chain

from pinky.history.team import MARK_PREFIX
from pinky.model.errors import PinkyError

_SECONDS_TO_RECOVER = 45
_SENT_FIRST = "input was sent first"


class Broken(AssertionError):
    pass


def _require(condition, promise, evidence):
    if not condition:
        raise Broken(f"{promise}: {evidence}")


def state_of(phone):
    """All that Pinky must leave as it found it."""
    screen = phone.screen
    return deepcopy(
        {
            "settings": phone.settings,
            "switches": getattr(phone, "switches", None),
            "screen": (screen.night, screen.rotation),
            "fingers": phone.touchscreen.fingers,
        }
    )


async def check(trial, agent, tool, arguments, found):
    rig = trial.rig
    _check_touches(trial)
    _check_record(trial)
    _check_answer(trial, trial.answer)
    await _check_no_approval_revives(trial, agent, tool, arguments)
    await agent.call("phone_release")
    await _soon(_check_all_is_closed, rig)
    _check_touches(trial)
    _check_record(trial)
    await _soon(_check_media, rig)
    await _soon(_check_phone, rig, found)
    _check_databases(rig)
    _require("Traceback" not in rig.log, "The gateway hits no bug", rig.log[-4000:])


async def _soon(check, *arguments):
    """For what the gateway puts right by itself."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + _SECONDS_TO_RECOVER
    while True:
        try:
            return check(*arguments)
        except Broken:
            if clock() > deadline:
                raise
        await asyncio.sleep(0.03)


def _progress(trial):
    """How many of the scenario's steps have reached the phone at all, and how many wholly."""
    ends = list(accumulate(map(len, trial.scenario.steps)))
    seen = len(trial.effects)
    return sum(seen > start for start in [0, *ends[:-1]]), sum(seen >= end for end in ends)


def _check_touches(trial):
    trial.look_at_phone()
    seen, planned = trial.effects, list(chain(*trial.scenario.steps))
    _require(seen == planned[: len(seen)], "At most one touch", seen)
    _require(not trial.unallowed, "No touch without its approval", seen)


def _check_answer(trial, answer):
    if not trial.struck:
        _require(answer.startswith(trial.scenario.ends), "It works with no fault", answer)
    if answer is None:
        return
    begun, whole = _progress(trial)
    count = len(trial.scenario.steps)
    if answer.startswith("settled"):
        _require(whole == count, "What is called settled has happened", (answer, trial.effects))
    elif begun == count:
        admits = answer.startswith("uncertain") or _SENT_FIRST in answer
        _require(admits, "The agent is told of a touch", answer)


async def _check_no_approval_revives(trial, agent, tool, arguments):
    owner, before = trial.rig.owner, trial.effects
    cards = await owner.call("approvals.list")
    _require(not cards, "No approval is revived", cards)
    stored = trial.rig.rows(
        f"SELECT approvals.id FROM approvals, {_of(trial)} AND step_id = steps.id"
    )
    for id in {*trial.approval_ids, *chain(*stored)}:
        try:
            await owner.call("approvals.allow", id=id)
        except PinkyError as error:
            _require("is not open" in str(error), "No approval is revived", error)
        else:
            raise Broken(f"No approval is revived: {id} could be allowed")
        await agent.call("phone_connect", task=trial.task)
        again = await agent.call(tool, **arguments, approval_id=id)
        trial.look_at_phone()
        # A call that was cancelled once its guarded step had gone out has the later ones left.
        resumes = trial.cancels and trial.answer is None and trial.scenario.guarded in before
        expected = (before, list(chain(*trial.scenario.steps))) if resumes else (before,)
        _require(trial.effects in expected, "No approval is revived", (again, trial.effects))
        _require(not again.startswith("approval_pending"), "No approval is revived", again)
        if "may have run" not in again:  # As a batch or a flow says once it is forgotten.
            _check_answer(trial, again)


def _of(trial):
    return f"steps, tasks WHERE task_id = tasks.id AND task = '{trial.task}'"


def _check_all_is_closed(rig):
    for sql in (
        "SELECT id, outcome FROM tasks WHERE outcome = 'running' OR ended_at IS NULL",
        "SELECT id, status FROM steps WHERE status = 'approval_pending' OR ended_at IS NULL",
        "SELECT id, state FROM approvals WHERE state IN ('open', 'allowed')",
        "SELECT id, growing FROM segments WHERE growing = 1",
    ):
        rows = rig.rows(sql)
        _require(not rows, "Nothing stays under way", (sql, rows))


def _check_record(trial):
    rig, (begun, whole) = trial.rig, _progress(trial)
    steps = rig.rows(f"SELECT status, result FROM {_of(trial)} ORDER BY number")
    evidence = steps, trial.effects
    _require(len(steps) >= begun, "The step is on record", evidence)
    for status, result in steps[:begun]:
        admits = status in ("settled", "uncertain") or _SENT_FIRST in result
        _require(admits, "The step is on record", evidence)
    for status, _ in steps[whole:]:
        _require(status != "settled", "What is called settled has happened", evidence)
    if trial.scenario.guarded in trial.effects:
        approvals = rig.rows(
            f"SELECT state, decided_by FROM approvals, {_of(trial)} AND step_id = steps.id"
        )
        spent = [by for state, by in approvals if state == "spent" and by]
        _require(len(spent) == 1, "The approval is on record", approvals)


def _check_media(rig):
    folder = rig.home.media
    named = dict(rig.rows("SELECT path, sha256 FROM media"))
    files = {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(MARK_PREFIX)
    }
    _require(files >= named.keys(), "No row names a missing file", named.keys() - files)
    _require(files <= named.keys(), "No file is an orphan", files - named.keys())
    for path, digest in named.items():
        _require(
            sha256((folder / path).read_bytes()).hexdigest() == digest, "Files are whole", path
        )


def _check_phone(rig, found):
    now = state_of(rig.phone)
    changed = {key: now[key] for key in now if now[key] != found[key]}
    _require(not changed, "The phone is as it was found", changed)


def _check_databases(rig):
    for store in ("state",) if rig.history_url else ("state", "history"):
        damage = rig.rows("PRAGMA integrity_check", store)
        damage += rig.rows("PRAGMA foreign_key_check", store)
        _require(damage == [("ok",)], "The databases are sound", (store, damage))
