"""The method that searches the history."""

from typing import Any

from pinky.history.search.queries import Query, phrases_of
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.methods.history import chosen_phones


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
    asked = Query(
        phrases=phrases_of(query),
        phones=chosen_phones(backend, caller, device),
        gateways=[gateway] if gateway else None,
        **filters,
    )
    return await backend.search.page(asked, int(limit), cursor)
