import pytest

from pinky.model.errors import Refusal


async def refused(call, status):
    """Await a call that must be refused with `status`, and return the message."""
    with pytest.raises(Refusal) as refusal:
        await call
    assert refusal.value.status is status, refusal.value
    return str(refusal.value)
