import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import av
import pytest
from attrs import evolve
from PIL import Image

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.media import Clip, Codec
from pinky.video.decoding import MOST_PLAYERS, Decoder
from tests.video.filming import film, receipt

GREYS = (40, 80, 120, 160, 200, 240)


def plain(colour, size=(72, 160)):
    return Image.new("RGB", size, colour)


def greys(**how):
    return film(*(plain((level,) * 3) for level in GREYS), **how)


def up_to(clip, count):
    return Clip(clip.format, clip.packets[:count])


def grey(image):
    return round(image.getpixel((30, 80))[1] / 40) * 40


def refusal(capture, decoder=None):
    with pytest.raises(Refusal) as caught:
        (decoder or Decoder()).decode(capture)
    assert caught.value.status is Status.SCREEN_UNREADABLE
    return str(caught.value)


@pytest.fixture
def fed(monkeypatch):
    """Every packet that FFmpeg is given."""
    packets, make = [], av.Packet
    monkeypatch.setattr(av, "Packet", lambda data: packets.append(data) or make(data))
    return packets


def test_the_library_is_loaded_only_for_video():
    code = "import sys, pinky.video.stills, pinky.ocr; print('av' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_clip_gives_its_last_frame_whatever_was_asked_for_before():
    decoder, clip = Decoder(), greys()
    for count in (2, 5, 5, 1, 6, 3):
        assert grey(decoder.decode(up_to(clip, count))) == GREYS[count - 1]


def test_only_new_packets_are_decoded(fed):
    decoder, clip, other = Decoder(), greys(), greys()
    for count in (2, 2, 4, 6):
        decoder.decode(up_to(clip, count))
        decoder.decode(up_to(other, count))
    assert len(fed) == 12


def test_few_decoders_are_kept():
    decoder = Decoder()
    for _ in range(MOST_PLAYERS + 3):
        decoder.decode(greys())

    def alive():
        gc.collect()
        return sum(type(thing) is av.VideoCodecContext for thing in gc.get_objects())

    before = alive()
    del decoder
    assert before - alive() == MOST_PLAYERS


def test_no_decoder_is_kept_for_a_lone_key_frame(fed):
    decoder, clip = Decoder(), greys()
    for count in (1, 2):
        decoder.decode(up_to(clip, count))
    assert len(fed) == 3


def test_threads_may_share_a_decoder():
    decoder, clip, counts = Decoder(), greys(), [1, 4, 2, 6, 3, 5] * 5
    with ThreadPoolExecutor(4) as pool:
        seen = pool.map(lambda count: grey(decoder.decode(up_to(clip, count))), counts)
    assert list(seen) == [GREYS[count - 1] for count in counts]


def test_a_stream_that_allows_reordering_still_gives_the_latest_frame():
    decoder, clip = Decoder(), greys(x264="bframes=2:b-bias=-90")
    assert [packet.time_us for packet in clip.packets] == sorted(p.time_us for p in clip.packets)
    for count in (1, 3, 6):
        assert grey(decoder.decode(up_to(clip, count))) == GREYS[count - 1]


@pytest.mark.parametrize(
    "how",
    [
        {"matrix": "ITU709"},
        {"matrix": "ITU601"},
        {"matrix": "ITU709", "full_range": True},
        {"matrix": "ITU601", "full_range": True},
        {"matrix": "ITU709", "tagged": False},
    ],
    ids=str,
)
def test_colours_come_back_in_any_matrix_and_range(how):
    for colour in ((217, 48, 37), (30, 180, 60), (255, 255, 255), (24, 24, 24)):
        seen = Decoder().decode(film(plain(colour), **how)).getpixel((30, 80))
        assert seen == pytest.approx(colour, abs=4)


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) * 2 // 3],
        lambda data: data[: data.rindex(b"\0\0\1")],
        lambda data: b"not video",
        lambda data: b"",
    ],
    ids=["cut short", "a slice missing", "garbage", "empty"],
)
def test_a_damaged_packet_is_never_patched_up(place, spoil):
    screens = receipt(), receipt().rotate(180), receipt("12.00")
    decoder, clip = Decoder(), film(*screens, x264="slices=2")
    packets = list(clip.packets)
    packets[place] = evolve(packets[place], data=spoil(packets[place].data))

    for _ in range(2):
        assert "damaged" in refusal(Clip(clip.format, tuple(packets)), decoder)
    assert decoder.decode(clip).size == (540, 1170)


def test_a_clip_that_lacks_its_start_is_refused():
    clip = greys()
    posing = evolve(clip.packets[1], key=True)
    for broken in (
        Clip(clip.format, ()),
        Clip(clip.format, clip.packets[1:]),
        Clip(clip.format, (posing, *clip.packets[2:])),
        Clip(evolve(clip.format, config=b""), clip.packets),
        Clip(evolve(clip.format, codec=Codec.OPUS), clip.packets),
    ):
        assert "damaged" in refusal(broken)


@pytest.mark.parametrize(
    ("size", "bars"),
    [
        ((360, 800), [(0, 0, 360, 40), (0, 752, 360, 800)]),
        ((800, 360), [(0, 0, 800, 28), (752, 0, 800, 360)]),
    ],
)
def test_a_black_video_is_refused_but_a_dark_theme_is_not(size, bars):
    screen = plain("black", size)
    for bar in bars:
        screen.paste("white", bar)
    assert "protects its window" in refusal(film(screen))

    screen.paste("#333", (200, 200, 210, 204))
    assert Decoder().decode(film(screen)).size == size


def test_absurd_dimensions_are_refused_whoever_states_them(fed):
    small, wide, file = greys(), plain("white", (8200, 16)), BytesIO()
    assert "limit" in refusal(Clip(evolve(small.format, size=Size(8000, 8000)), small.packets))
    assert fed == []

    clip = film(wide)
    assert "8200 by 16" in refusal(Clip(evolve(clip.format, size=Size(72, 160)), clip.packets))
    wide.save(file, "png")
    assert "8200 by 16" in refusal(file.getvalue())


def test_a_decoder_that_forgot_starts_from_the_key_frame(fed):
    decoder, clip = Decoder(), greys()
    decoder.decode(up_to(clip, 2))
    decoder.forget()
    assert grey(decoder.decode(up_to(clip, 3))) == GREYS[2]
    assert len(fed) == 5


@pytest.mark.parametrize("top", [30, 200, 368])
def test_one_bright_spot_anywhere_between_the_bars_is_a_picture(top):
    screen = plain("black", (180, 400))
    screen.paste("white", (90, top, 94, top + 4))
    assert Decoder().decode(film(screen)).size == screen.size


def test_a_video_is_scaled_without_an_image_of_its_own_size(monkeypatch):
    clip = greys()
    monkeypatch.delattr(Image.Image, "resize")
    image, own = Decoder().scaled(clip, Size(720, 1600), Size(45, 100))
    assert (image.size, own, grey(image)) == ((45, 100), Size(72, 160), GREYS[-1])
