"""agent-device's snapshot helper: an instrumentation that keeps a session on a TCP port."""

import base64
import json
from contextlib import contextmanager
from unittest.mock import patch
from xml.sax.saxutils import quoteattr

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.model.geometry import Point
from pinky.simulator.adb.services import SERVICES
from pinky.simulator.shell.process import Exit
from pinky.simulator.shell.programs import PROGRAMS
from pinky.simulator.system.keycodes import key_name
from pinky.simulator.ui.fonts import DENSITY
from tests.benchmarks.peers.standins.automation import (
    WINDOW_TYPES,
    Automation,
    Exchange,
    attributes,
    shown_children,
)

_PACKAGE = "com.callstack.agentdevice.snapshothelper"
_PROTOCOL = {
    "agentDeviceProtocol": "android-snapshot-helper-v1",
    "helperApiVersion": 2,
    "outputFormat": "uiautomator-xml",
}
_COMMANDS = "input,screenshot,focus,snapshot-immediate,snapshot-short-idle,app"
_QUIET_MS = 100
_MOST_WAIT_MS = {"snapshot": 500, "snapshot-short-idle": 100, "snapshot-immediate": 0}
_ONLY_IF_TRUE = ("clickable", "focusable", "focused", "scrollable", "password")


@contextmanager
def snapshot_helper(phone):
    sessions = {}
    real_am, real_cmd = PROGRAMS["am"], PROGRAMS["cmd"]

    async def am(process):
        if process.args[0] != "instrument":
            return await real_am(process)
        port = process.args[process.args.index("sessionPort") + 1]
        with Automation(phone) as automation:
            session = sessions[port] = _Session(phone, automation)
            ready = _PROTOCOL | {"sessionReady": "true", "sessionCommands": _COMMANDS}
            process.print(*(f"INSTRUMENTATION_STATUS: {k}={v}" for k, v in ready.items()))
            process.print("INSTRUMENTATION_STATUS_CODE: 2")
            try:
                await session.ended
            finally:
                del sessions[port]
        return 0

    async def cmd(process):
        if process.args[0] == "clipboard":
            raise Exit(0, "No shell command implementation.")  # As Android answers.
        if process.args[-2:] != ("--show-versioncode", _PACKAGE):
            return await real_cmd(process)
        process.print(f"package:{_PACKAGE} versionCode:{2**31 - 1}")  # So none is installed.
        return 0

    def tcp(phone, options, port):
        session = sessions.get(port)
        return session and Exchange(lambda request: request.endswith(b"\n"), session.answer)

    with patch.dict(PROGRAMS, am=am, cmd=cmd), patch.dict(SERVICES, tcp=tcp):
        yield


class _Session:
    def __init__(self, phone, automation):
        self._phone, self._automation = phone, automation
        self.ended = Deferred()

    async def answer(self, request):
        command, request_id, *encoded = request.decode().split()
        payload = json.loads(base64.b64decode(encoded[0])) if encoded else None
        body = b""
        if command in _MOST_WAIT_MS:
            await self._automation.wait_for_idle(_QUIET_MS, _MOST_WAIT_MS[command])
            body = self._automation.read(_hierarchy)
            facts = self._capture_facts(body)
        else:
            facts = await getattr(self, f"_{command}")(payload) or {}
        headers = _PROTOCOL | {"requestId": request_id, "ok": "true"} | facts
        return "".join(f"{k}={v}\n" for k, v in headers.items()).encode() + b"\n" + body

    def _capture_facts(self, xml):
        size = self._phone.screen.size
        return {
            "rootPresent": "true",
            "cacheInvalidated": "true",
            "captureMode": "interactive-windows",
            "windowCount": xml.count(b"window-index="),
            "missingRootWindowTypes": "",
            "nodeCount": xml.count(b"<node"),
            "truncated": "false",
            "pixelDensity": DENSITY / 160,
            "displayWidth": size.width,
            "displayHeight": size.height,
            "byteLength": len(xml),
        }

    async def _quit(self, _):
        self._phone.reactor.callLater(0, self.ended.callback, None)

    async def _focus(self, _):
        return {"windowType": 1, "focusedPackage": self._phone.screen.focused_package}

    async def _viewport(self, _):
        await self._automation.wait_for_idle(_QUIET_MS, _MOST_WAIT_MS["snapshot"])
        size = self._phone.screen.size
        return {"x": 0, "y": 0, "width": size.width, "height": size.height}

    async def _app(self, launch):
        self._phone.open(launch["packageName"])
        return {"launchOutputBase64": base64.b64encode(b"Status: ok\n").decode()}

    async def _input(self, action):
        if action["kind"] == "key":
            self._phone.keys.press(key_name(str(action["keyCode"])))
            return
        self._phone.touchscreen.stroke(_point(action), _point(action), 0)
        if action["kind"] == "fill":
            with self._phone.screen.acting():
                field = self._phone.screen.focused.editing
                field.clear()
                field.insert(action["text"])

    async def _gesture(self, plan):
        (finger,) = plan["pointers"]
        first, *rest = finger["samples"]
        clock, touchscreen = self._phone.reactor, self._phone.touchscreen
        began = clock.seconds()
        touchscreen.down(_point(first))
        for sample in rest:
            await deferLater(clock, max(0, began + sample["offsetMs"] / 1000 - clock.seconds()))
            touchscreen.move(_point(sample))
        touchscreen.up(_point(rest[-1]))
        return {"kind": plan["kind"], "injectedEvents": len(rest) + 2}


def _point(place):
    return Point(round(place["x"]), round(place["y"]))


def _hierarchy(windows):
    roots = (
        _node(window, window.root, index, False, _window_facts(window, index, len(windows)))
        for index, window in enumerate(windows)
    )
    return f'<hierarchy rotation="0">{"".join(roots)}</hierarchy>'.encode()


def _window_facts(window, index, count):
    return {
        "window-index": index,
        "window-type": WINDOW_TYPES[window.kind],
        "window-layer": count - 1 - index,
        "window-active": window.focused,
        "window-focused": window.focused,
        "window-bounds": _bounds(window.root.visible),
    }


def _node(window, placed, index, selected, more):
    view = placed.view
    selected = selected or view.selected
    facts = {"index": index, **more, **attributes(window, placed, selected)}
    facts |= {
        "hint-showing": bool(view.hint) and not view.text,
        "editable": view.field is not None,
        "visible-to-user": True,
        "drawing-order": index + 1 if placed.path else 0,
        "bounds": _bounds(placed.visible),
    }
    if not facts.pop("checkable"):
        del facts["checked"]
    if placed.reach:
        facts["can-scroll-forward"] = view.scroll.offset < placed.reach
        facts["can-scroll-backward"] = view.scroll.offset > 0
    tag = " ".join(
        f"{name}={quoteattr(str(value).lower() if isinstance(value, bool) else str(value))}"
        for name, value in facts.items()
        if name == "text" or (value != "" and (value or name not in _ONLY_IF_TRUE))
    )
    children = enumerate(shown_children(placed))
    inner = "".join(_node(window, child, at, selected, {}) for at, child in children)
    return f"<node {tag}>{inner}</node>" if inner else f"<node {tag} />"


def _bounds(box):
    return f"[{box.left},{box.top}][{box.right},{box.bottom}]"
