"""Packets are written here by hand from RFC 7798, and not by the simulator."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.drivers.ios.coredevice import rtp
from pinky.drivers.ios.coredevice.rtp import Depacketizer, Loss

START = b"\0\0\0\1"
PARAMETERS = b"\x40\1vps", b"\x42\1sps", b"\x44\1pps"
CONFIG = b"".join(START + unit for unit in PARAMETERS)
TRAILER = bytes.fromhex("04f00ac0000003000004ec0ab003")
KEY, DELTA = 19, 1


def slices(kind, number):
    """The two of one picture. Only the first says that it starts one."""
    return [bytes([kind << 1, 1, first]) + bytes([number]) * 20 for first in (0x80, 0)]


def fragments(unit):
    body = unit[2:] + TRAILER
    parts = zip((0x80, 0, 0x40), (body[:9], body[9:25], body[25:]), strict=True)
    return [b"\x62\1" + bytes([flag | unit[0] >> 1]) + part for flag, part in parts]


def film(*kinds, first=65530):
    datagrams = []
    for number, kind in enumerate(kinds):
        one, other = slices(kind, number)
        together = b"\x60\1" + b"".join(len(unit).to_bytes(2) + unit for unit in PARAMETERS)
        payloads = [*[together] * (kind == KEY), *fragments(one), other + TRAILER]
        for payload in payloads:
            marked = 100 | (payload is payloads[-1]) << 7
            sequence, time = (first + len(datagrams)) % 2**16, (number - 1) * 2400 % 2**32
            datagrams.append(struct.pack("!BBHII", 0x80, marked, sequence, time, 7) + payload)
    return datagrams


KINDS = KEY, DELTA, DELTA, KEY, DELTA
FILM = film(*KINDS)
PICTURES = [b"".join(START + s for s in slices(kind, n)) for n, kind in enumerate(KINDS)]


def play(datagrams):
    depacketizer = Depacketizer()
    events = [event for each in datagrams for event in depacketizer.feed(each, 0)]
    for turn in range(1, len(datagrams) + 2):
        events += depacketizer.expire(turn)
    return events


def numbers(events):
    return ["loss" if event == Loss() else PICTURES.index(event.data) for event in events]


def test_frames_come_whole_while_sequence_and_time_wrap():
    frames = play(FILM)
    assert [frame.data for frame in frames] == PICTURES
    assert [frame.config for frame in frames] == [CONFIG, b"", b"", CONFIG, b""]
    assert [frame.time_us for frame in frames] == [0, 100_000, 200_000, 300_000, 400_000]


@given(st.permutations(FILM[1:] * 2))
def test_neither_order_nor_repeats_matter(shuffled):
    assert numbers(play([FILM[0], *shuffled])) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("lost", "shown"),
    [
        (0, [3, 4]),
        (6, [0, "loss", 3, 4]),
        (slice(5, 9), [0, "loss", 3, 4]),
        (12, [0, 1, "loss", 3, 4]),
        (slice(14, 17), [0, 1, 2, "loss"]),
        (-1, [0, 1, 2, 3, "loss"]),
    ],
    ids=["parameters", "fragment", "frame", "end of a frame", "first slice", "the very last"],
)
def test_after_a_loss_nothing_shows_until_a_key_frame(lost, shown):
    datagrams = list(FILM)
    del datagrams[lost]
    assert numbers(play(datagrams)) == shown


@given(st.lists(st.sampled_from(FILM), max_size=80))
def test_whatever_arrives_each_frame_is_whole_and_follows_the_one_it_builds_on(datagrams):
    shown = numbers(play(datagrams))
    for before, frame in zip(["loss", *shown], shown, strict=False):
        assert frame == "loss" or KINDS[frame] == KEY or before == frame - 1


def test_a_late_packet_is_waited_for_but_not_for_long():
    depacketizer = Depacketizer()
    for datagram in FILM[:6] + FILM[7:9]:
        depacketizer.feed(datagram, 10)
    assert depacketizer.expire(10 + rtp.PATIENCE / 2) == []
    assert depacketizer.expire(10 + rtp.PATIENCE) == [Loss()]
    assert depacketizer.feed(FILM[6], 11) == []
    assert depacketizer.needs_key


def test_only_so_many_packets_wait_for_a_missing_one():
    datagrams = film(KEY, *[DELTA] * 30)
    del datagrams[5]
    depacketizer = Depacketizer()
    told = [place for place, it in enumerate(datagrams) if Loss() in depacketizer.feed(it, 0)]
    assert told == [5 + rtp.MOST_WAITING]


def test_a_frame_past_the_limit_is_lost(monkeypatch):
    monkeypatch.setattr(rtp, "MOST_FRAME_BYTES", 50)
    assert play(FILM) == []


def test_extensions_padding_and_reports_are_not_video():
    def dressed(datagram):
        extras = b"csrc" + b"\xbe\xde\0\1" + b"more"
        return b"\xb1" + datagram[1:12] + extras + datagram[12:] + b"\0\0\3"

    report = rtp.receiver_report(1, 2, 3)
    mixed = [it for datagram in FILM for it in (report, b"", dressed(datagram))]
    assert numbers(play(mixed)) == [0, 1, 2, 3, 4]


@given(st.lists(st.tuples(st.sampled_from([b"", b"\x60\1", b"\x62\1"]), st.binary(max_size=9))))
def test_noise_gives_no_frame_and_does_no_lasting_harm(payloads):
    noise = [
        struct.pack("!BBHII", 0x80, 0xE4, number, 0, 7) + start + rest
        for number, (start, rest) in enumerate(payloads)
    ]
    assert numbers(play([*noise, *film(*KINDS, first=len(noise))])) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("flags", "payload"), [(0xA0, b"\0\0\0\4"), (0x80, b"\x48\1")])
def test_a_packet_of_padding_or_the_end_of_a_sequence_is_no_loss(flags, payload):
    before = film(KEY, first=0)
    between = struct.pack("!BBHII", flags, 0x80 | 100, len(before), 0, 7) + payload
    after = film(DELTA, first=len(before) + 1)
    assert [type(event) for event in play([*before, between, *after])] == [rtp.Frame] * 2
