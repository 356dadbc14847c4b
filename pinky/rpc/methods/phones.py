"""Methods for the phones and their tasks."""

from typing import Any

from attrs import asdict, evolve

from pinky import __version__
from pinky.gateway.people.control import PhoneStatus
from pinky.model.clients import Person, Right
from pinky.model.flow_runs import started_by
from pinky.model.rpc import PROTOCOL_VERSION
from pinky.rpc.backend import Backend, Caller

_VEILED_NOTICE = (
    "Someone loosened the rules or replaced the owner's passphrase on the gateway's machine. "
    "An owner of every phone can see which."
)


def device_of(status: PhoneStatus) -> dict[str, Any]:
    task, chosen = status.task, status.preferences
    return {
        **asdict(status.phone),
        "paused": status.paused,
        "mode": status.mode,
        "task": task
        and {
            "id": task.id,
            "task": task.task,
            "agent": task.agent,
            "started_by": started_by(task.agent_id),
        },
        "queue": [asdict(each) for each in status.queue],
        "task_apps": status.task_apps,
        "locked": status.locked,
        "handed_over": status.handed_over,
        "taken_over_by": status.taken_over_by,
        "yielded": status.yielded,
        "needs": status.needs,
        "background": chosen.background,
        "stay_awake": chosen.stay_awake,
        "shared": chosen.shared,
        "has_pin": chosen.has_pin,
    }


def status_of(backend: Backend, person: Person) -> dict[str, Any]:
    """Open to a bare key, so it holds nothing from a screen."""
    at, control = backend.addresses, backend.control
    problems, notices = control.problems, control.rulebook.notices
    if person.phones is not None:  # Their words may name any phone. One's own has its `advice`.
        problems, notices = [], [evolve(each, text=_VEILED_NOTICE) for each in notices]
    return {
        "protocol": PROTOCOL_VERSION,
        "version": __version__,
        "mcp_url": at.mcp_url,
        "rpc_url": at.rpc_url,
        "web_url": at.web_url,
        "devices": [
            device_of(each) for each in control.phones() if person.may(Right.WATCH, each.phone.id)
        ],
        "waiting": [
            {"id": each.card.id, "kind": each.card.kind, "device": each.card.device}
            for each in control.approvals.waiting
            if person.may(Right.WATCH, each.card.device)
        ],
        "problems": list(problems),
        "notices": [asdict(notice) for notice in notices],
    }


async def status(backend: Backend, caller: Caller) -> Any:
    return status_of(backend, caller.person)


async def stop(backend: Backend, caller: Caller, device: str) -> Any:
    return {"stopped": backend.control.stop(device=device)}


async def stop_all(backend: Backend, caller: Caller) -> Any:
    control, own = backend.control, caller.person.phones
    return {"stopped": control.stop() if own is None else control.stop_on(own)}


async def pause(backend: Backend, caller: Caller, device: str) -> Any:
    await backend.control.pause(device)
    return {}


async def take_over(backend: Backend, caller: Caller, device: str) -> Any:
    caller.hands.take_over(device)
    return {}


async def resume(backend: Backend, caller: Caller, device: str, note: str = "") -> Any:
    await backend.control.resume(device, caller.name, note)
    return {}


async def unlock(backend: Backend, caller: Caller, device: str, pin: str | None = None) -> Any:
    await backend.control.handling.unlock(device, caller.name, pin)
    return {}


async def set_task_apps(backend: Backend, caller: Caller, device: str, apps: list[str]) -> Any:
    await backend.control.limit_task(device, tuple(app.strip() for app in apps))
    return {}
