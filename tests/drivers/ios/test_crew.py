"""Which backend runs when. The real backends are under the driver contract."""

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.choice import Options
from pinky.drivers.ios.crew import Crew
from pinky.drivers.ios.kit import Pace
from pinky.gateway.signals import Chores
from pinky.model.errors import Refusal, Status
from pinky.model.media import Codec, Format, Packet
from pinky.video.feed import Feed
from tests.drivers.refusals import refused

BOTH = Options(release=(27, 2), forced=None, no_runner="")
PACE = Pace()


class Part:
    """A backend, or the runner."""

    def __init__(self, stage, name, on_lost=None):
        self.stage, self.name, self.on_lost = stage, name, on_lost
        self.feed, self.watched = Feed(), False

    async def start(self):
        self.stage.starts.append(self.name)
        self.stage.running[self.name] = self
        if self.name in self.stage.slow:
            await self.stage.slow[self.name]
        if self.name in self.stage.broken:
            raise Refusal(self.stage.broken[self.name], f"{self.name} is broken.")

    async def stop(self):
        self.stage.running.pop(self.name, None)

    def set_watched(self, watched):
        self.watched = watched

    def lift_fingers(self):
        self.stage.lifted.append(self.name)


class FakeRunner(Part):
    suspected = False

    def suspect(self):
        self.suspected = True


class Stage:
    def __init__(self):
        self.clock = Clock()
        self.starts, self.lifted, self.running, self.slow, self.broken = [], [], {}, {}, {}
        self.runner = FakeRunner(self, "runner")
        makers = (lambda lost: Part(self, "core", lost), lambda lost: Part(self, "agent", lost))
        chores = Chores(self.clock)
        self.crew = Crew(self.clock, chores, PACE, BOTH, self.runner, makers, lambda: None)
        self.crew.set_in_use(True)

    def call(self):
        async def name():
            async with self.crew.at_hand() as backend:
                return backend.name

        return Deferred.fromCoroutine(name())


class Viewer:
    ready = True

    def __init__(self):
        self.seen = []
        self.interrupted = self.ended = self.seen.append

    def show(self, item):
        self.seen.append(item.codec if isinstance(item, Format) else item.data)


@pytest.fixture
def stage():
    stage = Stage()
    yield stage
    stage.crew.close()
    assert (stage.running, stage.clock.getDelayedCalls()) == ({}, [])


async def test_backends_run_only_for_a_task_or_shortly_after_a_call(stage):
    assert stage.starts == []
    assert await stage.call() == "core"
    stage.clock.advance(PACE.linger - 1)
    assert set(stage.running) == {"core", "runner", "agent"}
    stage.clock.advance(1)
    assert stage.running == {}

    stage.crew.set_on_duty(True)
    await stage.call()
    stage.clock.advance(3600)
    assert len(stage.running) == 3
    stage.crew.set_on_duty(False)
    assert stage.running == {}


async def test_a_paused_phone_runs_nothing(stage):
    stage.crew.set_on_duty(True)
    stage.crew.set_in_use(False)
    await refused(stage.call(), Status.DEVICE_PAUSED)
    assert stage.running == {}


async def test_a_viewer_stays_through_a_fallback_and_the_way_back(stage):
    def film(name, codec):
        stage.running[name].feed.begin(Format(codec=codec))
        stage.running[name].feed.add(Packet(data=name.encode(), time_us=0, key=True))

    viewer = Viewer()
    seat = stage.crew.watch(viewer)
    film("core", Codec.HEVC)
    film("agent", Codec.MJPEG)
    assert (stage.running["core"].watched, stage.running["agent"].watched) == (True, False)

    stage.running["core"].on_lost("The stream ended.")
    assert await stage.call() == stage.crew.best.name == "agent"
    assert stage.running["agent"].watched
    assert stage.crew.choice.backend == "webdriveragent"
    assert "The stream ended." in stage.crew.choice.fallbacks[0]

    stage.clock.advance(1)
    film("core", Codec.HEVC)
    assert (stage.crew.choice.fallbacks, stage.lifted) == ((), ["agent"])
    assert [it for it in viewer.seen if isinstance(it, bytes)] == [b"core", b"agent", b"core"]
    seat.leave()
    stage.clock.advance(PACE.linger)
    assert stage.running == {}


async def test_a_call_waits_for_both_but_not_for_ever(stage):
    stage.slow["runner"] = Deferred()
    call = stage.call()
    stage.clock.advance(PACE.start - 1)
    assert not call.called
    stage.clock.advance(1)
    assert await call == "core"


async def test_a_failure_is_named_retried_ever_more_slowly_and_at_once_for_a_call(stage):
    stage.broken = {"core": Status.UNCERTAIN, "agent": Status.DEVICE_OFFLINE}
    stage.crew.set_on_duty(True)
    stage.clock.pump([0.25] * 40)
    assert stage.starts.count("core") == 6
    assert stage.runner.suspected
    assert await refused(stage.call(), Status.DEVICE_OFFLINE) == "core is broken."

    stage.broken = {}
    assert await stage.call() == "core"


async def test_a_runner_that_needs_a_person_does_not_interrupt_a_task_again(stage):
    stage.broken = {"runner": Status.DEVICE_NEEDS_SETUP}
    stage.crew.set_on_duty(True)
    stage.clock.pump([60] * 5)
    assert await stage.call() == "core"
    assert stage.starts == ["core", "runner"]
    assert stage.crew.choice.fallbacks == ("Elements come from OCR. runner is broken.",)


async def test_a_task_that_begins_while_the_last_start_is_cut_off_gets_a_backend(stage):
    stage.slow["core"] = Deferred()
    stage.crew.set_on_duty(True)
    stage.crew.set_on_duty(False)
    assert (stage.running, stage.crew.choice.fallbacks) == ({}, ())
    stage.slow.clear()
    stage.crew.set_on_duty(True)
    assert await stage.call() == "core"


@pytest.mark.parametrize(
    ("release", "forced", "no_runner", "expected", "fallbacks"),
    [
        (27, None, "", "coredevice+webdriveragent", 0),
        (27, None, advice.NO_RUNNER, "coredevice", 0),
        (27, None, advice.EXPIRED, "coredevice", 1),
        (27, "coredevice", "", "coredevice", 0),
        (27, "webdriveragent", "", "webdriveragent", 0),
        (27, "webdriveragent", advice.NO_RUNNER, advice.NO_RUNNER, 0),
        (26, None, "", "webdriveragent", 0),
        (26, None, advice.OFFLOADED, advice.OFFLOADED, 0),
        (26, "coredevice", "", advice.NO_COREDEVICE, 0),
    ],
)
def test_the_best_backend_is_chosen(release, forced, no_runner, expected, fallbacks):
    options = Options(release=(release, 0), forced=forced, no_runner=no_runner)
    choice = options.describe("", "")
    assert (options.obstacle or choice.backend, len(choice.fallbacks)) == (expected, fallbacks)
