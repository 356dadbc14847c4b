"""Ctrl+C at each moment at which a script touches the network, one moment a run."""

import asyncio
import socket
import sys
from itertools import product

import pytest

from pinky.client import sdk
from tests.client.agent.scripting import be_an_agent
from tests.support.gateway import gateway, phone, phones, unstarted

__all__ = ["gateway", "phone", "phones", "unstarted"]

pytestmark = pytest.mark.aio

REQUESTS = ("opening", "connect", "apps", "release")
MOMENTS = list(product(("connect", "send", "recv", "close"), ("c_call", "c_return")))


def interrupt(request, moment):
    requests, current = iter(REQUESTS), None

    def watch(frame, event, function):
        nonlocal current
        owner, name = getattr(function, "__self__", None), getattr(function, "__name__", "")
        if isinstance(owner, socket.socket):
            if (name, event) == MOMENTS[0]:
                current = next(requests)
            if (current, (name, event)) == (request, moment):
                raise KeyboardInterrupt  # Which also ends the watching.

    sys.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt), sdk.connect("A script") as phone:
            phone.apps()
    finally:
        sys.setprofile(None)


async def test_only_the_interrupt_comes_out_and_the_phone_is_released(gateway, monkeypatch, caplog):
    await be_an_agent(gateway, monkeypatch)

    for case in product(("opening", "apps", "release"), MOMENTS):
        await asyncio.to_thread(interrupt, *case)
        assert (await gateway.owner.call("status.get"))["devices"][0]["task"] is None, case
    for moment in MOMENTS:  # Last, since the handle is lost with an answer that was on its way.
        await asyncio.to_thread(interrupt, "connect", moment)

    assert [each for each in caplog.records if each.name.startswith("pinky")] == []
