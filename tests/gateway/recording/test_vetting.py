"""Which frames get through, on a clock that the test owns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.gateway.recording import vetting
from pinky.gateway.recording.vetting import Cut, Footage, Vetting
from pinky.model.geometry import Size
from pinky.model.media import Codec, Format, Packet
from pinky.model.phones import Snapshot
from pinky.model.recordings import Reason
from pinky.model.sightings import Sighting

SIZE = Size(100, 200)
VIDEO, STILLS = (Format(codec=codec, size=SIZE) for codec in (Codec.H264, Codec.MJPEG))


class Rig:
    """It has been rolling since second 2, and it is second 5."""

    def __init__(self, *, watched, format=VIDEO):
        self.vetting, self.watched, self.format = Vetting(0), watched, format
        self.now, self.out = 0, []
        self.look(0)
        self.frame(2, "first", key=True)
        self.look(3)
        self.until(5)
        assert self.kept == ["first"]

    def until(self, now):
        self.now = now
        self.out += self.vetting.advance(now)

    def frame(self, at, name, *, key=False, made_after=None):
        self.until(at)
        key = key or self.format is STILLS
        packet = Packet(data=name.ljust(50).encode(), time_us=0, key=key)
        self.vetting.frame(self.format, packet, at, at if made_after is None else made_after)

    def look(self, at, *, page=False, whole=True, began=None, ambiguous=False):
        self.until(at)
        snapshot = Snapshot(size=SIZE, app=None, tree=None)
        began = at if began is None else began
        kind = {"watched": self.watched, "whole": whole, "ambiguous": ambiguous}
        self.vetting.saw(Sighting(began=began, ended=at, snapshot=snapshot, **kind), page=page)

    @property
    def kept(self):
        frames = (it for each in self.out if isinstance(each, Footage) for it in each.frames)
        return [frame.packet.data.decode().strip() for frame in frames]

    @property
    def cuts(self):
        return [each for each in self.out if isinstance(each, Cut)]


def test_a_still_screen_is_recorded_without_frames_or_looks():
    rig = Rig(watched=False)
    rig.until(60)
    assert rig.out[-1] == Footage((), 59.5)


def test_an_ambiguous_look_waits_for_the_frame_that_shows_a_visit_ending():
    rig = Rig(watched=True)
    rig.frame(5, "recent apps")
    rig.look(6, ambiguous=True)
    rig.frame(6.3, "back again")
    rig.until(8)
    assert rig.kept == ["first"] and rig.cuts


def test_a_change_waits_for_a_whole_look_and_then_for_an_opening_app_to_be_announced():
    rig = Rig(watched=True)
    rig.frame(5, "change")
    rig.look(7, whole=False)
    rig.until(8)
    assert rig.kept == ["first"]

    rig.frame(8, "splash")
    rig.look(8.2)
    rig.until(8.4)
    rig.vetting.doubt(Reason.BLOCKED_APP, 8.4)
    rig.until(20)
    assert rig.kept == ["first", "change"]
    assert rig.cuts == [Cut(pytest.approx(7.9), Reason.BLOCKED_APP)]


def test_it_resumes_only_at_a_key_frame_made_after_the_closing_animation():
    rig = Rig(watched=True)
    rig.vetting.doubt(Reason.BLOCKED_APP, 5)
    rig.look(5.1, began=4.9)
    rig.frame(7, "no look has begun since", key=True)
    rig.look(8)
    rig.frame(8.5, "closing", key=True)
    rig.frame(9.1, "carries earlier pictures")
    rig.frame(9.2, "was long on its way", key=True, made_after=8.9)
    rig.frame(9.3, "clean", key=True)
    rig.frame(9.4, "next")
    rig.look(10)
    rig.until(11)
    assert rig.kept == ["first", "clean", "next"]
    assert len(rig.cuts) == 1


@pytest.mark.parametrize("moves", [False, True])
def test_with_nothing_against_it_a_still_screen_is_recorded_at_once(moves):
    rig = Rig(watched=True)
    rig.vetting.doubt(Reason.UNKNOWN, 5)
    rig.look(6)
    if moves:
        rig.frame(6.05, "closing")
    rig.frame(6.1, "early", key=True)
    rig.look(7)
    rig.until(8)
    assert ("early" in rig.kept) is not moves


@pytest.mark.parametrize(
    ("watched", "page", "seconds", "kept"),
    [
        (False, False, 0.3, True),
        (False, False, 0.5, False),
        (True, False, 0.5, True),
        (True, True, 0.5, False),
        (True, False, 6, False),
    ],
)
def test_two_changes_between_looks_may_be_a_visit(watched, page, seconds, kept):
    rig = Rig(watched=watched)
    rig.vetting.after_input = True
    rig.frame(5, "in")
    rig.look(5.1, page=page, whole=False)
    rig.frame(5 + seconds, "out")
    rig.look(12)
    rig.until(20)
    assert rig.kept == (["first", "in", "out"] if kept else ["first"])


@pytest.mark.parametrize("format", [VIDEO, STILLS])
@pytest.mark.parametrize("sweeping", [False, True])
def test_with_no_input_two_sweeping_changes_are_a_visit_however_brief(format, sweeping):
    rig = Rig(watched=False, format=format)
    rig.frame(5, "whole".ljust(1000), key=True)
    rig.look(6)
    small = 1000 if format is STILLS else 50
    rig.frame(8, "in".ljust(600 if sweeping else small))
    rig.frame(8.05, "out".ljust(1000 if sweeping else small))
    rig.look(9)
    rig.until(20)
    assert rig.kept == ["first", "whole", *["in", "out"] * (not sweeping)]


@given(
    format=st.sampled_from([VIDEO, STILLS]),
    stay=st.floats(0.41, 5),
    lag=st.floats(0, 0.49),
    look_after=st.floats(0.001, 2),
    keys=st.tuples(st.booleans(), st.booleans()),
)
def test_a_visit_that_no_look_saw_is_left_out(format, stay, lag, look_after, keys):
    rig, left = Rig(watched=False, format=format), 6 + stay + lag
    events = [
        (6 + lag, lambda at: rig.frame(at, "bank", key=keys[0])),
        (left + lag, lambda at: rig.frame(at, "back", key=keys[1])),
        (left + look_after, rig.look),
    ]
    for at, happen in sorted(events, key=lambda event: event[0]):
        happen(at)
    rig.look(20)
    rig.until(30)
    assert "bank" not in rig.kept


def test_what_nothing_vouches_for_takes_bounded_memory(monkeypatch):
    monkeypatch.setattr(vetting, "MOST_BYTES", 120)
    rig = Rig(watched=True)
    for name in "abc":
        rig.frame(5, name)
    rig.look(6)
    rig.until(9)
    assert (rig.kept, rig.cuts) == (["first"], [Cut(4.5, Reason.UNKNOWN)])


def test_a_clock_that_is_set_back_lets_nothing_through():
    rig = Rig(watched=True)
    rig.frame(1, "unseen")
    rig.until(9)
    assert rig.kept == ["first"]
