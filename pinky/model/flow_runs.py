"""A flow that a person has started, on one of its phones."""

from enum import StrEnum

from attrs import frozen


def stand_in_id(person_id: str) -> str:
    """The agent's id of the tasks that a person starts. No credential has it."""
    return f"flows_of_{person_id}"


def is_stand_in(agent_id: str) -> bool:
    return agent_id.startswith(stand_in_id(""))


def started_by(agent_id: str) -> str:
    return "person" if is_stand_in(agent_id) else "agent"


class RunState(StrEnum):
    RUNNING = "running"
    WAITING = "waiting"  # For an approval.
    PAUSED = "paused"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"

    @property
    def is_over(self) -> bool:
        return self in (RunState.DONE, RunState.FAILED, RunState.STOPPED)


@frozen(kw_only=True)
class FlowProgress:
    run: str  # The same for the phones that were started together.
    flow: str
    by: str
    started_at: float
    device: str
    device_name: str
    steps: int
    task: str | None = None  # None when the phone could not be had.
    state: RunState = RunState.RUNNING
    step: int = 0  # The one that it is at, or ended at.
    doing: str = ""  # That step, in words.
    approval: str | None = None
    reason: str = ""  # Why it failed or stopped.
