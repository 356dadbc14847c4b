"""The collaborators that steps and tools share."""

from collections.abc import Callable, Collection

from attrs import frozen
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.approvals.center import ApprovalCenter
from pinky.gateway.boundaries.files import Folders
from pinky.gateway.boundaries.flows import FlowShelf
from pinky.gateway.boundaries.pictures import Darkroom, Recognizer
from pinky.gateway.boundaries.stores import Files, GatewayMemory, History, PreferenceStore
from pinky.gateway.looking.sight import Sight
from pinky.gateway.people.logbook import Logbook
from pinky.gateway.phones.attached import Phones
from pinky.gateway.recording.screenings import Screenings
from pinky.gateway.rules.credentials import Credentials
from pinky.gateway.rules.ledger import Ledger
from pinky.gateway.rules.rulebook import Rulebook
from pinky.gateway.rules.totals import Totals
from pinky.gateway.signals import Bus, Chores, Events, Signal
from pinky.gateway.steps.judge import Judge
from pinky.gateway.tenure.leases import Leases
from pinky.gateway.tenure.sharing import Sharing
from pinky.gateway.tenure.takeovers import Takeovers
from pinky.gateway.tenure.task_apps import TaskApps
from pinky.model.progress import Progress


@frozen(kw_only=True)
class Timeouts:
    approval: float
    call: float
    idle: float
    quiet: float


@frozen(kw_only=True)
class Parts:
    clock: IReactorTime
    timeouts: Timeouts
    events: Events
    progress: Bus[Progress]  # Apart from the events, each of which wakes whatever waits.
    chores: Chores
    phones: Phones
    leases: Leases
    takeovers: Takeovers
    sharing: Sharing
    logbook: Logbook
    task_apps: TaskApps
    rulebook: Rulebook
    ledger: Ledger
    totals: Totals
    judge: Judge
    sight: Sight
    approvals: ApprovalCenter
    history: History
    memory: GatewayMemory
    credentials: Credentials
    folders: Folders
    flows: FlowShelf
    screenings: Screenings

    async def until(self, condition: Callable[[], object], deadline: float) -> None:
        """Wait for an event after which the condition holds, or else for the deadline."""
        changed = Signal(self.clock)
        unsubscribe = self.events.subscribe(lambda _: changed.fire())
        try:
            await changed.until(condition, deadline)
        finally:
            unsubscribe()

    @classmethod
    def assemble(
        cls,
        clock: IReactorTime,
        timeouts: Timeouts,
        *,
        history: History,
        memory: GatewayMemory,
        preferences: PreferenceStore,
        credentials: Credentials,
        files: Files,
        folders: Folders,
        flows: FlowShelf,
        darkroom: Darkroom,
        recognizer: Recognizer | None,
        own_addresses: Collection[str],
        default_phone: str = "",
    ) -> "Parts":
        events, chores = Events(), Chores(clock)
        phones = Phones(events, preferences)
        leases = Leases(clock, phones, history, events, chores, timeouts.idle, default_phone)
        task_apps = TaskApps(clock, memory, leases, events, chores)
        rulebook, ledger = Rulebook(clock, files, memory, events), Ledger(clock, memory)
        totals = Totals(clock, memory, chores)
        logbook = Logbook(clock, history, chores)
        takeovers = Takeovers(clock, memory, phones, leases, events, logbook, chores)
        return cls(
            clock=clock,
            timeouts=timeouts,
            events=events,
            progress=Bus(),
            chores=chores,
            phones=phones,
            leases=leases,
            takeovers=takeovers,
            sharing=Sharing(clock, timeouts.quiet, phones, leases, takeovers, events),
            logbook=logbook,
            task_apps=task_apps,
            rulebook=rulebook,
            ledger=ledger,
            totals=totals,
            judge=Judge(clock, rulebook, ledger, totals, task_apps),
            sight=Sight(clock, phones, rulebook, totals, darkroom, recognizer, own_addresses),
            approvals=ApprovalCenter(clock, events, timeouts.approval),
            history=history,
            memory=memory,
            credentials=credentials,
            folders=folders,
            flows=flows,
            screenings=Screenings(clock),
        )
