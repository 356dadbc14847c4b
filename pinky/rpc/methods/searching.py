"""Methods that search the history."""

from typing import Any

from pinky.history.outline import outline
from pinky.history.search.queries import Query, phrases_of
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.methods.history import phone_id


async def search(
    backend: Backend,
    caller: Caller,
    query: str = "",
    limit: int = 20,
    cursor: str = "",
    device: str = "",
    gateway: str = "",
    **filters: Any,
) -> Any:
    gateways = await backend.search.gateways_called(gateway) if gateway else None
    if caller.person.phones is not None:  # A phone elsewhere can have the id of one of theirs.
        own = backend.identities.gateway_id
        gateways = [own] if gateways is None or own in gateways else []
    asked = Query(
        phrases=phrases_of(query),
        phones=[phone_id(backend, device)] if device else caller.person.phones,
        gateways=gateways,
        **filters,
    )
    return await backend.search.page(asked, int(limit), cursor)


async def describe(backend: Backend, caller: Caller) -> Any:
    return await outline(backend.history, backend.identities.gateway_id, caller.person.phones)
