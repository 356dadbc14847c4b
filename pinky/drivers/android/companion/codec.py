"""The companion's announcement and messages, as docs/internals/companion.md lays them out."""

import json
import re
import struct
from collections.abc import Iterator
from typing import Any, TypeVar

from attrs import field, frozen

from pinky.model.characters import whole_characters

T = TypeVar("T")

VERSION = 1
LARGEST_MESSAGE = 8 * 1024 * 1024
LARGEST_REQUEST = 1024 * 1024

_LENGTH = struct.Struct(">I")
_READY = re.compile(r"pinky-companion ready socket=(\w{1,100}) token=([0-9a-f]{32})", re.ASCII)
_FAILED = re.compile(r"pinky-companion failed (busy|error)\b ?(.*)")
_LONGEST_CAUSE = 200
_CODES = {"no_display", "too_large", "no_focus", "refused", "bad_request"}


class ProtocolError(Exception):
    """Its message never quotes what was received."""


@frozen
class Ready:
    socket: str
    token: str = field(repr=False)


@frozen
class Failed:
    busy: bool
    cause: str

    @property
    def sentence(self) -> str:
        return f"The companion could not start: {self.cause[:_LONGEST_CAUSE].rstrip('.')}."


@frozen
class Hello:
    protocol: int
    token: str = field(repr=False)
    entry: str


@frozen
class Reply:
    id: int
    result: dict[str, Any] = field(repr=False)


@frozen
class Error:
    """Without its words, which may quote the screen."""

    id: int
    code: str


@frozen
class Changed:
    display: int
    package: str


@frozen
class Toast:
    package: str
    text: str = field(repr=False)


@frozen
class Notification:
    package: str
    title: str = field(repr=False)
    text: str = field(repr=False)


Event = Changed | Toast | Notification
Message = Hello | Reply | Error | Event


def parse_announcement(line: str) -> Ready | Failed | None:
    """None for any other line, such as a vendor's warning."""
    if ready := _READY.fullmatch(line.strip()):
        return Ready(ready[1], ready[2])
    if failed := _FAILED.fullmatch(line.strip()):
        return Failed(failed[1] == "busy", failed[2])
    return None


def encode_request(id: int, op: str, **arguments: int | str) -> bytes:
    text = json.dumps({"id": id, "op": op, **arguments}, ensure_ascii=False, separators=(",", ":"))
    body = text.encode(errors="backslashreplace")  # Half a surrogate pair becomes its JSON escape.
    if len(body) > LARGEST_REQUEST:
        raise ProtocolError("a request of more than 1 MiB")
    return _LENGTH.pack(len(body)) + body


def parse_apps(result: dict[str, Any]) -> dict[str, str]:
    apps = _field(result, "apps", list)
    return {_text(app, "package"): _text(app, "label") for app in apps}


class Decoder:
    def __init__(self) -> None:
        self._buffer = bytearray()  # Twisted's receivers copy all of theirs for each read.

    def feed(self, data: bytes) -> Iterator[Message]:
        """The completed messages, one by one, so that those before a `ProtocolError` count."""
        self._buffer += data
        return iter(self._next, None)

    def _next(self) -> Message | None:
        if len(self._buffer) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(self._buffer)
        if length > LARGEST_MESSAGE:
            raise ProtocolError("a message of more than 8 MiB")
        if len(self._buffer) < (end := _LENGTH.size + length):
            return None
        body = self._buffer[_LENGTH.size : end]
        del self._buffer[:end]
        try:
            message = json.loads(body.decode())
        except (ValueError, RecursionError):
            raise ProtocolError("a message that is not JSON in UTF-8") from None
        return _parse(message)


def _parse(raw: Any) -> Message:
    match _field(raw, "type", str):
        case "hello":
            return Hello(_field(raw, "protocol", int), _text(raw, "token"), _text(raw, "entry"))
        case "reply" if "error" in raw:
            code = _text(raw, "error")
            return Error(_field(raw, "id", int), code if code in _CODES else "failed")
        case "reply":
            return Reply(_field(raw, "id", int), _field(raw, "result", dict))
        case "changed":
            return Changed(_field(raw, "display", int), _text(raw, "package"))
        case "toast":
            return Toast(_text(raw, "package"), _text(raw, "text"))
        case "notification":
            return Notification(_text(raw, "package"), _text(raw, "title"), _text(raw, "text"))
        case _:
            raise ProtocolError("a message of an unknown type")


def _field(raw: Any, name: str, kind: type[T]) -> T:
    value = raw.get(name) if isinstance(raw, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ProtocolError(f"a message without a proper “{name}”")
    return value


def _text(raw: Any, name: str) -> str:
    """Apps cut text in the middle of an emoji, and half of one cannot be stored or sent on."""
    return whole_characters(_field(raw, name, str))
