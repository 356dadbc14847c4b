"""Lets a call through only for the right person, with the right proof, on their own phones."""

from collections.abc import Awaitable, Callable
from typing import Any

from twisted.logger import Logger

from pinky.identity.throttle import WrongGuess
from pinky.model.clients import Credential, Person, Right, Role
from pinky.model.errors import PinkyError
from pinky.model.rpc import Code, RpcError
from pinky.rpc import params
from pinky.rpc.backend import Backend, Caller, Method, Proof

PROOFS = {"passphrase": params.TEXT, "passkey": params.OBJECT}

_log = Logger()
_TAKES = {
    Right.ANSWER: "an approver or an owner",
    Right.MANAGE: "an owner",
    Right.GOVERN: "an owner of every phone",
}


async def admit(
    backend: Backend, caller: Caller, name: str, method: Method, given: Any
) -> dict[str, Any]:
    """Return the handler's parameters."""
    named = given if isinstance(given, dict) else {}
    right = Right.GOVERN if named.keys() & method.needs_governing else method.right
    if right not in caller.person.rights:
        raise forbidden(caller.person, right)
    proof = Proof.SEE if named.get(method.needs_seeing) else method.proof
    if not named.keys() & PROOFS and not _is_proved(caller, proof, named.get("device")):
        raise RpcError(Code.PASSPHRASE_NEEDED, f"{name} needs your passphrase.")
    optional = {**method.optional, **PROOFS}
    values = params.check(given, {**method.required, **optional}, optional)
    offered = {kind: values.pop(kind) for kind in PROOFS if kind in values}
    if offered and proof is not Proof.KEY:  # Nothing may stand in the way of Stop.
        await _verify(backend, caller, [name, values], offered)
    refuse_if_closed(caller)
    if "device" in values and (own := caller.person.phones) is not None:
        phone = backend.control.own_phone(values["device"], own, even_absent=method.even_absent)
        values["device"] = phone.id
    return values


def in_turn(handler: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    """For a method that lets someone in or changes their rights, in more steps than one.

    It must not straddle its caller's demotion, which it would undo or outlive. Those who govern
    have a line of their own, so that nobody else can hold them up. Revoking waits in no line.
    """

    async def wait_then_handle(backend: Backend, caller: Caller, **values: Any) -> Any:
        async with backend.turns.of(caller.governs):
            refuse_if_closed(caller)
            return await handler(backend, caller, **values)

    return wait_then_handle


def forbidden(person: Person, right: Right) -> RpcError:
    what = {Role.OWNER: "an owner of some phones", Role.APPROVER: "an approver"}
    return RpcError(
        Code.FORBIDDEN,
        f"That takes {_TAKES[right]}, and {person.name} is {what.get(person.role, 'a watcher')}.",
    )


def refuse_if_closed(caller: Caller) -> None:
    """It may have been revoked while it waited. And nothing would end its stream."""
    if caller.presence.closed:
        raise PinkyError("The connection has closed.")


def _is_proved(caller: Caller, proof: Proof, device: object) -> bool:
    # A page stays open in a pocket for days, so it proves each act afresh.
    browser = caller.client.credential is Credential.COOKIE
    if browser and proof is Proof.STEER:
        return caller.hands.granted(device)
    if browser and proof is Proof.ACT:
        return False
    return proof is Proof.KEY or caller.presence.unlocked


async def _verify(backend: Backend, caller: Caller, call: object, offered: dict[str, Any]) -> None:
    identities, person = backend.identities, caller.person
    try:
        if "passkey" in offered:
            challenge = caller.presence.spend_challenge(call, WrongGuess)
            await identities.passkeys.verify(person, caller.origin, challenge, offered["passkey"])
        else:
            await identities.passphrase.verify(caller.client.id, person, offered["passphrase"])
    except WrongGuess:
        if "passkey" not in offered:  # The throttle bounds these.
            _log.warn("A wrong passphrase came from {client!r}.", client=caller.name)
        raise
    caller.presence.unlock()
