"""The raw clients here know only what docs/clients/protocol-mirror.md says."""

import asyncio
import base64
import json
import random
import socket as sockets
import struct
from collections import namedtuple
from itertools import groupby

import av
import pytest
from PIL import Image

from pinky.client.media.streams import Interrupted, Live, StreamEnded
from pinky.client.person.rpc import Unreachable
from pinky.model.geometry import Rect, Size
from pinky.model.media import Format, Packet
from pinky.model.rpc import RpcError
from pinky.rpc.streams import MOST_STREAMS
from tests.support.gateway import PASSPHRASE
from tests.support.loop import as_future, until
from tests.support.wire import browser_socket, key_socket, pair

pytestmark = pytest.mark.aio

PACKET, FORMAT, LIVE, INTERRUPTED, ENDED = range(5)
Message = namedtuple("Message", "stream kind key time body")


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


async def receive(socket):
    """The next reply or message of a stream."""
    while isinstance(data := await socket.recv(), str):
        if "method" not in (reply := json.loads(data)):
            return reply
    stream, kind, flags, time = struct.unpack_from(">IBBxxQ", data)
    body = data[16:] if kind == PACKET else json.loads(data[16:])
    return Message(stream, kind, flags & 1, time, body)


async def join(socket, method="streams.watch"):
    await socket.send(json.dumps(request(method, device="SIM1", passphrase=PASSPHRASE)))
    return (await receive(socket))["result"]["stream"]


async def opened(person, method="streams.watch"):
    items = []
    return await as_future(person.client.stream(method, "SIM1", items.append)), items


def packets(items):
    return [item for item in items if isinstance(item, Packet)]


def listening(phone):
    return [each for each in phone.scrcpy.servers if not each.options.video]


async def test_a_late_joiners_first_packet_decodes_by_itself(fast_gateway, phone):
    _, early = await opened(fast_gateway.owner)
    phone.open("com.dinely.app")
    await as_future(until(lambda: not all(packet.key for packet in packets(early))))
    phone.scrcpy.faults.hung.arm()

    async with key_socket(fast_gateway, fast_gateway.home.client) as socket:
        stream = await join(socket)
        format, first = await receive(socket), await receive(socket)
        while (last := await receive(socket)).kind == PACKET:
            assert last.time > first.time
    phone.scrcpy.faults.clear()

    (frame,) = av.CodecContext.create("h264", "r").decode(av.Packet(first.body))
    assert (format.stream, format.kind, first.stream, first.key) == (stream, FORMAT, stream, 1)
    assert (frame.width, frame.height) == (format.body["width"], format.body["height"])
    assert first.body.startswith(config := base64.b64decode(format.body["config"]))
    assert format.body["web_codec"] == f"avc1.{config[5:8].hex()}"
    assert last.kind == LIVE


async def test_nothing_comes_before_the_reply_even_in_a_slow_batch(fast_gateway):
    unlock = request("session.unlock", passphrase=PASSPHRASE)
    unnamed = {"jsonrpc": "2.0", "method": "streams.watch", "params": {"device": "SIM1"}}
    batch = [unlock, unnamed, request("streams.watch", device="SIM1"), request("history.list")]
    async with key_socket(fast_gateway, fast_gateway.home.client) as socket:
        await socket.send(json.dumps(batch))
        _, watching, _ = await receive(socket)
        first = await receive(socket)

    assert (first.stream, first.kind) == (watching["result"]["stream"], FORMAT)


