"""How the streams of one connection share a link that is full."""

import socket

import pytest

from pinky.client.media.streams import stream_id
from pinky.model.media import Codec, Format, Packet
from pinky.rpc.outlet import Outlet
from pinky.rpc.streams import Streams
from pinky.video.feed import Feed


class Link:
    """A connection that one frame of video fills."""

    state = STATE_OPEN = "open"

    def __init__(self, handle):
        self.transport, self.getHandle = self, lambda: handle
        outlet = Outlet(self)
        outlet.attach()
        self.streams = Streams(outlet)
        self.sent = []  # The stream of each packet.

    def registerProducer(self, producer, streaming):
        self.producer = producer

    def sendMessage(self, message, isBinary):
        if message[4] == 0:
            self.sent.append(stream_id(message))
        if len(message) > 10_000:
            self.producer.pauseProducing()

    def feed(self, codec):
        feed = Feed()
        feed.begin(Format(codec=codec))
        self.streams.open(feed.watch).start()
        return feed


@pytest.fixture
def link():
    with socket.socket() as handle:
        yield Link(handle)


def packet(size, key=True):
    return Packet(data=bytes(size), time_us=0, key=key)


def test_videos_that_have_fallen_behind_take_turns(link):
    for feed in [link.feed(Codec.H264) for _ in range(3)]:
        for number in range(10):
            feed.add(packet(20_000, key=number == 0))

    for _ in range(6):
        link.producer.resumeProducing()

    assert link.sent == [1, 1, 2, 3, 1, 2, 3]


def test_sound_goes_on_behind_a_large_frame_but_not_for_ever(link):
    video, sound = link.feed(Codec.H264), link.feed(Codec.OPUS)
    sound.add(packet(320))
    video.add(packet(20_000))

    for _ in range(500):
        sound.add(packet(320))

    assert 20 < link.sent.count(2) < 30
