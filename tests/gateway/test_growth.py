"""`python -m tests.benchmarks.soak` weighs the process. This counts what stays in it."""

import asyncio
import gc
from collections import Counter

import pytest

from pinky.gateway.looking.views import View
from pinky.gateway.recording.take import Take
from pinky.gateway.steps.step import Step
from pinky.gateway.tenure.leases import Lease
from pinky.history.reels import Reel
from pinky.model.geometry import Size
from pinky.rpc.connection import Connection
from pinky.rpc.streams import Stream
from pinky.video.feed import Seat
from tests.benchmarks import playback
from tests.benchmarks.errands import run_errand
from tests.benchmarks.market import market_phone
from tests.support.fast import start_fast
from tests.support.gateway import eventually

pytestmark = pytest.mark.aio

# A phone keeps the views on both sides of its last screenshot.
MAY_STAY = Counter({View: 2})
COUNTED = {View, Take, Step, Lease, Reel, Connection, Stream, Seat}


@pytest.fixture
def phones():
    with playback.playing_back():
        yield [playback.PlaybackPhone(1, playback.Reel.of(market_phone(Size(360, 800))))]


def census():
    gc.collect()
    return Counter(kind for kind in map(type, gc.get_objects()) if kind in COUNTED)


async def test_tasks_approvals_and_viewers_leave_nothing_behind(unstarted, phone):
    gateway = await start_fast(unstarted, [phone])
    token, before = await gateway.token(), census()

    async def all_gone():
        await asyncio.sleep(0.2)
        return not left()

    def left():
        return census() - before - MAY_STAY

    for _ in range(3):
        await run_errand(gateway, phone, token, steps=4)
    try:
        await eventually(all_gone)
    except TimeoutError:
        assert not left()
