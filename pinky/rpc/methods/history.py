"""Methods that read and wipe the history."""

import base64
from contextlib import suppress
from math import inf
from typing import Any

from attrs import asdict
from twisted.logger import Logger

from pinky.model.errors import PinkyError, Refusal
from pinky.model.history import Moment
from pinky.rpc.backend import Backend, Caller

_log = Logger()


def image(webp: bytes) -> dict[str, str]:
    return {"type": "image/webp", "data": base64.b64encode(webp).decode()}


async def tasks(
    backend: Backend, caller: Caller, limit: int = 100, before: float = inf, device: str = ""
) -> Any:
    return await backend.history.tasks(
        limit, caller.person.phones, before, phone_id(backend, device)
    )


async def export(backend: Backend, caller: Caller, id: str, **page: int) -> Any:
    return await backend.history.export(id, caller.person.phones, **page)


async def screenshot(backend: Backend, caller: Caller, step: str, moment: str) -> Any:
    return image(await backend.history.screenshot(step, Moment(moment), caller.person.phones))


async def happenings(
    backend: Backend, caller: Caller, limit: int = 100, before: float = inf, device: str = ""
) -> Any:
    return await backend.history.happenings(
        limit, caller.person.phones, before, phone_id(backend, device)
    )


async def size(backend: Backend, caller: Caller) -> Any:
    size = await backend.history.size() | await backend.retention.describe()
    return {**size, "encrypted": backend.history.sealing.encrypted}


async def wipe(
    backend: Backend, caller: Caller, task: str | None = None, before: float = inf
) -> Any:
    if task and before < inf:
        raise PinkyError("Give either task or before, or neither to wipe everything.")
    what = repr(task) if task else f"what is from before {before}" if before < inf else "everything"
    _log.info("{by!r} asked to wipe {what} from the history.", by=caller.name, what=what)
    in_use = await backend.control.tasks_in_use()
    wiped = await backend.history.wiper.wipe(in_use, task, before, backend.control.tell_wiped)
    _log.info("{by!r} wiped {count} of the tasks.", by=caller.name, count=wiped.tasks)
    remains = [asdict(each) for each in wiped.remnants]
    return {"tasks": wiped.tasks, **({"remains": remains} if remains else {})}


def phone_id(backend: Backend, device: str) -> str:
    if device:
        with suppress(Refusal):  # Else it is the id of a phone that only the history remembers.
            (device,) = backend.control.phone_ids([device])
    return device