@pytest.mark.parametrize("over", ["tls", "plain"])
async def test_a_viewer_that_stops_reading_loses_frames_and_holds_up_nobody(
    fast_gateway, phone, over
):
    noise = random.Random(1)
    images = [Image.frombytes("L", (360, 800), noise.randbytes(288_000)) for _ in range(2)]
    _, seen = await opened(fast_gateway.owner)
    if over == "tls":
        connecting = key_socket(fast_gateway, fast_gateway.home.client, max_size=None)
    else:
        connecting = browser_socket(fast_gateway, await pair(fast_gateway), max_size=None)

    def size():
        return sum(len(packet.data) for packet in packets(seen))

    async def flash():
        before = size()
        images.reverse()
        phone.game.show(images[0], Rect(0, 0, 1, 1))
        await as_future(until(lambda: size() > before + 20_000))

    async with connecting as slow:
        await join(slow)
        slow.transport.get_extra_info("socket").setsockopt(
            sockets.SOL_SOCKET, sockets.SO_RCVBUF, 65536
        )
        slow.transport.pause_reading()
        while size() < 2_000_000:
            await flash()
        stalled_at = len(packets(seen))
        while not any(packet.key for packet in packets(seen)[stalled_at:]):
            await flash()
        await slow.send(json.dumps(request("phones.pause", device="SIM1")))
        await as_future(until(lambda: "'paused': True" in repr(fast_gateway.owner.events)))

        slow.transport.resume_reading()
        buffered = []
        while isinstance(message := await receive(slow), Message):
            buffered += [message] if message.kind == PACKET else []
        while (resumed := await receive(slow)).kind != PACKET:
            pass
        slow.transport.abort()

    assert sum(len(message.body) for message in buffered) < 1_000_000
    times = [packet.time_us for packet in packets(seen)]
    assert resumed.key
    assert any(buffered[-1].time < time < resumed.time for time in times)
    assert av.CodecContext.create("h264", "r").decode(av.Packet(resumed.body))


async def test_a_turn_a_break_and_an_end_come_in_order_with_the_packets(fast_gateway, phone):
    stream, items = await opened(fast_gateway.owner)

    def outline():
        news = (item for item in items if not isinstance(item, Packet | Live))
        return [each for each, _ in groupby(getattr(item, "size", type(item)) for item in news)]

    phone.open("com.dinely.app")
    phone.rotate()
    await as_future(until(lambda: len(outline()) == 2))
    phone.scrcpy.kill()
    await as_future(until(lambda: len(outline()) >= 4 and isinstance(items[-1], Packet)))
    await fast_gateway.owner.call("phones.disconnect", device="SIM1")

    with pytest.raises(StreamEnded):
        await as_future(stream.finished())
    assert outline()[:4] == [Size(360, 800), Size(800, 360), Interrupted, Size(800, 360)]
    assert all(items[n + 1].key for n, item in enumerate(items) if isinstance(item, Format))


async def test_sound_decodes_and_stops_when_its_last_listener_leaves_or_hangs_up(
    fast_gateway, phone
):
    stream, _ = await opened(fast_gateway.owner, "streams.listen")
    async with key_socket(fast_gateway, fast_gateway.home.client) as socket:
        await join(socket, "streams.listen")
        while (format := await receive(socket)).kind != FORMAT:
            pass
        packet = await receive(socket)
        stream.leave()
        await fast_gateway.owner.call("status.get")
        assert listening(phone)
    await as_future(until(lambda: not listening(phone)))

    decoder = av.CodecContext.create(format.body["codec"], "r")
    decoder.extradata = base64.b64decode(format.body["config"])
    (frame,) = decoder.decode(av.Packet(packet.body))
    assert frame.sample_rate == format.body["sample_rate"]
    assert len(frame.layout.channels) == format.body["channels"] == 2


async def test_a_connections_streams_are_limited_and_end_with_it(gateway):
    person = await gateway.person(unlocked=True)
    streams = [await opened(person) for _ in range(MOST_STREAMS)]
    with pytest.raises(RpcError, match="limit is 16 streams"):
        await opened(person)
    streams[0][0].leave()
    stream, items = await opened(person)

    await as_future(until(lambda: "pinky doctor --fix" in repr(items)))
    person.client.close()
    with pytest.raises(Unreachable):
        await asyncio.wait_for(as_future(stream.finished()), 30)
