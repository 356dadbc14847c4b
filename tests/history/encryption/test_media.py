"""Media files, plain and encrypted."""

import os
import random

import pytest

from pinky.history.encryption.files import PIECE_BYTES
from pinky.history.encryption.key import Key
from pinky.history.encryption.sealing import Sealing
from pinky.history.media import Media

KEY = Key(bytes(range(32)))
PATH = "task_1/video.mp4"
HEADER, PIECE = 30, 36 + 4  # Of a file that grew by four bytes at a time.


@pytest.fixture
def sealed(tmp_path):
    return Media(tmp_path, Sealing(KEY))


@pytest.fixture(params=[None, KEY], ids=["plain", "encrypted"])
def media(request, tmp_path):
    return Media(tmp_path, Sealing(request.param))


def grow(media, *pieces):
    file = media.begin(PATH)
    for piece in pieces:
        file.write(piece)
    file.close()
    return (media.folder / PATH).read_bytes()


@pytest.mark.parametrize("size", [0, 1, PIECE_BYTES, 2 * PIECE_BYTES + 5])
def test_a_whole_file_comes_back(media, size):
    data = random.Random(size).randbytes(size)
    media.write(PATH, data)

    assert media.read(PATH) == b"".join(media.pieces(PATH, 100_000)) == data
    assert media.size(PATH) == size


def test_only_a_plain_file_is_stored_as_it_is(tmp_path, sealed):
    data = b"RIFF....WEBP and a face"
    Media(tmp_path).write("plain", data)
    sealed.write("sealed", data)

    assert (tmp_path / "plain").read_bytes() == data
    assert b"face" not in (tmp_path / "sealed").read_bytes()


def test_a_growing_file_is_read_at_any_place_before_it_is_closed(media):
    chance, data, growing = random.Random(1), b"", media.begin(PATH)
    for size in (5, 0, PIECE_BYTES + 1, 70_000, 1):
        growing.write(piece := chance.randbytes(size))
        data += piece

    with media.open(PATH) as file:
        for _ in range(50):
            start, size = chance.randrange(len(data) + 9), chance.randrange(100_000)
            file.seek(start)
            assert file.read(size) == data[start : start + size]
        assert file.seek(-2, os.SEEK_END) == growing.size - 2
    growing.close()


@pytest.mark.parametrize("zeros", [0, 100])
def test_what_was_written_before_a_crash_is_readable(sealed, zeros):
    stored = grow(sealed, b"aaaa", b"bbbb")

    for length in range(HEADER, len(stored) + 1, PIECE if zeros else 1):
        (sealed.folder / PATH).write_bytes(stored[:length] + bytes(zeros))
        assert sealed.read(PATH) == b"aaaabbbb"[: (length - HEADER) // PIECE * 4]


def test_altered_moved_and_missing_pieces_are_noticed(sealed):
    stored = grow(sealed, b"aaaa", b"bbbb")
    header, first, second = stored[:HEADER], stored[HEADER:-PIECE], stored[-PIECE:]
    flipped = [
        stored[:at] + bytes([stored[at] ^ 1]) + stored[at + 1 :] for at in range(len(stored))
    ]

    for spoilt in (header + second + first, header + second, stored + second, *flipped):
        (sealed.folder / PATH).write_bytes(spoilt)
        with pytest.raises(OSError, match=r"damaged|newer Pinky"):
            sealed.read(PATH)


def test_a_whole_file_that_is_cut_or_renamed_or_under_another_key_is_refused(sealed):
    sealed.write(PATH, b"aaaa")
    stored = (sealed.folder / PATH).read_bytes()
    (sealed.folder / "other").write_bytes(stored)

    with pytest.raises(OSError, match="damaged"):
        sealed.read("other")
    with pytest.raises(OSError, match="damaged"):
        Media(sealed.folder, Sealing(Key(bytes(32)))).read(PATH)
    for length in range(len(stored)):
        (sealed.folder / PATH).write_bytes(stored[:length])
        with pytest.raises(OSError, match="damaged"):
            sealed.read(PATH)
