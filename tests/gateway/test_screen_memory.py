"""The screen memory over the drivers' own settling, on a clock that the test owns."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate
from random import Random

import pytest
from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock, deferLater

from pinky.drivers import settling
from pinky.drivers.android.activity import STILL_WITHOUT_FRAMES_SECONDS, Activity
from pinky.drivers.android.pacing import Pacer
from pinky.gateway.looking.habits import Lull, Timing
from pinky.gateway.looking.screen_memory import MOST_MOVES, ScreenMemory
from pinky.model.geometry import Point
from pinky.model.inputs import Key, Press, Swipe, Tap
from pinky.screen.shapes import move_of, shape_of
from tests.support.trees import button, snapshot, status_bar, text

TAP = Tap(Point(500, 350))
READ_SECONDS = 0.04
POLL = 0.15 + READ_SECONDS


@cache
def screen(kind, words="Words", rows=1):
    lines = (text(words, (0, 500 + 90 * n, 1080, 580 + 90 * n), id=kind) for n in range(rows))
    return snapshot(button("Open", (0, 300, 1080, 450)), *lines)


START, SPINNER, LIST = screen("start"), screen("spinner"), screen("row", rows=3)


class Polled:
    """A phone that shows each screen of a timeline from its time on."""

    def __init__(self, clock, timeline):
        self.clock, self.began = clock, clock.seconds()
        self.times, self.screens = zip((-1, START), *timeline, strict=True)
        self.reads = []  # When each began, and which screen it found.

    async def read(self):
        now = self.clock.seconds() - self.began
        self.reads.append((now, bisect_right(self.times, now) - 1))
        found = evolve(self.screens[self.reads[-1][1]], stamp=self.stamp())
        await deferLater(self.clock, READ_SECONDS)
        self.last_read = found
        return found

    def stamp(self):
        return 0

    def changed_since(self, snapshot):
        return None

    async def settle(self, limit):
        async def reading():
            return settling.Reading(await self.read())

        return await settling.settle(self.clock, reading, limit, START)


class Announcing(Polled):
    def __init__(self, clock, timeline):
        super().__init__(clock, timeline)
        self.activity = Activity(clock)
        self.pacer = Pacer(clock, self.activity)
        self.pacer.sending(START)
        self.pacer.sent()
        for at, _ in timeline:
            clock.callLater(at, self.activity.event)

    def stamp(self):
        return self.activity.stamp

    def changed_since(self, snapshot):
        return snapshot.stamp != self.stamp()

    async def settle(self, limit):
        return await self.pacer.settle(self.read, limit)


class Rig:
    def __init__(self, kind=Polled):
        self.kind, self.clock = kind, Clock()
        self.clock.advance(1000)
        self.memory = ScreenMemory(self.clock)

    def step(self, timeline, limit=3, *, careful=False, think=5):
        """Tap, settle, and see the screen again after `think` seconds."""
        phone = self.phone = self.kind(self.clock, timeline)
        self.memory.sent(TAP, START, careful=careful)
        settled = self.run(self.memory.settle(phone, limit))
        self.took, self.reads = self.clock.seconds() - phone.began, len(phone.reads)
        self.clock.advance(think)
        self.memory.saw(phone.screens[-1])
        self.clock.advance(100)
        return settled

    def run(self, work):
        results = []
        Deferred.fromCoroutine(work).addBoth(results.append)
        while not results:
            self.clock.advance(self.clock.getDelayedCalls()[0].getTime() - self.clock.seconds())
        return results[0]


def moving(seconds):
    frames = [(n / 50, screen("row", str(n))) for n in range(round(seconds * 50))]
    return [*frames, (seconds, LIST)]


def late(seconds):
    return [(0, SPINNER), (seconds, LIST)]


def without_memory(kind, timeline, limit, phase=0.0):
    """Which screen of the timeline the driver returns by itself."""
    rig = Rig()
    phone = kind(rig.clock, timeline)
    rig.clock.advance(phase)
    rig.run(phone.settle(limit - phase))
    return phone.reads[-1][1]


@pytest.mark.parametrize("kind", [Polled, Announcing])
def test_no_memory_however_wrong_gives_a_staler_screen_than_none(kind):
    random = Random(1)
    for _ in range(400):
        count, longest = random.choice(((random.randint(0, 6), (0.1, 0.6, 1.5)), (30, (0.25,))))
        gaps = [random.uniform(0, random.choice(longest)) for _ in range(count)]
        shapes = random.choices(("spinner", "row", "start"), k=count)
        timeline = [
            (at, screen(shape, f"Version {n}"))
            for n, (at, shape) in enumerate(zip(accumulate(gaps), shapes, strict=True))
        ]
        limit, careful = random.choice((0, 0.2, 1, 2, 3, 3)), random.random() < 0.2
        rig = Rig(kind)
        rig.memory.sent(TAP, START, careful=False)
        (habit,) = rig.memory._habits.values()
        habit.timing = Timing(*sorted(random.uniform(0, 4) for _ in "ab"), random.randint(0, 4))
        habit.lull = Lull(shape_of(random.choice((START, SPINNER, LIST))), random.randint(0, 4))

        settled = rig.step(timeline, limit, careful=careful)

        reads = rig.phone.reads
        read_at, version = reads[-1]
        assert settled.snapshot is rig.phone.last_read
        assert rig.took == pytest.approx(read_at + READ_SECONDS)
        assert rig.took <= limit + 2 * READ_SECONDS
        # A poll may catch a change by the luck of its beat, so compare polls on the same beat.
        phase = reads[0][0] % POLL if kind is Polled else 0
        assert not (careful and phase)
        assert version >= without_memory(kind, timeline, limit, phase)
        if settled.quiet and version:
            needed = settling.STILL_SECONDS if kind is Polled else STILL_WITHOUT_FRAMES_SECONDS
            assert read_at - rig.phone.times[version] >= needed - 1e-6


def test_a_screen_that_is_known_to_move_is_not_read_meanwhile():
    rig, costs = Rig(), []
    for _ in range(10):
        assert rig.step(moving(1)).snapshot == LIST
        costs.append((rig.reads, rig.took))
    assert [reads for reads, _ in costs[:2] + costs[-2:]] == [9, 9, 3, 3]
    assert costs[-1][1] < costs[0][1] - 0.08

    rig.step(moving(1), careful=True)
    assert rig.reads == 9


@pytest.mark.parametrize("seconds", [0, 1.4])
def test_a_screen_that_suddenly_takes_another_time_is_right_and_learnt_again(seconds):
    rig, costs = Rig(), []
    for _ in range(7):
        rig.step(moving(0.8))
    for _ in range(10):
        settled = rig.step(moving(seconds))
        assert (settled.snapshot, settled.quiet) == (LIST, True)
        costs.append((rig.reads, rig.took))
    assert min(costs[5:])[0] == 3
    assert max(took for _, took in costs[5:]) < seconds + 3 * POLL + READ_SECONDS


@pytest.mark.parametrize("kind", [Polled, Announcing])
def test_a_screen_that_fills_in_late_is_waited_for_however_long_it_takes_this_time(kind):
    rig = Rig(kind)
    assert rig.step(late(1), think=1).snapshot == SPINNER
    for seconds in (1, 2.2, 0.6, 0):
        settled = rig.step(late(seconds))
        assert (settled.snapshot, settled.quiet) == (LIST, True)
        assert rig.took < seconds + 0.9
    if kind is Announcing:
        assert rig.reads == 1

    assert rig.step(late(2), limit=1).snapshot == SPINNER
    assert rig.took <= 1 + READ_SECONDS + 1e-6
    assert rig.step(late(2)).snapshot == LIST


def test_an_effect_that_is_known_to_come_late_is_waited_for():
    rig = Rig(Announcing)
    assert rig.step([(1.6, LIST)], think=1).effect_due
    settled = rig.step([(1.6, LIST)])
    assert (settled.snapshot, settled.effect_due) == (LIST, False)
    assert rig.step([]).effect_due


def test_a_change_that_comes_too_late_to_wait_for_is_waited_for_ever_more_rarely():
    rig, waited = Rig(Announcing), []
    for visit in range(20):
        assert rig.step(late(4)).quiet
        waited += [visit] * (rig.took > 1)
    assert waited == [2, 6, 14]


def test_a_person_who_cuts_in_ends_the_wait_and_teaches_nothing():
    rig = Rig(Announcing)
    rig.clock.callLater(0.9, rig.memory.disturbed)
    rig.step(late(1), think=1)
    assert rig.step(late(1), think=1).snapshot == SPINNER

    rig.clock.callLater(0.5, rig.memory.disturbed)
    assert rig.step(late(9), limit=10).snapshot == SPINNER
    assert rig.took < 0.6
    assert rig.step(late(1)).snapshot == LIST


def test_a_message_that_goes_away_is_not_waited_out():
    rig = Rig(Announcing)
    for _ in range(4):
        assert rig.step([(0, LIST), (2, START)], think=2).snapshot == LIST


def test_the_moves_least_lately_made_are_forgotten():
    rig = Rig()
    rig.step(late(1), think=1)
    for others, expected in ((MOST_MOVES - 1, LIST), (MOST_MOVES, SPINNER)):
        for x in range(others):
            rig.memory.sent(Tap(Point(x, 2000)), START, careful=False)
        assert rig.step(late(1)).snapshot == expected


def test_a_fingerprint_goes_by_structure_and_target_and_not_by_text():
    with_clock = snapshot(
        button("Öffnen", (0, 300, 1080, 450)),
        text("Other words", (0, 500, 900, 580), id="row"),
        over=[status_bar()],
    )
    assert shape_of(with_clock) == shape_of(LIST) != shape_of(SPINNER)
    assert move_of(TAP, LIST) == move_of(Tap(Point(20, 310)), with_clock)
    up = Swipe(Point(500, 900), Point(500, 300), 300)
    others = Tap(TAP.at, long=True), Tap(Point(5, 900)), up, Swipe(up.end, up.start, 300)
    moves = [move_of(it, LIST) for it in (TAP, *others, Press(Key.BACK), Press(Key.HOME))]
    assert len({*moves, move_of(TAP, SPINNER)}) == 8
