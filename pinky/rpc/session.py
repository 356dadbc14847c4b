"""JSON-RPC 2.0 for one connected client."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred, succeed
from twisted.logger import Logger

from pinky.identity.throttle import Throttled, WrongGuess
from pinky.model.approvals import NotOpen
from pinky.model.errors import PinkyError
from pinky.model.rpc import Code, RpcError
from pinky.policy.edits import NeedsConfirmation
from pinky.rpc import params
from pinky.rpc.access import PROOFS, admit
from pinky.rpc.backend import Backend, Caller, Proof
from pinky.rpc.methods import METHODS
from pinky.rpc.streams import Stream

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
    def __init__(self, backend: Backend, caller: Caller, deliver: Callable[[object], None]) -> None:
        self.calls = 0  # Under way. Inputs to a phone have a limit of their own.
        self._backend = backend
        self._caller = caller
        self._deliver = deliver

    async def receive(self, data: bytes) -> None:
        opened: list[Stream] = []
        if reply := await self._reply_to(data, opened):
            self._deliver(reply)
        for stream in opened:
            stream.start()

    def close(self) -> None:
        self._caller.presence.close()
        self._caller.hands.close()
        self._caller.streams.close()
        self._caller.uploads.close()
        self._caller.downloads.close()

    async def _reply_to(self, data: bytes, opened: list[Stream]) -> Message | list[Message] | None:
        try:
            message = params.decode(data)
        except RpcError as error:
            return _failure(None, error)
        if not isinstance(message, list):
            return await self._answer(message, opened)
        if not 0 < len(message) <= _MAX_BATCH:
            problem = f"A batch holds 1 to {_MAX_BATCH} requests."
            return _failure(None, RpcError(Code.INVALID_REQUEST, problem))
        answers: list[Deferred[Message | None]] = []
        for each in message:
            answer = self._answer(each, opened)
            # Inputs join their queue together, or a later message's could come between them.
            answers.append(
                Deferred.fromCoroutine(answer) if _is_input(each) else succeed(await answer)
            )
        return [reply for answered in answers if (reply := await answered)]

    async def _answer(self, message: Any, opened: list[Stream]) -> Message | None:
        if not (
            isinstance(message, dict)
            and message.get("jsonrpc") == "2.0"
            and isinstance(message.get("method"), str)
            and isinstance(message.get("id"), str | int | float | None)
        ):
            problem = 'A request is an object with "jsonrpc": "2.0", a method and an id.'
            return _failure(None, RpcError(Code.INVALID_REQUEST, problem))
        weight = 0 if _is_input(message) else 1
        self.calls += weight
        try:
            result = await self._call(message["method"], message.get("params", {}))
            if isinstance(result, Stream):
                opened.append(result)
                if "id" not in message:  # No reply will name it.
                    result.leave()
                result = {"stream": result.id}
            reply = {"jsonrpc": "2.0", "id": message.get("id"), "result": result}
        except PinkyError as error:
            reply = _failure(message.get("id"), error)
        except Exception:
            _log.failure("An RPC call hit a bug.")
            bug = RpcError(
                Code.INTERNAL_ERROR, "Pinky hit a bug; the gateway's log has the details."
            )
            reply = _failure(message.get("id"), bug)
        finally:
            self.calls -= weight
        return reply if "id" in message else None

    async def _call(self, name: str, given: Any) -> Any:
        method = METHODS.get(name)
        if method is None:
            raise RpcError(Code.METHOD_NOT_FOUND, f"There is no method {name[:50]!r}.")
        values = await admit(self._backend, self._caller, name, method, given)
        return await method.handler(self._backend, self._caller, **values)


def too_large(reply: Message | list[Message]) -> Message | list[Message]:
    """What is sent for a reply that no message can hold."""
    error = RpcError(Code.TOO_LARGE, "The reply would be over 4 MiB. Ask for less at a time.")
    if isinstance(reply, list):
        return [_failure(each["id"], error) for each in reply]
    return _failure(reply["id"], error)


def _is_input(message: Any) -> bool:
    """Whether it joins a phone's queue at once, with no proof to check first."""
    match message:
        case {"params": dict(given)} if given.keys() & PROOFS:
            return False
        case {"method": str(name)} if name in METHODS:
            return METHODS[name].proof is Proof.STEER
    return False


def _failure(request_id: object, error: PinkyError) -> Message:
    code = error.code if isinstance(error, RpcError) else _CODES.get(type(error), Code.REFUSED)
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": str(error)}}
