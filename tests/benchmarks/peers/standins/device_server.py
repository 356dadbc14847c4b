"""mobilecli's resident DeviceServer: JSON-RPC over HTTP, on an abstract socket."""

import hashlib
import json
import re
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from pinky.simulator.shell.programs import PROGRAMS
from pinky.simulator.system.screen import WindowKind
from tests.benchmarks.peers.standins.automation import (
    Automation,
    Exchange,
    attributes,
    shown_children,
)

_CLASS = "com.mobilenext.mobilecli.DeviceServer"
_QUIET_MS = 500  # Fixed in UiTreeSerializer.dump.


@contextmanager
def device_server(phone):
    with Automation(phone) as automation:

        async def nohup(process):
            """The simulated shell has no background, so the server is a socket that stays."""
            assert _CLASS in process.args, process.args
            answer = partial(_answer, automation, process.read(process.env["CLASSPATH"]))
            phone.sockets["mobilecli-server"] = partial(Exchange, _is_whole, answer)
            return 0

        with patch.dict(PROGRAMS, nohup=nohup, mv=_move, pkill=_find_nothing):
            yield


async def _move(process):
    *_, source, target = process.args
    process.phone.files[target] = process.phone.files.pop(source)
    return 0


async def _find_nothing(process):
    return 1


def _is_whole(request):
    head, gap, body = request.partition(b"\r\n\r\n")
    length = re.search(rb"content-length: *(\d+)", head, re.I)
    return gap and len(body) >= (int(length[1]) if length else 0)


async def _answer(automation, dex, request):
    call = json.loads(request.partition(b"\r\n\r\n")[2])
    match call.get("method"):
        case "device.version":
            reply = {"result": {"dexSha256": hashlib.sha256(dex).hexdigest()}}
        case "device.dump.ui":
            await automation.wait_for_idle(_QUIET_MS, call["params"]["waitUntilIdle"])
            reply = {"result": {"hierarchy": automation.read(_hierarchy)}}
        case None:  # How mobilecli asks whether the server is up.
            reply = {"error": {"code": -32600, "message": "Invalid Request"}}
        case method:
            raise NotImplementedError(f"The stand-in for DeviceServer lacks {method}.")
    body = json.dumps({"jsonrpc": "2.0", "id": call.get("id")} | reply).encode()
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\nConnection: close\r\n\r\n" % len(body) + body


def _hierarchy(windows):
    return [_node(each, each.root) for each in windows if each.kind is not WindowKind.INPUT_METHOD]


def _node(window, placed, selected=False):
    view, box = placed.view, placed.visible
    selected = selected or view.selected
    return attributes(window, placed, selected) | {
        "text": view.text,  # It leaves out a hint that shows as the text.
        "visible": True,
        "rect": {"x": box.left, "y": box.top, "width": box.width, "height": box.height},
        "children": [_node(window, child, selected) for child in shown_children(placed)],
    }
