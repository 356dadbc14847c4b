"""getevent (getevent.c), which shows what the hardware reports."""

from getopt import GetoptError, gnu_getopt
from itertools import count

from pinky.simulator.shell.process import KILLED, Exit, Process, encode
from pinky.simulator.system.input_devices import ACCELEROMETER, CODES, NODES, Event, Node

_USAGE = (
    "Usage: getevent [-t] [-n] [-s switchmask] [-S] [-v [mask]] [-d] [-p] [-i] [-l] [-q] "
    "[-c count] [-r] [device]"
)
_TYPES = {"SYN": ("EV_SYN", 0), "KEY": ("EV_KEY", 1), "BTN": ("EV_KEY", 1), "ABS": ("EV_ABS", 3)}
_BUFFER = 4096
_SENSOR_SECONDS = 0.1


class _Stdio:
    """C's standard output, which holds lines back unless it is a terminal."""

    def __init__(self, process: Process) -> None:
        self._sink = process.stdout
        self._terminal = process.session.terminal and process.stdout is process.session.stdout
        self._held = b""

    def print(self, *lines: str) -> None:
        self._held += encode("".join(f"{line}\n" for line in lines))
        self.flush(keep=0 if self._terminal else len(self._held) % _BUFFER)

    def flush(self, keep: int = 0) -> None:
        end = len(self._held) - keep
        ready, self._held = self._held[:end], self._held[end:]
        if ready:
            self._sink(ready)


async def getevent(process: Process) -> int:
    try:
        options, paths = gnu_getopt(list(process.args), "lpqt")
    except GetoptError:
        raise Exit(1, _USAGE) from None
    if len(paths) > 1:
        raise Exit(1, _USAGE)
    flags, output = dict(options), _Stdio(process)
    nodes = _open(process, paths)
    for number, node in enumerate(nodes, 1):
        if "-p" in flags or not (paths or "-q" in flags):
            output.print(f"add device {number}: {node.path}", f'  name:     "{node.name}"')
        if "-p" in flags:
            output.print(*_abilities(node, "-l" in flags))
    if "-p" in flags:
        output.flush()
        return 0

    def read(node: Node, events: list[Event]) -> None:
        if node in nodes:
            uptime = process.phone.reactor.seconds() - process.phone.booted
            prefix = f"[{uptime:15.6f}] " if "-t" in flags else ""
            prefix += "" if paths else f"{node.path}: "
            output.print(*(prefix + _event(event, "-l" in flags) for event in events))

    readers = process.phone.input_devices.readers
    readers.append(read)
    try:
        for tick in count():
            await process.sleep(_SENSOR_SECONDS)
            if process.phone.faults.getevent_dies.strikes():
                break
            jitter = tick % 7 - 3
            read(ACCELEROMETER, [("ABS_X", jitter), ("ABS_Z", 16384 - jitter), ("SYN_REPORT", 0)])
    finally:
        readers.remove(read)
    raise Exit(KILLED, "Killed")


def _open(process: Process, paths: list[str]) -> list[Node]:
    nodes = [node for node in NODES if node.path in paths or not paths]
    if not nodes:
        raise Exit(1, f"could not open {paths[0]}, No such file or directory")
    if not process.phone.faults.getevent_denied.strikes():
        return nodes
    refusals = "\n".join(f"could not open {node.path}, Permission denied" for node in nodes)
    if paths:
        raise Exit(1, refusals)
    process.warn(refusals)  # It goes on, and waits for a device that it can open.
    return []


def _abilities(node: Node, labels: bool) -> list[str]:
    def named(code: str) -> str:
        return f" {code:<21}" if labels else f" {CODES[code]:04x} "

    axes = [
        f"{named(axis)} : value 0, min {least}, max {most}, fuzz 0, flat 0, resolution 0"
        for axis, (least, most) in node.axes.items()
    ]
    kinds = {
        "KEY (0001)": ["".join(map(named, node.keys))] if node.keys else [],
        "ABS (0003)": axes,
    }
    return [
        "  events:",
        *(f"    {kind}:" + f"\n{' ' * 15}".join(rows) for kind, rows in kinds.items() if rows),
        "  input props:",
        *(f"    {name}" for name in node.properties or ["<none>"]),
    ]


def _event(event: Event, labels: bool) -> str:
    code, value = event
    (kind, number), digits = _TYPES[code[:3]], f"{value & 0xFFFFFFFF:08x}"
    if not labels:
        return f"{number:04x} {CODES[code]:04x} {digits}"
    return f"{kind:<12} {code:<20} {('UP', 'DOWN')[value] if kind == 'EV_KEY' else digits:<20}"
