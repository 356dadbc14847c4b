"""Makes a few lines of an .ips crash report, which is a line of JSON and then a page of it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any

from pinky.model.characters import whole_characters
from pinky.model.logs import Level, LogLine

_CRASH = "309"  # Reports of other kinds can describe other processes too.
_MOST_LINES, _LONGEST_LINE = 200, 1000
_MALFORMED = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError


def summary_of(report: str, bundle_id: str, now: float) -> tuple[LogLine, ...]:
    """Nothing, unless it says that it is a crash of this app."""
    first, _, rest = report.partition("\n")
    try:
        header = json.loads(first)
        if (header["bundleID"], header["bug_type"]) != (bundle_id, _CRASH):
            return ()
        at = datetime.strptime(header["timestamp"], "%Y-%m-%d %H:%M:%S.%f %z").timestamp()
    except _MALFORMED:
        return ()
    version = f"{header.get('app_version')} ({header.get('build_version')})"
    texts, pid = [f"Crash of {bundle_id} {version}"], 0
    try:
        body = json.loads(rest)
        pid = int(body["pid"])
        texts.extend(islice(_described(body), _MOST_LINES))
    except _MALFORMED:
        texts.append("The rest of the report is too large or cannot be read.")
    age = max(0, now - at)
    return tuple(
        LogLine(
            age=age, process=pid, level=Level.FATAL, text=whole_characters(text[:_LONGEST_LINE])
        )
        for text in texts
    )


def _described(body: dict[str, Any]) -> Iterator[str]:
    exception, images = body.get("exception", {}), body.get("usedImages", [])
    yield f"Exception: {exception.get('type')} ({exception.get('signal')})"
    termination = body.get("termination", {})
    for reason in (termination.get("indicator"), *termination.get("reasons", ())):
        if reason:
            yield f"Termination: {reason}"
    for library, messages in body.get("asi", {}).items():
        yield from (f"{library}: {message}" for message in messages)
    if thrown := body.get("lastExceptionBacktrace"):
        yield "Last exception backtrace:"
        yield from _frames(thrown, images)
    if (thread := body.get("faultingThread")) is not None:
        yield f"Thread {thread} crashed:"
        yield from _frames(body["threads"][thread]["frames"], images)


def _frames(frames: list[dict[str, Any]], images: list[dict[str, Any]]) -> Iterator[str]:
    for number, frame in enumerate(frames):
        image = "???"
        with suppress(LookupError):
            image = images[frame["imageIndex"]]["name"]
        place = frame.get("symbol") or f"+{frame.get('imageOffset', 0):#x}"
        source = (
            f" ({frame['sourceFile']}:{frame.get('sourceLine')})" if "sourceFile" in frame else ""
        )
        yield f"{number} {image} {place}{source}"
