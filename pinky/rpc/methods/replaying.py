"""Methods that replay a flow on a person's phones."""

from typing import Any

from attrs import asdict

from pinky.model.clients import Right
from pinky.rpc.access import refuse_if_closed
from pinky.rpc.backend import Backend, Caller


async def run(
    backend: Backend,
    caller: Caller,
    name: str,
    devices: list[str],
    parameters: dict[str, Any] | None = None,
) -> Any:
    runs = backend.control.flow_runs
    flow = await runs.prepare(name, parameters or {})
    refuse_if_closed(caller)  # From here on nothing is awaited until the run is tied.
    begun = runs.start(flow, caller.person, devices)
    # It outlasts the connection, but not the rights by which it was started.
    tethers = backend.identities.registry.tethers
    begun.when_over(tethers.tie(caller.client, lambda _: begun.disown()))
    await begun.under_way()
    return {"run": begun.id, "phones": [asdict(each) for each in begun.progress]}


async def runs(backend: Backend, caller: Caller, run: str | None = None) -> Any:
    return [
        asdict(each)
        for each in backend.control.flow_runs.progress
        if run in (None, each.run) and caller.person.may(Right.WATCH, each.device)
    ]


async def stop(backend: Backend, caller: Caller, run: str) -> Any:
    return {"stopped": backend.control.flow_runs.stop(run, caller.person)}
