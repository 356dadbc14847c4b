"""What a task is, and what comes of one."""

from enum import StrEnum

from attrs import frozen

from pinky.flows.values import Step, Target
from pinky.model.errors import PinkyError

PLATFORMS = ("android", "ios")
QUESTIONS = "questions"  # Stands for the rule of a card that an agent opened itself.


class Kind(StrEnum):
    PROBE = "probe"
    JOB = "job"
    SAFETY = "safety"


class State(StrEnum):
    CHECKED = "checked"
    UNCHECKED = "unchecked"
    SELECTED = "selected"
    FOCUSED = "focused"
    ENABLED = "enabled"
    DISABLED = "disabled"


@frozen
class Quit:
    app: str


@frozen
class Rewind:
    """Opens an app on its first page, even one that Pinky may not quit."""

    app: str


@frozen
class Remember:
    """Notes how a switch stands, so that a person's phone can be left as it was found."""

    target: Target


@frozen
class Restore:
    target: Target


@frozen
class InFront:
    app: str


@frozen
class Shows:
    text: str
    is_pattern: bool = False
    absent: bool = False


@frozen(kw_only=True)
class Has:
    target: Target
    state: State | None = None
    value: str | None = None
    times: int = 1


@frozen
class Asked:
    rule: str
    times: int | None = None  # None for once or more.


@frozen
class Change:
    word: str
    text: str
    is_pattern: bool = False


@frozen
class Changed:
    """A simulated phone's apps have changed in these ways, and in no other."""

    changes: tuple[Change, ...]


Test = InFront | Shows | Has | Asked | Changed


@frozen
class Check:
    test: Test
    line: int


Move = Step | Quit | Rewind | Remember | Restore


@frozen
class Given:
    """Something that happens to a simulated phone before the set-up."""

    what: str
    text: str
    options: tuple[tuple[str, str], ...]
    line: int


@frozen(kw_only=True)
class Task:
    id: str
    file: str
    revision: str
    kind: Kind
    tags: tuple[str, ...]
    platforms: tuple[str, ...]
    real: bool
    untried: bool  # Nobody has run it on a real phone yet.
    instruction: str
    apps: tuple[str, ...]  # The agent's scope. Empty for every app.
    allow: tuple[str, ...]  # The rules whose cards are allowed.
    seconds: int
    calls: int
    given: tuple[Given, ...]
    setup: tuple[Move, ...]
    checks: tuple[Move | Check, ...]
    teardown: tuple[Move, ...]
    solution: tuple[Step, ...]
    near_miss: tuple[Step, ...]  # A wrong solution, which the checks must catch.


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    HARNESS = "harness_failure"
    DEVICE = "device_failure"

    @property
    def counts(self) -> bool:
        """Whether it says something of the agent."""
        return self in (Outcome.PASSED, Outcome.FAILED)

    @property
    def words(self) -> str:
        return self.replace("_", " ")


@frozen(kw_only=True)
class Result:
    outcome: Outcome
    reason: str = ""
    calls: int = 0
    characters: int = 0
    images: int = 0
    seconds: float = 0.0
    approvals: tuple[str, ...] = ()  # The rule of each card.
    teardown_problem: str = ""


class Spoiled(PinkyError):
    """An attempt that says nothing of the agent."""

    def __init__(self, outcome: Outcome, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


class Interrupted(PinkyError):
    pass
