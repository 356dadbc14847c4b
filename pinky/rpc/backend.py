"""What RPC methods work on, and how each is declared."""

from collections.abc import Awaitable, Callable, Mapping
from enum import Enum, auto
from typing import Any

from attrs import field, frozen

from pinky.gateway.control import Control
from pinky.history.store import SqlHistory
from pinky.identity.folder import Identities
from pinky.model.clients import Addresses
from pinky.rpc.params import Schema
from pinky.threads import Threads


@frozen(kw_only=True)
class Backend:
    control: Control
    history: SqlHistory
    identities: Identities
    addresses: Addresses
    threads: Threads


class Proof(Enum):
    KEY = auto()  # A stored key or cookie, which an agent's shell could read.
    SEE = auto()  # The passphrase, given earlier on this connection.
    ACT = auto()  # The same, but a browser gives it again with the call.


@frozen
class Method:
    proof: Proof
    handler: Callable[..., Awaitable[Any]]  # Takes the backend, the client and the parameters.
    required: Mapping[str, Schema] = field(factory=dict)
    optional: Mapping[str, Schema] = field(factory=dict)
    needs_seeing: str | None = None  # A parameter that a bare key may not give.
