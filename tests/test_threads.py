import os
import threading
from functools import partial

import pytest

from pinky.threads import Overdue, Threads
from tests.support.loop import until


async def test_work_runs_off_the_reactor_thread(reactor):
    thread = await Threads(reactor, "work", 1).run(threading.current_thread, 5)

    assert thread is not threading.current_thread()


async def test_work_that_is_overdue_in_the_queue_never_starts(reactor):
    threads, release, ran = Threads(reactor, "work", 1), threading.Event(), []
    with pytest.raises(Overdue):
        await threads.run(release.wait, 0.05)

    with pytest.raises(Overdue, match=r"work did not answer within 0\.05 s"):
        await threads.run(lambda: ran.append("late"), 0.05)
    release.set()
    await threads.run(lambda: ran.append("next"), 5)

    assert ran == ["next"]


async def test_a_pool_that_is_dropped_leaves_no_thread(reactor):
    thread = await Threads(reactor, "work", 1).run(threading.current_thread, 5)

    await until(lambda: not thread.is_alive())


async def test_only_a_pool_that_gives_way_runs_at_a_lower_priority(reactor):
    niceness = partial(os.nice, 0)
    usual = niceness()

    assert await Threads(reactor, "work", 1, gives_way=True).run(niceness, 5) > usual
    assert await Threads(reactor, "work", 1).run(niceness, 5) == usual == niceness()
