from PIL import Image

from pinky.model.geometry import Rect, Size
from pinky.model.phones import ImageFormat
from pinky.threads import Threads
from pinky.video.decoding import Decoder
from pinky.video.memo import Memo
from pinky.video.stills import Stills, develop
from tests.video.test_stills import filmed, picture


def test_what_was_asked_for_longest_ago_makes_room():
    memo, made = Memo(most_bytes=4), []

    for key in ("aa", "bb", "aa", "cc", "aa", "bb", "too large", "too large"):
        assert memo.get(key, lambda key=key: made.append(key) or key.encode()) == key.encode()

    assert made == ["aa", "bb", "cc", "bb", "too large", "too large"]


async def test_a_picture_is_reused_only_for_the_same_capture_size_covers_and_format(reactor):
    threads = Threads(reactor, "The image encoder", 1)
    stills = Stills(threads, threads, Decoder())
    screens = [Image.new("RGB", (128, 256), color) for color in ("white", "red")]
    orders = [
        (capture(screen), size, covers, format)
        for screen in screens
        for capture in (picture, filmed)
        for size in (Size(128, 256), Size(256, 512))
        for covers in ([], [Rect(0, 0, 64, 64)], [Rect(0, 0, 64, 128)])
        for format in ImageFormat
    ]

    for order in orders:
        first = await stills.develop(*order)
        assert first == develop(Decoder(), *order)
        assert await stills.develop(*order) is first


def test_forgetting_frees_all_its_room():
    memo = Memo(most_bytes=4)
    memo.get("one", lambda: b"1111")
    memo.forget()
    assert memo.get("one", lambda: b"2222") == b"2222"
    assert memo.get("one", lambda: b"3333") == b"2222"
