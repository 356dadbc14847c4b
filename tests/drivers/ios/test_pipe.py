import sys
from io import BytesIO

import pytest
from twisted.internet.defer import CancelledError, DeferredQueue
from twisted.internet.task import Clock

from pinky.drivers.ios.pipe import frames, supervisor
from pinky.drivers.ios.pipe.supervisor import Worker, environment_for
from pinky.model.errors import Status
from tests.drivers.refusals import refused
from tests.support.loop import reactor, until, wait

TOY = [sys.executable, "-m", "tests.drivers.ios.toy_worker"]


class Time(Clock):
    callFromThread = reactor.callFromThread


@pytest.fixture
def clock():
    return Time()


@pytest.fixture
def worker(clock, tmp_path, monkeypatch):
    monkeypatch.setenv("PINKY_PASSPHRASE", "open sesame")
    worker = Worker(clock, TOY, environment_for("127.0.0.1:1", tmp_path))
    yield worker
    wait(worker.stop())
    assert clock.getDelayedCalls() == []


@pytest.mark.parametrize(
    "data",
    [b"\xff" * 8, b"\0\0\0\2\0\0\0\0[]", b"\0\0\0\1\0\0\0\0{"],
    ids=["too large", "no object", "no JSON"],
)
def test_what_is_no_frame_is_refused(data):
    with pytest.raises(ValueError):
        frames.read(BytesIO(data))


async def test_values_and_streams_arrive_whole_and_in_order(worker):
    value = {"text": "午餐\n", "none": None, "parts": [b"\0\xff", b"", b"x" * 300_000]}
    assert await worker.call("toy.echo", value=value) == value

    items = []
    await worker.stream("toy.count", items.append, to=200)
    assert items == [{"number": n, "data": bytes([n]) * 10_000} for n in range(200)]


async def test_it_gets_no_secret_and_a_home_of_its_own(worker, tmp_path):
    environment = await worker.call("toy.environment")
    assert "open sesame" not in str(environment)
    assert environment["HOME"] == environment["XDG_DATA_HOME"] == str(tmp_path)


async def test_only_an_unforeseen_failure_makes_a_change_uncertain(worker):
    await refused(worker.call("toy.fail", foreseen=True, changes=True), Status.NOT_FOUND)
    await refused(worker.call("toy.fail", foreseen=False), Status.DEVICE_OFFLINE)
    await refused(worker.call("toy.fail", foreseen=False, changes=True), Status.UNCERTAIN)


async def test_a_late_or_cancelled_call_ends_its_op(worker, clock):
    late, unwanted = worker.call("toy.hang", changes=True, deadline=5), worker.call("toy.hang")
    assert await worker.call("toy.noted") == ["began", "began"]
    clock.advance(5)
    unwanted.cancel()

    assert "within 5 s" in await refused(late, Status.UNCERTAIN)
    with pytest.raises(CancelledError):
        await unwanted
    assert await worker.call("toy.noted") == ["began", "began", "ended", "ended"]
    clock.advance(supervisor.PULSE_SECONDS)
    assert await worker.call("toy.echo", value="alive") == "alive"


async def test_a_death_ends_each_call_and_nothing_is_sent_to_the_next_worker(worker, clock):
    read, change = worker.call("toy.hang"), worker.call("toy.hang", changes=True)
    await refused(worker.call("toy.die"), Status.DEVICE_OFFLINE)
    await refused(read, Status.DEVICE_OFFLINE)
    await refused(change, Status.UNCERTAIN)

    never_sent = worker.call("toy.hang", changes=True, deadline=0.1)
    clock.advance(0.1)
    await refused(never_sent, Status.DEVICE_OFFLINE)
    clock.advance(supervisor.FIRST_PAUSE)
    assert await worker.call("toy.noted") == []


async def test_one_that_cannot_start_is_tried_less_and_less_often(clock, tmp_path):
    worker = Worker(clock, [str(tmp_path / "missing")], {})
    assert "cannot start" in await refused(worker.call("toy.echo"), Status.DEVICE_OFFLINE)
    pauses = []
    for _ in range(9):
        [restart] = clock.getDelayedCalls()
        pauses.append(restart.getTime() - clock.seconds())
        clock.advance(pauses[-1])
    await worker.stop()

    assert pauses == [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30]
    assert clock.getDelayedCalls() == []


async def test_a_frozen_one_is_killed(worker, clock):
    items = DeferredQueue()
    frozen = worker.stream("toy.freeze", items.put)
    await items.get()
    late = worker.call("toy.hang")
    clock.advance(supervisor.CALL_SECONDS)
    await refused(late, Status.DEVICE_OFFLINE)

    clock.advance(supervisor.PULSE_SECONDS)
    await refused(frozen, Status.DEVICE_OFFLINE)


async def test_it_tidies_up_and_exits_when_the_gateway_is_gone(worker, tmp_path):
    items = DeferredQueue()
    held = worker.stream("toy.hold", items.put, farewell=str(tmp_path / "farewell"))
    await items.get()
    worker._process.hang_up()  # All that it sees of a gateway's death.

    await refused(held, Status.DEVICE_OFFLINE)
    await until(lambda: worker.pid is None)
    assert (tmp_path / "farewell").exists()
