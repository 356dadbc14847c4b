"""Puts a task with steps and real video into a history."""

import json
from fractions import Fraction
from functools import cache
from io import BytesIO

import av
import pytest
from attrs import asdict
from PIL import Image

from pinky.history.opening import open_database
from pinky.history.store import SqlHistory
from pinky.model.errors import Status
from pinky.model.exports import ExportFormat
from pinky.model.geometry import Size
from pinky.model.history import Outcome, StepRecord, TaskRecord
from pinky.model.media import Codec, Format, Packet
from pinky.model.recordings import Frame
from pinky.storage.database import upsert
from pinky.threads import Threads
from pinky.video.muxing import fragment
from tests.support.loop import reactor

TASK, START = "task_1", 1_800_000_000.0
COLOURS = {"red": (200, 30, 30), "green": (30, 200, 30), "blue": (30, 30, 200), "black": (0, 0, 0)}
UPRIGHT, SIDEWAYS = (96, 192), (192, 96)

on_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


def history_of(gateway):
    """A second connection to it. Close its `database`."""
    database = open_database(reactor, gateway.home.history)
    return SqlHistory(database, "gateway_1", gateway.home.media, Threads(reactor, "The disk", 1))


def task(**changes):
    usual = {"id": TASK, "task": "Order lunch", "agent_id": "agent_1", "agent": "Helper"}
    usual |= {"device": "SIM1", "device_name": "Pixel", "outcome": Outcome.DONE}
    return TaskRecord(**usual | {"started_at": START, "ended_at": START + 60} | changes)


def step(number, at=0, **changes):
    usual = {"id": f"step_{number}", "task_id": TASK, "number": number, "tool": "phone_tap"}
    usual |= {"arguments": json.dumps({"ref": number}), "intent": "", "standing": ""}
    usual |= {"description": f"Tap {number}", "judgements": (), "status": Status.SETTLED}
    usual |= {"result": "", "started_at": START + at, "ended_at": START + at + 0.5}
    return StepRecord(**usual | changes)


def picture(colour, format="WEBP", size=UPRIGHT):
    encoded = BytesIO()
    Image.new("RGB", size, COLOURS[colour]).save(encoded, format)
    return encoded.getvalue()


def colour_of(pixel):
    (name,) = (
        name
        for name, rgb in COLOURS.items()
        if all(abs(one - other) < 10 for one, other in zip(rgb, pixel[:3], strict=True))
    )
    return name


@cache
def _encoded(codec, colours, size, profile):
    if codec is Codec.MJPEG:
        return b"", [(picture(each, "JPEG", size), True) for each in colours]
    encoder = av.CodecContext.create("libx264" if codec is Codec.H264 else "libx265", "w")
    (encoder.width, encoder.height), encoder.pix_fmt = size, "yuv420p"
    encoder.time_base = Fraction(1, 30)
    encoder.flags |= av.codec.context.Flags.global_header
    encoder.options = {"tune": "zerolatency", "profile": profile, "x264-params": "scenecut=0"}
    if codec is Codec.HEVC:  # It does not say what its colours are.
        encoder.options = {"tune": "zerolatency", "x265-params": "log-level=none:pools=none"}
    else:
        encoder.colorspace, encoder.color_primaries, encoder.color_trc = 1, 1, 13
    packets = []
    for place, colour in enumerate(colours):
        frame = av.VideoFrame.from_image(Image.new("RGB", size, COLOURS[colour]))
        frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709")
        frame.pts = place
        packets += encoder.encode(frame)
    packets += encoder.encode(None)
    return bytes(encoder.extradata), [(bytes(each), each.is_keyframe) for each in packets]


async def film(
    history, at, *colours, codec=Codec.H264, size=UPRIGHT, profile="main", each=2, task_id=TASK
):
    """A segment in which each colour is one frame and one fragment. Return its path."""
    config, packets = _encoded(codec, colours, size, profile)
    format, origin = Format(codec=codec, size=Size(*size), config=config), START + at
    path = f"{task_id}/video-{at}.mp4"
    file = history.media.begin(path)
    for place, (data, key) in enumerate(packets):
        frame = Frame(origin + each * place, format, Packet(data=data, time_us=0, key=key))
        file.write(fragment([frame], origin=origin, until=frame.at + 0.01, number=place + 1))
    file.close()
    row = {"id": path, "gateway": "gateway_1", "task_id": task_id}
    times = {"started_at": origin, "ended_at": origin + each * len(colours), "growing": 0}
    await history.database.transaction(
        upsert("media", row | {"kind": "video", "path": path, "size": file.size, "sha256": ""}),
        upsert("segments", row | times | {"codec": codec, "width": size[0], "height": size[1]}),
    )
    return path


async def exported(exports, format, **options):
    export = await exports.open(TASK, ExportFormat(format), **options)
    return b"".join([piece async for piece in export.pieces])


async def save_steps(history, numbers, **changes):
    """In one transaction, for speed."""
    rest = {"gateway": "gateway_1", "judgements": "[]"}
    rows = (asdict(step(number, **changes)) | rest for number in numbers)
    await history.database.transaction(*(upsert("steps", row) for row in rows))
