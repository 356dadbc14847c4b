"""The unified log, which is only ever streamed, and crash reports."""

import json
import plistlib
from datetime import UTC, datetime
from pathlib import PurePosixPath
from struct import Struct
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from pinky.simulator.iphone.lockdown.plists import Plist, PlistService
from pinky.simulator.iphone.services.afc import Tree
from pinky.simulator.iphone.system.bundles import program_name, program_of

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

_LEVELS = {"notice": 0x00, "info": 0x01, "debug": 0x02, "error": 0x10, "fault": 0x11}
# The process and its path's length, the time, the level, and the lengths of the other texts.
_RECORD = Struct("<9xI24xH16xQIxB38xHI4xH2xH6x")
_RELAY = "/usr/libexec/diagnosticd"


class Logs:
    def __init__(self, phone: "SimulatedIphone") -> None:
        self.listeners: list[OsTraceRelay] = []
        self.reports = Tree()  # What a computer can read.
        self.unmoved: dict[PurePosixPath, bytearray] = {}
        self._phone = phone

    def write(self, bundle_id: str, category: str, message: str, level: str = "notice") -> None:
        program = program_of(self._phone.screen.apps[bundle_id])
        self.write_as(program, self._phone.pid(bundle_id) or 0, category, message, level)

    def write_as(
        self, program: str, pid: int, category: str, message: str, level: str = "notice"
    ) -> None:
        texts = [f"{each}\0".encode() for each in (program, program, message, "app", category)]
        seconds, micros = divmod(int(self._phone.reactor.seconds() * 1e6), 10**6)
        path_size, *sizes = map(len, texts)
        record = _RECORD.pack(pid, path_size, seconds, micros, _LEVELS[level], *sizes)
        record += b"".join(texts)
        for listener in self.listeners:
            listener.transport.write(b"\x02" + len(record).to_bytes(4, "little") + record)

    def crash(self, bundle_id: str, reason: str, ago: float = 0) -> None:
        """The app aborts, and iOS writes a report."""
        phone, app = self._phone, self._phone.screen.apps[bundle_id]
        name = program_name(app)
        at = datetime.fromtimestamp(phone.reactor.seconds() - ago, UTC)
        header = {
            "app_name": name,
            "timestamp": f"{at:%Y-%m-%d %H:%M:%S}.00 +0000",
            "app_version": "1.0",
            "build_version": "1",
            "bundleID": bundle_id,
            "bug_type": "309",
        }
        frames = [
            {"imageIndex": 0, "imageOffset": 49876, "symbol": "__pthread_kill"},
            {"imageIndex": 1, "imageOffset": 16712},
        ]
        body = {
            "pid": phone.pid(bundle_id) or 0,
            "procPath": program_of(app),
            "exception": {"type": "EXC_CRASH", "signal": "SIGABRT"},
            "termination": {"namespace": "SIGNAL", "indicator": "Abort trap: 6"},
            "asi": {"libswiftCore.dylib": [reason]},
            "faultingThread": 0,
            "threads": [{"triggered": True, "frames": frames}],
            "usedImages": [{"name": "libsystem_kernel.dylib"}, {"name": name}],
        }
        report = f"{json.dumps(header)}\n{json.dumps(body, indent=2)}"
        self.unmoved[PurePosixPath(f"/{name}-{at:%Y-%m-%d-%H%M%S}.ips")] = bytearray(
            report.encode()
        )
        with phone.screen.acting():
            phone.screen.stop(app)


class OsTraceRelay(PlistService):
    def answer(self, request: Plist) -> None:
        streams = request.get("Request") == "StartActivity" and request.get("Pid") == -1
        reply = plistlib.dumps({"Status": "RequestSuccessful" if streams else "RequestFailed"})
        self.transport.write((4).to_bytes(4, "little") + len(reply).to_bytes(4, "little") + reply)
        if streams:
            self.phone.logs.listeners.append(self)
            self.phone.logs.write_as(_RELAY, 88, "stream", "A client began to stream the log.")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self in self.phone.logs.listeners:
            self.phone.logs.listeners.remove(self)


class CrashReportMover(Protocol):
    transport: Any

    def __init__(self, phone: "SimulatedIphone") -> None:
        self._logs = phone.logs

    def connectionMade(self) -> None:
        self._logs.reports.files |= self._logs.unmoved
        self._logs.unmoved.clear()
        self.transport.write(b"ping\0")
