"""Pinky's one session with WebDriverAgent, and its settings."""

import re
from contextlib import suppress
from typing import Any

from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import CutOff, Line, Rejected, Request, garbled, value_of
from pinky.drivers.ios.wda.permit import Permit
from pinky.model.errors import Refusal, Status

MOST_LEVELS = 60  # XCTest fails a little past this.

_SETTINGS = {
    "snapshotMaxDepth": MOST_LEVELS,
    # Whose is this point decides what is in front. By default it lies where banners show.
    "activeAppDetectionPoint": "160,280",
    # Pinky does its own settling.
    "waitForIdleTimeout": 0,
    "animationCoolOffTimeout": 0,
    # So that one request says which field has the focus, and what it holds.
    "shouldUseCompactResponses": False,
    "elementResponseAttributes": "type,rect,attribute/value,attribute/placeholderValue",
    "screenshotQuality": 0,  # Lossless.
    "mjpegServerFramerate": 15,
    "mjpegServerScreenshotQuality": 50,
    "mjpegScalingFactor": 50,
    "mjpegFixOrientation": True,
}
_FRONT = "auto"
_IN_FOREGROUND = 4
_LOST = "invalid session id"
# These are raised before the phone is touched.
_WITHOUT_EFFECT = ("unknown command", "invalid argument", "unsupported operation", "no such alert")
_ID = re.compile("[0-9A-Za-z-]{1,64}")
_TAKEN = "Another tool keeps taking WebDriverAgent's session, as Appium does. Close that tool."


class SessionLost(Refusal):
    def __init__(self, *, midway: bool = False) -> None:
        self.midway = midway  # The request may have begun, and then it runs to its end.
        super().__init__(
            Status.STALE,
            "WebDriverAgent lost its session, and a new one can change the screen. Look again.",
        )


class Session:
    """Each method but `close` is for a turn on the line."""

    def __init__(self, line: Line, limits: Limits) -> None:
        self.line = line
        self._limits = limits
        self._id = ""
        self._subject: str | None = None  # The app that it is about. None if that is in doubt.

    async def open(self) -> None:
        """Unless it is open. It names no app, or WebDriverAgent would end that app with it."""
        if self._id:
            return
        request = Request("POST", "/session", {"capabilities": {"alwaysMatch": {}}})
        match value_of(await self.line.fetch(request, self._limits.answer)):
            case {"sessionId": str(id)} if _ID.fullmatch(id):
                request = Request("POST", f"/session/{id}/appium/settings", {"settings": _SETTINGS})
            case _:
                raise garbled()
        try:
            await self.line.fetch(request, self._limits.answer)
        except Rejected as rejected:
            raise taken() if rejected.code == _LOST else rejected from None
        self._id, self._subject = id, _FRONT

    async def close(self) -> None:
        if self._id:
            with suppress(Refusal):
                async with self.line.turn(0):
                    await self._fetch(Request("DELETE", ""), self._limits.grace)

    async def ask(self, path: str) -> Any:
        """What takes no session is always about the app in front."""
        return value_of(await self.read(path, self._limits.answer))

    async def read(self, path: str, seconds: float) -> bytes:
        try:
            return await self.line.fetch(Request("GET", path), seconds)
        except CutOff:  # The next try says why.
            return await self.line.fetch(Request("GET", path), seconds)

    async def look(self, path: str, seconds: float | None = None, *, at: str = _FRONT) -> bytes:
        await self.turn_to(at)
        return await self._fetch(Request("GET", path), seconds or self._limits.answer)

    async def is_in_front(self, app_id: str) -> bool:
        request = Request("POST", "/wda/apps/state", {"bundleId": app_id})
        return bool(value_of(await self._fetch(request, self._limits.answer)) == _IN_FOREGROUND)

    async def act(self, permit: Permit, path: str, body: dict[str, Any], lasts: float = 0) -> None:
        """Send an input, once."""
        await self.post(permit, path, body, lasts + self._limits.answer)

    async def post(self, permit: Permit, path: str, body: dict[str, Any], seconds: float) -> Any:
        await self.turn_to(_FRONT)
        sent_before = permit.sent
        try:
            return value_of(await self._fetch(Request("POST", path, body), seconds, permit))
        except Rejected as rejected:
            if rejected.code in _WITHOUT_EFFECT:
                permit.sent = sent_before
            raise
        except SessionLost as lost:
            if not lost.midway:
                permit.sent = sent_before
            raise

    async def turn_to(self, app_id: str = _FRONT) -> None:
        if self._subject != app_id:
            self._subject = None
            settings = {"settings": {"defaultActiveApplication": app_id}}
            await self._fetch(Request("POST", "/appium/settings", settings), self._limits.answer)
            self._subject = app_id

    async def _fetch(self, request: Request, seconds: float, permit: Permit | None = None) -> bytes:
        if not self._id:
            raise SessionLost
        request = Request(request.method, f"/session/{self._id}{request.path}", request.body)
        try:
            return await self.line.fetch(request, seconds, permit.spend if permit else None)
        except Rejected as rejected:
            if rejected.code != _LOST:
                raise
            self._id = ""
            raise SessionLost(midway=rejected.abandoned) from None


def taken() -> Refusal:
    return Refusal(Status.DEVICE_BUSY, _TAKEN)
