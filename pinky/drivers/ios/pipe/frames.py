"""The pipe between the gateway and a worker. Both ends import this.

A frame is two lengths, a JSON object, and the bytes that it refers to. `bytes` may stand
anywhere in a message, and travel unencoded.

| The gateway sends     | The worker answers                                              |
|-----------------------|-----------------------------------------------------------------|
|                       | `{ready}`, once                                                 |
| `{id, op, arguments}` | `{id, item}` for each of a stream's, then `{id, result}` or     |
|                       | `{id, status, message, foreseen}`                               |
| `{id, cancel}`        | Nothing more                                                    |
"""

import json
from struct import Struct
from typing import IO, Any

MOST_BYTES = 64 * 1024 * 1024

Message = dict[str, Any]

_LENGTHS = Struct("!II")
_BYTES = "\0bytes"


def encode(message: Message) -> bytes:
    """Raises `ValueError` for what is too large, and `TypeError` for what is not JSON."""
    tail = bytearray()

    def refer(value: object) -> object:
        if not isinstance(value, bytes | bytearray):
            raise TypeError(f"A {type(value).__name__} cannot go through the pipe.")
        tail.extend(value)
        return {_BYTES: [len(tail) - len(value), len(tail)]}

    head = json.dumps(message, default=refer, separators=(",", ":")).encode()
    _check_size(len(head) + len(tail))
    return _LENGTHS.pack(len(head), len(tail)) + head + tail


def read(pipe: IO[bytes]) -> Message:
    """It blocks. Raises `EOFError` at the end, and `ValueError` for what is not a frame."""
    head_size, tail_size = _LENGTHS.unpack(_exactly(pipe, _LENGTHS.size))
    _check_size(head_size + tail_size)
    head, tail = _exactly(pipe, head_size), _exactly(pipe, tail_size)

    def resolve(value: Message) -> object:
        match value.get(_BYTES):
            case [int(start), int(end)]:
                return tail[start:end]
        return value

    try:
        message = json.loads(head, object_hook=resolve)
    except RecursionError:
        raise ValueError("A frame is nested too deep.") from None
    if not isinstance(message, dict):
        raise ValueError("A frame holds no object.")
    return message


def _exactly(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(f"A frame of {size} bytes is past the limit of {MOST_BYTES}.")
