"""Methods that make, read and keep flows."""

from typing import Any

from pinky.flows.making import make_flow
from pinky.flows.parsing import parse_flow
from pinky.flows.saved import NameTaken, SavedFlow
from pinky.flows.summary import listed_steps, summary
from pinky.history.past import past_task
from pinky.model.rpc import Code, RpcError
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.params import Schema
from pinky.yamlfile import MAX_BYTES

TEXT: Schema = {"type": "string", "maxLength": MAX_BYTES}

_MAKING_SECONDS = 20.0


async def every(backend: Backend, caller: Caller) -> Any:
    return [_brief(each) for each in await backend.flows.all()]


async def get(backend: Backend, caller: Caller, name: str) -> Any:
    return _whole(await backend.flows.get(name))


async def draft(
    backend: Backend, caller: Caller, task: str, parameters: dict[str, Any] | None = None
) -> Any:
    named = parameters or {}
    if not all(isinstance(value, str) for value in named.values()):
        raise RpcError(Code.INVALID_PARAMS, "Each value in parameters must be text.")
    past = await past_task(backend.history, task, caller.person.phones)

    def make() -> Any:
        made = make_flow(past, named)
        flow = parse_flow("The draft", made.text.encode())
        return {
            **summary(flow),
            "steps": listed_steps(flow),
            "text": made.text,
            "notes": made.notes,
        }

    return await backend.threads.run(make, _MAKING_SECONDS)


async def save(
    backend: Backend,
    caller: Caller,
    name: str,
    text: str,
    revision: str | None = None,
    replace: bool = False,
) -> Any:
    try:
        return _whole(await backend.flows.save(name, text, revision, replace=replace))
    except NameTaken as error:
        raise RpcError(Code.CONFIRM, str(error)) from None


async def remove(backend: Backend, caller: Caller, name: str, revision: str | None = None) -> Any:
    await backend.flows.remove(name, revision)
    return {}


def _brief(saved: SavedFlow) -> dict[str, Any]:
    facts = {"name": saved.name, "revision": saved.revision, "problem": saved.problem or None}
    return {**facts, **summary(saved.flow)}


def _whole(saved: SavedFlow) -> dict[str, Any]:
    return {**_brief(saved), "steps": listed_steps(saved.flow), "text": saved.text}
