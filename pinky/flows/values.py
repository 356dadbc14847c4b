"""What a flow is. See docs/history/flows.md.

In a flow as it was read, texts may hold `${name}`. `parameters.filled` gives plain ones.
"""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.inputs import Key
from pinky.model.tree import Role
from pinky.policy.overlays.kinds import Kind

MOST_STEPS = 200
MOST_PARAMETERS = 20
MOST_ROW_TEXTS = 5
LONGEST_LABEL = 500
LONGEST_TEXT = 16384
WAIT_SECONDS = 10
EXPECT_SECONDS = 3


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def opposite(self) -> "Direction":
        return list(Direction)[list(Direction).index(self) ^ 1]


@frozen(kw_only=True)
class Target:
    """An element, by what it means. All that is given must hold."""

    label: str = ""
    role: Role | None = None
    row: tuple[str, ...] = ()  # Other texts of its row.
    under: str = ""  # The heading of its section.
    id: str = ""
    exact: bool = False  # The element says no more than `label`, prices and counts aside.


@frozen(kw_only=True)
class Tap:
    target: Target
    long: bool = False
    turn: bool | None = None  # The state to leave a switch in. One that has it needs no tap.


@frozen(kw_only=True)
class Type:
    text: str = field(repr=False)
    into: Target | None = None  # Else whichever input has the focus.
    append: bool = False
    submit: bool = False


@frozen(kw_only=True)
class Press:
    key: Key


@frozen(kw_only=True)
class Swipe:
    direction: Direction  # The finger's.
    on: Target | None = None


@frozen(kw_only=True)
class Drag:
    target: Target
    to: Target
    hold_ms: int | None = None


@frozen(kw_only=True)
class Pinch:
    scale: float = 1
    rotation: int = 0
    on: Target | None = None


@frozen(kw_only=True)
class Gesture:
    name: str
    on: Target | None = None
    to: Target | None = None


@frozen(kw_only=True)
class Pick:
    value: str
    on: Target | None = None


@frozen(kw_only=True)
class Dismiss:
    kind: Kind | None = None  # Else whatever is on top.


@frozen(kw_only=True)
class Launch:
    app: str  # A name or an id.
    language: str = ""
    region: str = ""


@frozen(kw_only=True)
class Wait:
    text: str
    gone: bool = False
    seconds: int = WAIT_SECONDS


@frozen(kw_only=True)
class Fill:
    credential: str
    into: Target | None = None


@frozen(kw_only=True)
class HandOff:
    reason: str


@frozen(kw_only=True)
class Ask:
    question: str
    details: str = ""


Action = (
    Tap
    | Type
    | Press
    | Swipe
    | Drag
    | Pinch
    | Gesture
    | Pick
    | Dismiss
    | Launch
    | Wait
    | Fill
    | HandOff
    | Ask
)


@frozen
class Step:
    action: Action
    app: str = ""  # The name or id of the app that must be in front. Blank for any.
    intent: str = ""
    line: int = field(default=0, eq=False)
    screen: str = ""  # A text that must show, such as the page's title.


@frozen
class Parameter:
    name: str
    default: str | None = field(default=None, repr=False)  # With None, a value must be given.
    about: str = ""


@frozen(kw_only=True)
class Flow:
    task: str = ""
    parameters: tuple[Parameter, ...] = ()
    steps: tuple[Step, ...]


def needs_app(action: Action) -> bool:
    """Whether it matters what is in front."""
    return not (isinstance(action, Launch | Dismiss | HandOff | Ask) or _leaves(action))


def app_after(step: Step, before: str) -> str:
    """The app that the next step expects, unless it names one."""
    if isinstance(step.action, Launch):
        return step.action.app
    if _leaves(step.action):
        return ""
    return step.app if needs_app(step.action) else before


def _leaves(action: Action) -> bool:
    return isinstance(action, Press) and action.key in (Key.HOME, Key.RECENTS)
