"""What holds for every parser, whatever it is given. A failure saves its input to a file."""

from contextlib import suppress

import attrs
import pytest

from tests.fuzz.mutation import damaged, in_pieces, stretched
from tests.fuzz.readers import NotForThisParser
from tests.fuzz.targets import MIB, PARSERS, STREAMS

LONG = 200_000  # Linear work on this takes a small part of the CPU cap, and quadratic work more.

each_parser = pytest.mark.parametrize("parser", PARSERS.values(), ids=PARSERS)
each_stream = pytest.mark.parametrize("stream", STREAMS.values(), ids=STREAMS)


def changed(sample, change, dice):
    """A sample that is a list of datagrams has one changed, and some out of turn or repeated."""
    if isinstance(sample, bytes):
        return change(sample, dice)
    sample, at = list(sample), dice.randrange(len(sample))
    sample[at] = change(sample[at][:20], dice) + sample[at][20:]
    sample[dice.randrange(len(sample))] = dice.choice(sample)
    return sample


def leaves(value, seen):
    """The strings and bytes in a value or an object."""
    if isinstance(value, str | bytes | bytearray):
        yield value
    elif id(value) not in seen and not callable(value):
        seen[id(value)] = value
        if attrs.has(type(value)):
            parts = attrs.astuple(value, recurse=False)
        elif isinstance(value, dict):
            parts = [*value, *value.values()]
        elif isinstance(value, list | tuple | set | frozenset):
            parts = value
        else:
            parts = getattr(value, "__dict__", {}).values()
        for part in parts:
            yield from leaves(part, seen)


def outcome(parser, data):
    """Half a character in a result or a refusal could be neither stored nor sent."""
    try:
        result = parser.read(data)
    except NotForThisParser:
        return None
    except parser.errors as error:
        str(error).encode()
        return None
    for leaf in leaves(result, {}):
        if isinstance(leaf, str):
            leaf.encode()
    return result


def play(stream, pieces):
    """The events, and the type of the error that ended them."""
    opened, events = stream.open(), []
    try:
        for piece in pieces:
            events += opened.feed(piece)
    except stream.errors as error:
        return events, type(error)
    return events, None


@each_parser
def test_damage_gives_a_result_or_the_parsers_own_error(parser, dice, rounds, trying):
    samples, understood = parser.samples(), 0
    assert all(parser.read(sample) is not None for sample in samples)
    for _ in (tries := rounds(300 // parser.cost)):
        with trying(data := changed(dice.choice(samples), damaged, dice)):
            understood += outcome(parser, data) is not None
    assert understood >= len(tries) / 50, "the damage hardly ever gets past the first check"


@each_parser
def test_a_long_run_of_anything_does_not_hold_a_parser_up(parser, dice, rounds, trying):
    for _ in rounds(8 // parser.cost):
        sample = dice.choice(parser.samples())
        with trying(data := changed(sample, lambda it, dice: stretched(it, dice, LONG), dice)):
            outcome(parser, data)


@each_stream
def test_a_stream_reads_the_same_whole_bytewise_and_split_anywhere(stream, dice, rounds, trying):
    for sample in stream.samples():
        events, error = play(stream, [sample])
        assert events and not error
        for at in range(len(sample)):
            assert play(stream, [sample[:at], sample[at:]]) == (events, None)
    for _ in rounds(150):
        with trying(data := damaged(dice.choice(stream.samples()), dice)):
            events, error = play(stream, [data[at : at + 1] for at in range(len(data))])
            for pieces in ([data], in_pieces(data, dice)):
                # An error takes with it the events of the piece that it is in.
                fewer, same_error = play(stream, pieces)
                assert (fewer, same_error) == (events[: len(fewer)] if error else events, error)


@each_stream
def test_a_stream_that_never_ends_is_not_kept(stream, dice, trying):
    """A flood begins at each place in turn, and so also in the middle of every length."""
    sample, piece = dice.choice(stream.samples()), MIB // 16
    for at in range(min(len(sample), 120)):
        for filler in (b"\x7f" * piece, b"f" * piece):
            opened = stream.open()
            with trying((sample[:at], filler[:1])), suppress(stream.errors):
                list(opened.feed(sample[:at]))
                for _ in range(stream.holds // piece + 3):
                    list(opened.feed(filler))
                assert sum(map(len, leaves(opened, {}))) <= stream.holds + piece
