"""The errors of the JSON-RPC protocol, which the gateway and its clients share."""

from enum import IntEnum

from pinky.model.errors import PinkyError

PROTOCOL_VERSION = 1


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    REFUSED = 1
    PASSPHRASE_NEEDED = 2
    WRONG_PASSPHRASE = 3
    THROTTLED = 4
    NOT_OPEN = 5
    CONFIRM = 6
    FORBIDDEN = 7
    TOO_LARGE = 8


class Closing(IntEnum):
    """Why the gateway closes a WebSocket."""

    GOING_AWAY = 1001
    OVER_LIMIT = 4000
    REVOKED = 4401
    RIGHTS_CHANGED = 4409


class RpcError(PinkyError):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code
