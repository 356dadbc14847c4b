"""What an agent is told of a step that ends early, once input may have gone out."""

from attrs import evolve

from pinky.model.errors import Status
from pinky.model.results import Result
from pinky.model.verdicts import Barrier

PERSONS_OWN = (Status.STOPPED, Status.PAUSED, Status.USER_TOOK_OVER, Status.DEVICE_PAUSED)

_DECISIONS = (Status.BLOCKED_BY_POLICY, Status.SCOPE_DENIED, Status.APPROVAL_DENIED)
_OBSERVE = "Observe before anything else, and do not repeat it blindly."

IN_FLIGHT = Result(Status.UNCERTAIN, f"The input may have reached the phone. {_OBSERVE}")
CUT_SHORT = Barrier(Status.UNCERTAIN, f"The person cut this input short. {_OBSERVE}")


def after_input(result: Result) -> Result:
    if result.status is Status.UNCERTAIN:
        return result
    if result.status in PERSONS_OWN + _DECISIONS:
        return evolve(result, detail=f"{result.detail} Some of this call's input was sent first.")
    return Result(Status.UNCERTAIN, f"Input was sent. {_OBSERVE} Then: {result.text}")
