"""Every RPC method, with the proof that it needs and the parameters that it takes."""

import base64
from collections.abc import Awaitable, Callable, Mapping
from enum import Enum, auto
from typing import Any

from attrs import asdict, field, frozen

from pinky import __version__
from pinky.gateway.approvals import Approval
from pinky.gateway.control import Control
from pinky.history.store import SqlHistory
from pinky.identity.enrolment import CODE_SECONDS
from pinky.identity.folder import Identities
from pinky.model.agents import Scope
from pinky.model.clients import Addresses, Client, Role
from pinky.model.errors import PinkyError
from pinky.model.history import Moment
from pinky.model.rpc import PROTOCOL_VERSION
from pinky.rpc.params import ID, NAME, TEXT, Schema


class Proof(Enum):
    KEY = auto()  # A stored key or cookie, which an agent's shell could read.
    SEE = auto()  # The passphrase, given earlier on this connection.
    ACT = auto()  # The same, but a browser gives it again with the call.


@frozen(kw_only=True)
class Backend:
    control: Control
    history: SqlHistory
    identities: Identities
    addresses: Addresses


Handler = Callable[..., Awaitable[Any]]


@frozen
class Method:
    proof: Proof
    handler: Handler
    required: Mapping[str, Schema] = field(factory=dict)
    optional: Mapping[str, Schema] = field(factory=dict)


def status_of(backend: Backend) -> dict[str, Any]:
    """Open to a bare key, so it holds nothing from a screen."""
    at = backend.addresses
    return {
        "protocol": PROTOCOL_VERSION,
        "version": __version__,
        "mcp_url": at.mcp_url,
        "rpc_url": at.rpc_url,
        "web_url": at.web_url,
        "devices": [
            {
                **asdict(each.phone),
                "paused": each.paused,
                "task": each.task
                and {"id": each.task.id, "task": each.task.task, "agent": each.task.agent},
            }
            for each in backend.control.phones()
        ],
        "waiting": [
            {"id": each.card.id, "device": each.card.device}
            for each in backend.control.approvals.waiting
        ],
        "problems": list(backend.control.problems),
    }


def card_of(approval: Approval) -> dict[str, Any]:
    return {
        **asdict(approval.card),
        "has_screenshot": approval.webp is not None,
        "timeout": approval.timeout,
        "seconds_left": round(approval.seconds_left, 1),
    }


def _image(webp: bytes) -> dict[str, str]:
    return {"type": "image/webp", "data": base64.b64encode(webp).decode()}


def _agent(client: Client) -> dict[str, Any]:
    return {"id": client.id, "name": client.name, "scope": client.scope}


async def _status(backend: Backend, client: Client) -> Any:
    return status_of(backend)


async def _stop(backend: Backend, client: Client, device: str | None = None) -> Any:
    return {"stopped": backend.control.stop(device=device)}


async def _pause(backend: Backend, client: Client, device: str) -> Any:
    await backend.control.pause(device)
    return {}


async def _resume(backend: Backend, client: Client, device: str) -> Any:
    await backend.control.resume(device)
    return {}


async def _list_approvals(backend: Backend, client: Client) -> Any:
    return [card_of(each) for each in backend.control.approvals.waiting]


async def _approval_screenshot(backend: Backend, client: Client, id: str) -> Any:
    webp = backend.control.approvals.find(id).webp
    if webp is None:
        raise PinkyError("The phone gave no screenshot for this approval.")
    return _image(webp)


async def _allow(backend: Backend, client: Client, id: str) -> Any:
    backend.control.approvals.allow(id, client.name)
    return {"id": id, "state": "allowed"}


async def _deny(backend: Backend, client: Client, id: str, note: str = "") -> Any:
    backend.control.approvals.deny(id, client.name, note.strip())
    return {"id": id, "state": "denied"}


async def _list_history(backend: Backend, client: Client, limit: int = 100) -> Any:
    return await backend.history.tasks(limit)


async def _export(backend: Backend, client: Client, id: str) -> Any:
    return await backend.history.export(id)


async def _step_screenshot(backend: Backend, client: Client, step: str, moment: str) -> Any:
    return _image(await backend.history.screenshot(step, Moment(moment)))


async def _list_agents(backend: Backend, client: Client) -> Any:
    return [_agent(each) for each in await backend.identities.registry.agents()]


async def _add_agent(backend: Backend, client: Client, name: str, scope: str) -> Any:
    agent, token = await backend.identities.registry.add_agent(name, Scope.parse(scope))
    return {**_agent(agent), "token": token, "mcp_url": backend.addresses.mcp_url}


async def _remove_agent(backend: Backend, client: Client, agent: str) -> Any:
    removed = await backend.identities.registry.remove_agent(agent)
    backend.control.stop(agent_id=removed.id)
    return _agent(removed)


async def _invite(
    backend: Backend, client: Client, role: str, name: str | None = None, scope: str | None = None
) -> Any:
    if (role == Role.AGENT) != (scope is not None):
        raise PinkyError("An agent's link needs a scope, and no other link takes one.")
    link = await backend.identities.enrolment.invite(
        backend.addresses, Role(role), name, None if scope is None else Scope.parse(scope)
    )
    return {"link": str(link), "seconds_left": CODE_SECONDS}


async def _unlock(backend: Backend, client: Client) -> Any:
    """The session has checked the passphrase by now."""
    return {}


_LIMIT = {"type": "integer", "minimum": 1, "maximum": 1000}

METHODS: Mapping[str, Method] = {
    "status.get": Method(Proof.KEY, _status),
    "approvals.deny": Method(Proof.KEY, _deny, {"id": ID}, {"note": TEXT}),
    "phones.pause": Method(Proof.KEY, _pause, {"device": ID}),
    "tasks.stop": Method(Proof.KEY, _stop, {"device": ID}),
    "tasks.stop_all": Method(Proof.KEY, _stop),
    "session.unlock": Method(Proof.SEE, _unlock),
    "approvals.list": Method(Proof.SEE, _list_approvals),
    "approvals.screenshot": Method(Proof.SEE, _approval_screenshot, {"id": ID}),
    "history.list": Method(Proof.SEE, _list_history, {}, {"limit": _LIMIT}),
    "history.export": Method(Proof.SEE, _export, {"id": ID}),
    "history.screenshot": Method(
        Proof.SEE, _step_screenshot, {"step": ID, "moment": {"enum": list(Moment)}}
    ),
    "agents.list": Method(Proof.SEE, _list_agents),
    "approvals.allow": Method(Proof.ACT, _allow, {"id": ID}),
    "phones.resume": Method(Proof.ACT, _resume, {"device": ID}),
    "agents.add": Method(Proof.ACT, _add_agent, {"name": NAME, "scope": TEXT}),
    "agents.remove": Method(Proof.ACT, _remove_agent, {"agent": ID}),
    "links.create": Method(
        Proof.ACT, _invite, {"role": {"enum": list(Role)}}, {"name": NAME, "scope": TEXT}
    ),
}
