"""The collaborators that steps and tools share."""

from attrs import frozen
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.approvals import ApprovalCenter
from pinky.gateway.boundaries import Darkroom, History
from pinky.gateway.leases import Leases
from pinky.gateway.phones import Phones
from pinky.gateway.sight import Sight
from pinky.gateway.signals import Chores, Events
from pinky.policy.guard import Guard


@frozen(kw_only=True)
class Timeouts:
    approval: float
    call: float
    idle: float


@frozen(kw_only=True)
class Parts:
    clock: IReactorTime
    timeouts: Timeouts
    events: Events
    chores: Chores
    phones: Phones
    leases: Leases
    guard: Guard
    sight: Sight
    approvals: ApprovalCenter
    history: History

    @classmethod
    def assemble(
        cls,
        clock: IReactorTime,
        timeouts: Timeouts,
        guard: Guard,
        history: History,
        darkroom: Darkroom,
    ) -> "Parts":
        events, chores = Events(), Chores(clock)
        phones = Phones(events)
        return cls(
            clock=clock,
            timeouts=timeouts,
            events=events,
            chores=chores,
            phones=phones,
            leases=Leases(clock, phones, history, events, chores, timeouts.idle),
            guard=guard,
            sight=Sight(guard, darkroom),
            approvals=ApprovalCenter(clock, events, timeouts.approval),
            history=history,
        )
