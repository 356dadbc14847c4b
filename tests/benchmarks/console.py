"""Times the console's video, and weighs its idle window: python -m tests.benchmarks.console

docs/performance.md has the method and the figures.
"""

import asyncio
import os
import time
from contextlib import ExitStack, asynccontextmanager
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageGrab

from tests.support.loop import as_future, reactor, stop, wait_aio  # isort: skip

from pinky.client.media.frames import Developer, VideoDecoder
from pinky.client.media.live import FULL, TILE
from pinky.client.media.streams import Live, Stream
from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.benchmarks.meters import Meter
from tests.benchmarks.tables import spread, table
from tests.console.mirror.clips import encode
from tests.support.console import Ui
from tests.support.display import Display
from tests.support.fast import start_fast
from tests.support.gateway import PASSPHRASE, SCRIPTS, GatewayProcess, eventually

RATE, FRAMES, SCROLL_PIXELS = 30, 60, 40
STREAM_SECONDS, IDLE_SECONDS = 20, 30
SETTLING_SECONDS = 5
# As a phone's encoder by default: 8 Mbit/s at the most, and no key frame but the first.
BITRATE = {"maxrate": "8M", "bufsize": "8M", "g": "600"}
CLIPS = {
    "H.264": ("h264", {"crf": "18", "preset": "veryfast", "profile": "baseline", **BITRATE}),
    "HEVC": ("hevc", {"crf": "18", **BITRATE}),
    "MJPEG": ("mjpeg-420-odd", {"qmin": "5", "qmax": "5"}),
}


@asynccontextmanager
async def gateway_with(phone, *, video):
    adb = reactor.listenTCP(0, adb_host_factory([phone]), interface="127.0.0.1")
    with TemporaryDirectory() as folder:
        gateway = GatewayProcess(Path(folder), adb.getHost().port)
        try:
            await (start_fast(gateway, [phone], video=2400) if video else gateway.start())
            yield gateway
        finally:
            await gateway.stop()
            adb.stopListening()


async def scrolling_menu():
    phone = SimulatedPhone(reactor)
    phone.open("com.dinely.app")
    screen = Image.open(BytesIO(await as_future(phone.screenshot()))).convert("RGB")
    return [ImageChops.offset(screen, 0, -SCROLL_PIXELS * number) for number in range(FRAMES)]


def frame_times(format, packets, quality):
    """Seconds to decode each packet, and to upload its frame."""
    from kivy.graphics.opengl import glFinish

    from pinky_console.mirror.planes import Planes

    planes, developer, rows = Planes(), Developer(quality.longest), []
    for _ in range(3):
        decoder = VideoDecoder(format)
        for packet in packets:
            started = time.thread_time()
            frame = developer.develop(decoder.decode(packet))
            decoded = time.thread_time()
            planes.show(frame)
            glFinish()
            rows.append((decoded - started, time.thread_time() - decoded))
    return rows


class Replay:
    """Takes the place of a phone's stream, since the simulated phone cannot paint so fast."""

    def __init__(self, format, first):
        self._opening = format, first, Live()
        self.show = None

    async def stream(self, method, device, show):
        self.show = show
        reactor.callLater(0, lambda: [show(item) for item in self._opening])
        return Stream(show, lambda: None)


async def stream(ui, format, packets):
    """Through the mirror of a whole console."""
    from pinky_console.app import running
    from pinky_console.kit import loop
    from pinky_console.mirror.display import Display as Mirror

    replay, backlogs, lapsed, drawn = Replay(format, packets[0]), [], 0, set()
    async with gateway_with(SimulatedPhone(reactor), video=False) as gateway:
        with ExitStack() as stack:
            loop.start(reactor)
            stack.callback(loop.stop)
            console = running(ui.window, reactor, gateway.home, PASSPHRASE, print)
            stack.enter_context(console).desk.stream = replay.stream
            await ui.see("Live video")
            await asyncio.sleep(SETTLING_SECONDS)
            (mirror,) = ui.widgets(Mirror)
            ui.window.bind(on_flip=lambda _: drawn.add(len(backlogs)))
            started, used = time.monotonic(), time.process_time()
            for number in range(RATE * STREAM_SECONDS):
                replay.show(packets[number % len(packets)])
                await asyncio.sleep(started + (number + 1) / RATE - time.monotonic())
                backlogs.append(mirror.feed.player.backlog)
                lapsed += mirror.reception.showing != "video"
            seconds = time.monotonic() - started
            return backlogs, lapsed, len(drawn) / seconds, (time.process_time() - used) / seconds


async def idle_share(display, *, video):
    """Of a core, for `pinky console` as a person runs it."""

    async def shows_the_wallpaper():
        await asyncio.sleep(0.5)
        colours = ImageGrab.grab(xdisplay=display.name).convert("HSV").getchannel("S").histogram()
        return sum(colours[80:]) > 100_000

    async with gateway_with(SimulatedPhone(reactor), video=video) as gateway:
        env = {**os.environ, **gateway.variables, **display.variables}
        console = await asyncio.create_subprocess_exec(
            SCRIPTS / "pinky", "console", env={**env, "PINKY_PASSPHRASE": PASSPHRASE}
        )
        try:
            await eventually(shows_the_wallpaper, 120)
            await asyncio.sleep(SETTLING_SECONDS)
            share = Meter(console.pid).share_from_now()
            await asyncio.sleep(IDLE_SECONDS)
            return share()
        finally:
            console.terminate()
            await console.wait()


def frame_row(title, format, packets, quality):
    rows = frame_times(format, packets, quality)
    columns = (*zip(*rows, strict=True), [sum(row) for row in rows])
    megabits = sum(len(each.data) for each in packets) * 8e-6 * RATE / FRAMES
    return title, *(spread(it, unit="") for it in columns), f"{megabits:.1f}"


def idle_row(name, *, video):
    with Display() as display:
        share = wait_aio(idle_share(display, video=video))
    return f"Idle, on a phone's still {name}", f"{share:.1%} of a core"


def main():
    ui, images = Ui(), wait_aio(scrolling_menu())
    os.environ.update(ui.display.variables)
    clips = {name: encode(kind, images, **options) for name, (kind, options) in CLIPS.items()}
    table(
        ("Milliseconds of CPU for a 1080x2400 frame", "Decode", "Upload", "Both", "Mbit/s"),
        *(frame_row(name, *clip, FULL) for name, clip in clips.items()),
        frame_row("H.264, shrunk for a tile", *clips["H.264"], TILE),
    )
    backlogs, lapsed, drawn, share = wait_aio(stream(ui, *clips["H.264"]))
    table(
        ("The whole window", ""),
        (
            f"Packets waiting, in a stream of {RATE} frames a second",
            f"{median(backlogs):.0f} as a rule, {max(backlogs)} at most",
        ),
        ("Frames that came while it had fallen behind", lapsed),
        ("Frames drawn", f"{drawn:.0f} a second, on {share:.0%} of a core"),
        idle_row("video", video=True),
        idle_row("images", video=False),
    )


if __name__ == "__main__":
    try:
        main()
    finally:
        stop()
