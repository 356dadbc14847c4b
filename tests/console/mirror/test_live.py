"""The picture, the hand and the sound against a gateway, with no window."""

from contextlib import contextmanager

import miniaudio
import pytest
from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.client.media import live
from pinky.client.media.live import LiveScreen, Reception
from pinky.client.media.sound import CUSHION_BYTES, MOST_BYTES, JitterBuffer, Sound
from pinky.client.media.streams import Stream
from pinky.client.person.hand import MOST_NOTCHES, MOST_PASTED, Hand, Place
from pinky.model.errors import PinkyError
from pinky.model.media import Packet
from tests.support.loop import reactor, until

PLACE = Place(1, 2, 90, 200)


@contextmanager
def watching(connection):
    frames, reports = [], [Reception()]
    screen = LiveScreen(reactor, connection, "SIM1", frames.append, reports.append)
    screen.start()
    try:
        yield frames, reports
    finally:
        screen.stop()


class Silent:
    """A connection that answers only when the test does."""

    def __init__(self):
        self.calls = []

    async def call(self, method, /, **params):
        self.calls.append((method, params, Deferred()))
        return await self.calls[-1][2]

    async def stream(self, method, device, show):
        raise PinkyError("No video.")


class Garbling:
    """Once told to, it damages every packet of the first stream, which so can never heal."""

    def __init__(self, client):
        self.client, self.call = client, client.call
        self.joins, self.garbles = 0, False

    async def stream(self, method, device, show):
        def garbled(item):
            damage = self.garbles and isinstance(item, Packet)
            show(evolve(item, data=b"\xff" * 99, key=False) if damage else item)

        self.joins += 1
        return await self.client.stream(method, device, garbled if self.joins == 1 else show)


async def test_a_corrupt_packet_is_told_and_healed_by_joining_again(fast_gateway, phone):
    connection = Garbling(fast_gateway.owner.client)
    with watching(connection) as (_, reports):
        await until(lambda: reports[-1].showing == "video")

        connection.garbles = True
        phone.open("com.dinely.app")

        damaged = Reception(no_video="The phone's video is damaged.")
        await until(lambda: damaged in reports and reports[-1] == Reception(showing="video"))
        assert connection.joins == 2


async def test_a_phone_without_video_comes_as_images_until_it_goes(gateway, phone):
    with watching(gateway.owner.client) as (frames, reports):
        await until(lambda: reports[-1].showing == "images")
        assert "scrcpy" in reports[-1].no_video
        assert frames[-1].size.width == live.FULL.image_width

        phone.unplug()

        await until(lambda: reports[-1].showing is None and reports[-1].problem)


def test_a_message_that_cannot_be_read_is_told():
    class Unreadable(Silent):
        async def stream(self, method, device, show):
            stream = Stream(show, lambda: None)
            stream.receive(b"short")
            return stream

    reports = []
    screen = LiveScreen(Clock(), Unreadable(), "SIM1", print, reports.append)
    screen.start()
    screen.stop()

    assert reports == [Reception(no_video=live.UNREADABLE)]


def test_an_image_that_is_late_is_not_live():
    clock, reports = Clock(), []
    screen = LiveScreen(clock, Silent(), "SIM1", print, reports.append)
    screen.start()

    clock.advance(live.PATIENCE_SECONDS)
    screen.stop()

    assert reports[-1] == Reception(no_video="No video.", problem=live.STALLED)
    assert clock.getDelayedCalls() == []


async def test_an_image_that_cannot_be_read_is_told_and_the_next_is_asked_for(monkeypatch):
    monkeypatch.setattr(live, "RETRY_SECONDS", 0.01)
    connection = Silent()
    with watching(connection) as (_, reports):
        connection.calls[0][2].callback({"type": "image/webp", "data": "cut"})

        await until(lambda: len(connection.calls) == 2)

    assert Reception(no_video="No video.", problem=live.UNREADABLE_IMAGE) in reports


def test_a_huge_paste_is_refused_before_it_can_end_the_connection():
    connection, complaints = Silent(), []

    Deferred.fromCoroutine(Hand(connection, "SIM1", complaints.append).paste("a" * 5_000_000))

    assert (connection.calls, f"{MOST_PASTED:,}" in complaints[0]) == ([], True)


def test_a_wheel_that_outruns_the_phone_is_summed_up():
    connection = Silent()
    hand = Hand(connection, "SIM1", print)

    for _ in range(50):
        hand.turn(PLACE, up=-1)
    connection.calls[0][2].callback({})

    assert [params["up"] for _, params, _ in connection.calls] == [-1, -MOST_NOTCHES]


def test_a_long_paste_whose_clipboard_is_refused_does_not_paste_the_old_one():
    connection, complaints = Silent(), []
    Deferred.fromCoroutine(Hand(connection, "SIM1", complaints.append).paste("a" * 5000))

    connection.calls[0][2].errback(PinkyError("Too long."))

    assert ([call[0] for call in connection.calls], complaints) == (
        ["clipboard.set"],
        ["Too long."],
    )


def test_sound_waits_for_a_cushion_and_never_falls_behind():
    buffer = JitterBuffer()
    buffer.add(b"a" * (CUSHION_BYTES - 4))
    assert buffer.take(4) == bytes(4)
    buffer.add(b"a" * 4)
    assert buffer.take(4) == b"aaaa"

    buffer.add(b"b" * MOST_BYTES)
    assert buffer.take(CUSHION_BYTES + 4) == b"b" * CUSHION_BYTES + bytes(4)

    buffer.add(b"cccc")
    assert buffer.take(4) == bytes(4)


async def test_the_phones_sound_reaches_the_output(fast_gateway):
    sound = Sound(reactor, fast_gateway.owner.client, "SIM1", print, [miniaudio.Backend.NULL])
    played, take = [], sound.buffer.take
    sound.buffer.take = lambda size: played.append(take(size)) or played[-1]
    playing = Deferred.fromCoroutine(sound.play())
    try:
        await until(lambda: any(map(any, played)))
    finally:
        sound.stop()
        await playing


async def test_a_computer_without_an_output_says_so():
    sound = Sound(reactor, Silent(), "SIM1", print, [miniaudio.Backend.WEBAUDIO])

    with pytest.raises(PinkyError, match="no sound output"):
        await sound.play()
