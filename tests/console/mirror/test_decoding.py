from io import BytesIO
from threading import Event

import pytest
from attrs import evolve
from PIL import Image

from pinky.client.media.frames import Damaged, Developer, VideoDecoder, decode_image
from pinky.client.media.player import LAGGED, MOST_WAITING, Player
from pinky.client.media.streams import Interrupted, Live
from pinky.model.geometry import Size
from tests.console.mirror.clips import KINDS, QUARTERS, alike, colours_of, encode, quarters
from tests.support.loop import reactor, until

SIZE = Size(90, 200)
TURNED = QUARTERS[::-1]


def colours(frame):
    """As the shader works them out."""

    def at(x, y):
        yuv = [
            bytes(plane)[plane.height * y // 4 * plane.line_size + plane.width * x // 4] / 255
            for plane in frame.pixels.planes
        ]
        return tuple(
            round(255 * sum(a * b for a, b in zip(row, [*yuv, 1], strict=True)))
            for row in frame.to_rgb
        )

    return [at(x, y) for y in (1, 3) for x in (1, 3)]


class Audience:
    def __init__(self):
        self.frames, self.lapses = [], []
        self.player = Player(reactor, self.frames.append, self.lapses.append)

    def put(self, *items):
        for item in items:
            self.player.put(item)

    async def sees(self, expected):
        await until(lambda: self.frames and alike(colours(self.frames[-1]), expected))


@pytest.fixture
def audience():
    audience = Audience()
    yield audience
    audience.player.close()


@pytest.mark.parametrize("longest", [None, 100])
@pytest.mark.parametrize("kind", KINDS)
def test_a_first_packet_gives_its_colours_at_once(kind, longest, tmp_path):
    format, (packet,) = encode(kind)

    frame = Developer(longest).develop(VideoDecoder(format).decode(packet))
    frame.save(tmp_path / "shot.png")

    assert frame.size == format.size
    assert max(frame.pixels.width, frame.pixels.height) <= (longest or 201)
    assert alike(colours(frame)), colours(frame)
    assert alike(colours_of(Image.open(tmp_path / "shot.png")))


def test_only_an_exact_repeat_gives_the_same_frame():
    def develop(image):
        file = BytesIO()
        image.save(file, "png")
        return developer.develop(decode_image("image/png", file.getvalue()))

    developer, image = Developer(), Image.new("RGB", (128, 128))
    first = develop(image)
    assert develop(image) is first

    image.putpixel((5, 5), (1, 0, 0))
    assert develop(image) is not first


@pytest.mark.parametrize(
    ("type", "options"),
    [("webp", {}), ("webp", {"lossless": True}), ("png", {}), ("jpeg", {"keep_rgb": True})],
)
def test_an_image_gives_its_colours(type, options):
    file = BytesIO()
    quarters(SIZE).save(file, type, **options)

    assert alike(colours(Developer().develop(decode_image(f"image/{type}", file.getvalue()))))


@pytest.mark.parametrize(
    ("type", "data"), [("image/webp", b""), ("image/webp", b"RIFF" * 9), ("text/html", b"<p>")]
)
def test_what_is_no_image_is_refused(type, data):
    with pytest.raises(Damaged):
        decode_image(type, data)


async def test_a_late_joiner_sees_only_the_latest_frame(audience):
    format, packets = encode("h264", [quarters(SIZE)] * 2 * MOST_WAITING + [quarters(SIZE, TURNED)])

    audience.put(format, *packets, Live())

    await audience.sees(TURNED)
    assert (len(audience.frames), audience.lapses) == (1, [])


@pytest.mark.parametrize("junk", [b"", b"\xff" * 200])
@pytest.mark.parametrize("kind", ["h264", "hevc", "mjpeg-420-odd"])
async def test_a_corrupt_packet_is_told_and_the_next_key_frame_heals_it(audience, kind, junk):
    format, (first, second) = encode(kind, [quarters(SIZE)] * 2)
    _, (key,) = encode(kind, [quarters(SIZE, TURNED)])
    audience.put(format, Live(), first)
    await audience.sees(QUARTERS)

    audience.put(evolve(second, data=junk))
    await until(lambda: audience.lapses)
    audience.put(evolve(second, key=False), key)

    await audience.sees(TURNED)
    assert (len(audience.frames), len(audience.lapses)) == (2, 1)


async def test_a_decoder_that_lags_skips_to_a_key_frame(audience, monkeypatch):
    format, (first, *rest) = encode("h264", [quarters(SIZE)] * 3 * MOST_WAITING)
    _, (key,) = encode("h264", [quarters(SIZE, TURNED)])
    audience.put(format, Live(), first)
    await audience.sees(QUARTERS)
    free, decode = Event(), VideoDecoder.decode
    monkeypatch.setattr(VideoDecoder, "decode", lambda *args: free.wait() and decode(*args))

    audience.put(*rest)
    assert (audience.lapses, audience.player.backlog) == ([LAGGED], 0)
    audience.put(key)
    free.set()

    await audience.sees(TURNED)
    assert len(audience.frames) == 2


async def test_no_frame_from_before_an_interruption_follows_it(audience):
    format, (first,) = encode("h264")
    _, (key,) = encode("h264", [quarters(SIZE, TURNED)])

    audience.put(format, Live(), first, Interrupted("The screen is off."), format, key)

    await audience.sees(TURNED)
    assert (len(audience.frames), audience.lapses) == (1, ["The screen is off."])
