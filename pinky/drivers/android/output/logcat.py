"""One user id's lines of the log (liblog's logprint.cpp), and whose id that is."""

import re
from collections.abc import Iterable, Sequence

from attrs import frozen

from pinky.model.logs import Level, LogLine

_LEVELS = dict(zip("VDIWEF", Level, strict=True))
_LINE = re.compile(r" *(\d{1,20}\.\d+) +(\d{1,10}) +(\d{1,10}) +\d+ ([VDIWEF]) (.*?): (.*)")
_JAVA_CRASH = "AndroidRuntime: FATAL EXCEPTION"
_SIGNAL = "libc: Fatal signal"
_TOMBSTONE = "DEBUG: *** *** ***"


@frozen(kw_only=True)
class Package:
    app_id: int  # Its user id, for the phone's first user.
    flags: frozenset[str]
    shared: bool  # Other packages may run under that id.


def parse_package(output: str, name: str) -> Package | None:
    """From `dumpsys package NAME`, where an updated system app is listed twice."""
    start = re.search(rf"^  Package \[{re.escape(name)}\] .*", output, re.MULTILINE)
    text = output[start.end() :] if start else ""
    # The app chooses some of the dump's text, such as its version's name, and could forge lines.
    # Only a system app has a second set of flags, and to pass for one of those gains it nothing.
    ids = set(re.findall(r"^    (?:appId|userId)=(\d{1,10})", output, re.MULTILINE))
    flags = [set(each.split()) for each in re.findall(r"^    pkgFlags=\[(.*)\]$", text, re.M)]
    if len(ids) != 1 or not flags or (len(flags) > 1 and "SYSTEM" not in flags[0]):
        return None
    shared = "\n    sharedUser=" in text
    return Package(app_id=int(ids.pop()), flags=frozenset(flags[0]), shared=shared)


def logcat_command(uid: int, buffers: Iterable[str], most: int) -> str:
    """grep does what `--uid` does from Android 12 on. The phone's time comes last."""
    chosen = " ".join(f"-b {each}" for each in buffers)
    return (
        f"logcat -d {chosen} -v threadtime -v epoch -v uid"
        f" | grep -E '^ *[0-9.]+ +{uid} ' | tail -n {most}; date +%s.%N"
    )


def parse_log(output: str, uid: int) -> list[LogLine] | None:
    """None when the output does not end with the time."""
    *rows, last = output.removesuffix("\n").split("\n")
    if not (clock := re.match(r"\d{1,20}(\.\d+)?", last)):  # An old `date` has no %N.
        return None
    now = float(clock[0]) + (0 if clock[1] else 1)
    return [
        LogLine(
            age=max(0, now - float(found[1])),
            process=int(found[3]),
            level=_LEVELS[found[4]],
            text=f"{found[5].rstrip(' ')}: {found[6]}",
        )
        for found in map(_LINE.match, rows)
        if found and int(found[2]) == uid
    ]


def crash_reports(lines: Sequence[LogLine]) -> list[tuple[LogLine, ...]]:
    """A native crash is a line from the dying process, then a dump by a child under its id."""
    reports: list[list[LogLine]] = []
    latest: dict[int, list[LogLine]] = {}  # By process, since two may crash at once.
    for line in lines:
        if line.text.startswith((_JAVA_CRASH, _SIGNAL, _TOMBSTONE)):
            signalled = bool(reports) and reports[-1][-1].text.startswith(_SIGNAL)
            if not (signalled and line.text.startswith(_TOMBSTONE)):
                reports.append([])
            latest[line.process] = reports[-1]
        if line.process in latest:
            latest[line.process].append(line)
    return [tuple(report) for report in reports]
