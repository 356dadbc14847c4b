"""Damages a valid sample a little, so that most of it still gets past a parser's first checks."""

import json
import re
from copy import deepcopy

_TOKEN = re.compile(rb"[A-Za-z_\x80-\xff]+|[0-9]+|\s+|.", re.DOTALL)
_NUMBER = re.compile(rb"[0-9]+")
_QUOTED = re.compile(rb'(?<=[=:]")[^"]*(?=")')

# Python's `int` refuses 4,301 digits, and a float holds 308.
NUMBERS = ["0", "-1", "1.5", "65536", str(2**31), str(2**64), "9" * 400, "9" * 4301, "1e999", "nan"]
WORDS = [
    *("", " ", "\n", "\r\n", "\0", "\x1b", "\u2028", "\u202e", "²", "٣", "İ", "😀", " · ", "…"),
    *('"', "\\", "\\ud800", "&#xd800;", "&#0;", "%", "${", "[", "{", "<", "*a", "&a ", "!!set "),
    *("true", "false", "null", "$12.80", "Pay", "Total", "12:30", "Your code is 482913"),
]
VALUES = [
    *(None, True, False, 0, -1, 1.5, 2**31, 2**64, 10**400, float("inf"), float("nan")),
    *("\ud800", '"\\ud800"', "x" * 5000, [], {}, [[]], [None], {"": {}}, *WORDS, *NUMBERS),
]
_EDGES = (0, 1, 2, 8, 0x7F, 0x80, 0xFF, 0x7FFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)


def damaged(data, dice):
    for _ in range(dice.choice((1, 1, 1, 2, 3, 6))):
        data = dice.choice(_FOR_TEXT if _is_text(data) else _FOR_BYTES)(data or b" ", dice)
    return data


def reshaped(value, dice):
    """A JSON value with a part replaced, dropped, repeated, nested or written as text."""
    root = [deepcopy(value)]
    places = list(_places(root))
    holder, key = dice.choice(places)
    old = holder[key]
    if holder is not root and dice.random() < 0.15:
        del holder[key]
    elif isinstance(holder, list) and dice.random() < 0.15:
        holder.insert(key, old)
    elif isinstance(old, str) and dice.random() < 0.3:
        holder[key] = damaged(old.encode(errors="replace"), dice).decode(errors="replace")
    else:
        other, its_key = dice.choice(places)
        near = [old], json.dumps(old), deepcopy(other[its_key])
        holder[key] = deepcopy(dice.choice(near if dice.random() < 0.3 else VALUES))
    return root[0]


def stretched(data, dice, size):
    """With a few tokens repeated to fill that many bytes, which is what slows a pattern down."""
    tokens = _TOKEN.findall(data)
    start = dice.randrange(len(tokens))
    end = start + dice.choice((1, 1, 2, 3, 5, 8, 30))
    run = b"".join(tokens[start:end]) if dice.random() < 0.8 else _word(dice) or b" "
    rest = b"".join(tokens[end:]) if dice.random() < 0.7 else b"\0"
    return b"".join(tokens[:start]) + run * (size // len(run)) + rest


def in_pieces(data, dice):
    cuts = sorted(dice.randint(0, len(data)) for _ in range(dice.randint(1, 5)))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def _is_text(data):
    return data[:200].count(0) < 2


def _word(dice):
    return dice.choice(WORDS).encode()


def _flip(data, dice):
    at = dice.randrange(len(data))
    return data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :]


def _overwrite(data, dice):
    """Lengths, counts and offsets go wrong at their edges."""
    at, width = dice.randrange(len(data)), dice.choice((1, 2, 4))
    number = dice.choice(_EDGES) % 256**width
    return data[:at] + number.to_bytes(width, dice.choice(("big", "little"))) + data[at + width :]


def _cut(data, dice):
    return data[: dice.randrange(len(data))]


def _rearrange(parts, dice):
    start, other = dice.randrange(len(parts)), dice.randrange(len(parts))
    end = start + dice.choice((1, 1, 1, 2, 4, 16))
    parts[start:end] = dice.choice(([], parts[start:end] * 2, parts[other : other + end - start]))
    return b"".join(parts)


def _tokens(data, dice):
    return _rearrange(_TOKEN.findall(data), dice)


def _lines(data, dice):
    return _rearrange(re.split(rb"(?<=[\n>])", data), dice)


def _replace(pattern, data, dice, new):
    start, end = dice.choice([each.span() for each in pattern.finditer(data)] or [(0, 0)])
    return data[:start] + new + data[end:]


def _number(data, dice):
    return _replace(_NUMBER, data, dice, dice.choice(NUMBERS).encode())


def _token(data, dice):
    return _replace(_TOKEN, data, dice, _word(dice))


def _attribute(data, dice):
    others = _QUOTED.findall(data)
    new = dice.choice(others) if others and dice.random() < 0.5 else _word(dice)
    return _replace(_QUOTED, data, dice, new)


def _structure(data, dice):
    """Of JSON, or else of one of its lines."""
    try:
        return json.dumps(reshaped(json.loads(data), dice)).encode()
    except (ValueError, RecursionError):
        lines = data.split(b"\n")
        if len(lines) == 1:
            return _attribute(data, dice)
        at = dice.randrange(len(lines))
        return b"\n".join([*lines[:at], _structure(lines[at], dice), *lines[at + 1 :]])


def _nest(data, dice):
    at = data.find(b":", dice.randrange(len(data))) + 1
    return data[:at] + b" " + b"[" * 20_000 + data[at:]


_FOR_BYTES = _flip, _flip, _overwrite, _overwrite, _overwrite, _cut, _tokens, _number
_FOR_TEXT = (
    *(_flip, _cut, _nest, _attribute),
    *(_tokens, _lines, _number, _token) * 2,
    *(_structure,) * 8,
)
