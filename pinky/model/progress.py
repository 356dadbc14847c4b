"""What a task does from moment to moment. None of it changes the gateway's status."""

from collections.abc import Mapping

from attrs import frozen

from pinky.model.flow_runs import FlowProgress
from pinky.model.geometry import Point, Rect, Size
from pinky.model.history import ApprovalRecord, Moment, StepRecord


@frozen(kw_only=True)
class PhoneTouched:
    """An agent's fingers, in the phone's pixels."""

    device: str
    screen: Size
    paths: tuple[tuple[Point, ...], ...]  # One for each finger.
    seconds: float
    target: Rect | None
    ref: int | None


@frozen(kw_only=True)
class StepChanged:
    """A step as the history now has it."""

    device: str
    step: StepRecord
    approvals: tuple[ApprovalRecord, ...]
    screenshots: Mapping[Moment, str]


Progress = PhoneTouched | StepChanged | FlowProgress
