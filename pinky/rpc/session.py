"""JSON-RPC 2.0 for one connected client, and what that client has proved."""

from typing import Any

from twisted.logger import Logger

from pinky.identity.throttle import Throttled, WrongGuess
from pinky.model.approvals import NotOpen
from pinky.model.clients import Client, Credential
from pinky.model.errors import PinkyError
from pinky.model.events import ApprovalChanged, ApprovalDelivered, ApprovalOpened, GatewayEvent
from pinky.model.rpc import Code, RpcError
from pinky.policy.edits import NeedsConfirmation
from pinky.rpc import params
from pinky.rpc.backend import Backend, Proof
from pinky.rpc.methods import METHODS
from pinky.rpc.methods.approvals import card_of
from pinky.rpc.methods.phones import status_of

Message = dict[str, Any]

_log = Logger()
_MAX_BATCH = 50
_CODES = {
    WrongGuess: Code.WRONG_PASSPHRASE,
    Throttled: Code.THROTTLED,
    NotOpen: Code.NOT_OPEN,
    NeedsConfirmation: Code.CONFIRM,
}


class Session:
    def __init__(self, backend: Backend, client: Client) -> None:
        self._backend = backend
        self._client = client
        self._unlocked = False

    async def receive(self, data: bytes) -> Message | list[Message] | None:
        """Return the reply, if the message calls for one."""
        try:
            message = params.decode(data)
        except RpcError as error:
            return _failure(None, error)
        if not isinstance(message, list):
            return await self._answer(message)
        if not 0 < len(message) <= _MAX_BATCH:
            problem = f"A batch holds 1 to {_MAX_BATCH} requests."
            return _failure(None, RpcError(Code.INVALID_REQUEST, problem))
        return [reply for each in message if (reply := await self._answer(each))] or None

    def notifications(self, event: GatewayEvent) -> list[Message]:
        told: list[tuple[str, Any]] = []
        if self._unlocked and isinstance(event, ApprovalOpened):
            told.append(
                ("approval.opened", card_of(self._backend.control.approvals.find(event.id)))
            )
        if self._unlocked and isinstance(event, ApprovalChanged):
            change = {"id": event.id, "state": event.state, "decided_by": event.decided_by}
            told.append(("approval.changed", change))
        if self._unlocked and isinstance(event, ApprovalDelivered):
            told.append(("approval.delivered", {"id": event.id, "delivery": event.delivery}))
        told.append(("status.changed", status_of(self._backend)))
        return [{"jsonrpc": "2.0", "method": name, "params": value} for name, value in told]

    async def _answer(self, message: Any) -> Message | None:
        if not (
            isinstance(message, dict)
            and message.get("jsonrpc") == "2.0"
            and isinstance(message.get("method"), str)
            and isinstance(message.get("id"), str | int | float | None)
        ):
            problem = 'A request is an object with "jsonrpc": "2.0", a method and an id.'
            return _failure(None, RpcError(Code.INVALID_REQUEST, problem))
        try:
            result = await self._call(message["method"], message.get("params", {}))
            reply = {"jsonrpc": "2.0", "id": message.get("id"), "result": result}
        except PinkyError as error:
            reply = _failure(message.get("id"), error)
        except Exception:
            _log.failure("An RPC call hit a bug.")
            bug = RpcError(
                Code.INTERNAL_ERROR, "Pinky hit a bug; the gateway's log has the details."
            )
            reply = _failure(message.get("id"), bug)
        return reply if "id" in message else None

    async def _call(self, name: str, given: Any) -> Any:
        method = METHODS.get(name)
        if method is None:
            raise RpcError(Code.METHOD_NOT_FOUND, f"There is no method {name[:50]!r}.")
        proven = isinstance(given, dict) and "passphrase" in given
        seeing = isinstance(given, dict) and given.get(method.needs_seeing)
        proof = Proof.SEE if seeing else method.proof
        if not proven and not self._may_skip_passphrase(proof):
            raise RpcError(Code.PASSPHRASE_NEEDED, f"{name} needs the owner's passphrase.")
        optional = {**method.optional, "passphrase": params.TEXT}
        values = params.check(given, {**method.required, **optional}, optional)
        passphrase = values.pop("passphrase", "")
        if proven and proof is not Proof.KEY:  # Nothing may stand in the way of Stop.
            await self._backend.identities.passphrase.verify(self._client.id, passphrase)
            self._unlocked = True
        return await method.handler(self._backend, self._client, **values)

    def _may_skip_passphrase(self, proof: Proof) -> bool:
        # A page stays open in a pocket for days, so it proves each act afresh.
        if proof is Proof.ACT and self._client.credential is Credential.COOKIE:
            return False
        return proof is Proof.KEY or self._unlocked


def _failure(request_id: object, error: PinkyError) -> Message:
    code = error.code if isinstance(error, RpcError) else _CODES.get(type(error), Code.REFUSED)
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": str(error)}}
