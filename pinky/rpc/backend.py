"""What RPC methods work on, and how each is declared."""

from collections.abc import Awaitable, Callable, Mapping
from enum import Enum, auto
from typing import Any

from attrs import field, frozen

from pinky.gateway.people.control import Control
from pinky.history.reports.exporting import Exports
from pinky.history.retention import Retention
from pinky.history.search.searching import Search
from pinky.history.store import SqlHistory
from pinky.home import Home
from pinky.identity.folder import Identities
from pinky.locks import Locks
from pinky.model.clients import Addresses, Client, Person, Right
from pinky.notify.notifier import Notifier
from pinky.rpc.cards import Outcomes
from pinky.rpc.downloads import Downloads
from pinky.rpc.hands import Hands
from pinky.rpc.params import Schema
from pinky.rpc.presence import Presence
from pinky.rpc.streams import Streams
from pinky.rpc.uploads import Uploads
from pinky.settings import Settings
from pinky.storage.flows import FlowFolder
from pinky.threads import Threads


@frozen(kw_only=True)
class Backend:
    control: Control
    notifier: Notifier
    history: SqlHistory
    retention: Retention
    exports: Exports
    search: Search
    flows: FlowFolder
    identities: Identities
    addresses: Addresses
    threads: Threads
    home: Home
    settings: Settings
    outcomes: Outcomes = field(factory=Outcomes)
    turns: Locks = field(factory=Locks)


@frozen(kw_only=True)
class Caller:
    """A person's client, and what it holds for as long as its connection lasts."""

    client: Client
    person: Person
    origin: str  # A browser's, else empty.
    presence: Presence
    streams: Streams
    hands: Hands
    uploads: Uploads
    downloads: Downloads

    @property
    def name(self) -> str:
        return self.client.signature

    @property
    def governs(self) -> bool:
        return Right.GOVERN in self.person.rights


class Proof(Enum):
    KEY = auto()  # A stored key or cookie, which an agent's shell could read.
    SEE = auto()  # The passphrase or a passkey, given earlier on this connection.
    ACT = auto()  # The same, but a browser gives it again with the call.
    STEER = auto()  # As ACT, or this connection has taken the phone over.


@frozen
class Method:
    """A `device` parameter reaches the handler only if it is one of the caller's phones."""

    right: Right
    proof: Proof
    handler: Callable[..., Awaitable[Any]]  # Takes the backend, the caller and the parameters.
    required: Mapping[str, Schema] = field(factory=dict)
    optional: Mapping[str, Schema] = field(factory=dict)
    needs_seeing: str | None = None  # A parameter that a bare key may not give.
    needs_governing: tuple[str, ...] = ()  # Parameters that only those who govern may give.
    even_absent: bool = False  # Its `device` may be a phone that Pinky only remembers.
