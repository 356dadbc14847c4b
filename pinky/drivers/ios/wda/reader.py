"""Everything that only looks at the phone. It sends no input."""

from base64 import b64decode
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from attrs import evolve, frozen

from pinky.drivers.ios.backend import Catalog
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Rejected, Unanswered, garbled, value_of
from pinky.drivers.ios.wda.session import Session, SessionLost, taken
from pinky.drivers.ios.wda.source import Focus, Prompt, Scene, Source, compose
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Rect, Size
from pinky.model.phones import App, Picture, Snapshot
from pinky.screen.ios import SPRINGBOARD
from pinky.screen.markup import BadTree
from pinky.threads import Overdue, Threads

T = TypeVar("T")

DOUBTED_NODES = 1500  # From a few thousand on, XCTest drops nodes without a word.

# The first three cost a round trip for each node. The others say nothing that is used.
_SOURCE = (
    "/source?format=json&excluded_attributes="
    "visible,accessible,nativeAccessibilityElement,focused,frame,nativeFrame"
)
_UNKNOWN = ("", "unknown")
_IMAGE_STARTS = (b"\x89PNG", b"\xff\xd8")
# From iOS 18. It is a process of its own, which XCTest does not count among the active apps.
_CONTACTS_PROMPT = "com.apple.ContactsUI.LimitedAccessPromptView"
_UNSEEN_PROMPT = (
    "iOS is asking which contacts to share, in a prompt that Pinky cannot read, so nothing was "
    "sent. Call phone_handoff."
)
_TRUNCATED = (
    "The tree may be truncated: it is very large, and two reads of it differ. Go to a shorter "
    "screen, or call phone_handoff."
)


@frozen
class Sighting:
    snapshot: Snapshot
    prompt: Prompt | None = None
    focus: Focus | None = None


class Reader:
    def __init__(self, gear: Gear, session: Session, catalog: Catalog, limits: Limits) -> None:
        self._session, self._catalog, self._limits = session, catalog, limits
        self._clock, self._reactor = gear.clock, gear.ports.link.reactor
        self._testimony = gear.testimony
        self._size = Size(0, 0)
        self.scale = 1.0  # Pixels to a point.
        self.latest: Sighting | None = None

    async def start(self) -> None:
        async with self._session.line.turn(self._limits.tree):
            await self._session.open()
            match await self._session.ask("/wda/screen"):
                case {"scale": int(scale) | float(scale)} if 1 <= scale <= 4:
                    self.scale = scale
                case _:
                    raise garbled()
            await self.size()

    async def read(self) -> Snapshot:
        began = self._clock.seconds()
        deadline = began + self._limits.tree
        try:
            async with self._session.line.turn(self._limits.tree):
                seen = await self._read_in_a_session(deadline)
        except Unanswered as trouble:
            seen = Sighting(Snapshot(size=self._size, app=None, tree=None, problem=str(trouble)))
        if app := seen.snapshot.app:  # Its name may take the worker, so it is no part of the turn.
            named = await self._catalog.named(app.id)
            seen = evolve(seen, snapshot=evolve(seen.snapshot, app=named))
        self.latest = seen
        self._testimony.read(seen.snapshot, began, self._clock.seconds(), alert=bool(seen.prompt))
        return seen.snapshot

    async def glimpse(self) -> None:
        """For the testimony. It waits for no other turn."""
        async with self._session.line.turn(0):
            began, app_id = self._clock.seconds(), await self.front()
            locked = app_id in (None, SPRINGBOARD) and await self.locked()
            ended = self._clock.seconds()
        app = await self._catalog.named(app_id) if app_id else None
        self._testimony.glimpsed(app, locked=locked, began=began, ended=ended)

    async def is_locked(self) -> bool:
        async with self._session.line.turn(self._limits.tree):
            return await self.locked()

    async def screenshot(self) -> Picture:
        async with self._session.line.turn(self._limits.tree):
            before = await self.front()
            body = await self._session.read("/screenshot", self._limits.answer)
            # The reads on both sides may be further apart than a banner lasts.
            banners = await self._banners() if before != SPRINGBOARD else ()
            after = await self.front()
        image = await self._off_the_reactor(partial(_image, body))
        earlier = self.latest.snapshot.foreign if self.latest else ()
        foreign = tuple(dict.fromkeys((*earlier, *banners)))
        return Picture(data=image, app_id=before if before == after else None, foreign=foreign)

    async def capture(self) -> bytes:
        async with self._session.line.turn(self._limits.tree):
            body = await self._session.read("/screenshot", self._limits.answer)
        return await self._off_the_reactor(partial(_image, body))

    # The rest is for a turn on the line.

    async def locked(self) -> bool:
        locked = await self._session.ask("/wda/locked")
        if not isinstance(locked, bool):
            raise garbled()
        return locked

    async def front(self) -> str | None:
        match await self._session.ask("/wda/activeAppInfo"):
            case {"bundleId": str(app_id)} if app_id not in _UNKNOWN:
                return app_id
        return None

    async def touchable_app(self) -> str | None:
        """The app in front. It refuses if a prompt that no tree has lies over that."""
        if await self._session.is_in_front(_CONTACTS_PROMPT):
            raise Refusal(Status.SCREEN_UNREADABLE, _UNSEEN_PROMPT)
        return await self.front()

    async def active_apps(self) -> list[object]:
        match value_of(await self._session.look("/wda/apps/list")):
            case list(apps):
                return [app.get("bundleId") for app in apps if isinstance(app, dict)]
        raise garbled()

    async def size(self) -> Size:
        """As the app in front is turned. `/wda/screen` goes by SpringBoard, which never turns."""
        match await self._session.ask("/window/size"):
            case {"width": int(x) | float(x), "height": int(y) | float(y)} if all(
                1 <= side < 10_000 for side in (x, y)
            ):
                self._size = Size(round(x * self.scale), round(y * self.scale))
                return self._size
        raise Unanswered("The app's frame is not a screen's, so no touch can be aimed. Try again.")

    async def focus(self) -> Focus | None:
        match await self._unless("no such element", "/element/active"):
            case None:
                return None
            case dict(element):
                return Focus.of(element, self.scale)
        raise garbled()

    async def alert_text(self) -> str | None:
        text = await self._unless("no such alert", "/alert/text")
        return None if text is None else str(text)

    async def _banners(self) -> tuple[Rect, ...]:
        body = await self._session.look(_SOURCE, at=SPRINGBOARD)
        try:
            system = await self._off_the_reactor(partial(Source, body, self.scale))
        except BadTree as trouble:
            raise Unanswered(str(trouble)) from None
        return system.banners(self._size)

    async def _unless(self, absent: str, path: str) -> Any:
        try:
            return value_of(await self._session.look(path))
        except Rejected as rejected:
            if rejected.code != absent:
                raise
            return None

    async def _read_in_a_session(self, deadline: float) -> Sighting:
        for _ in range(2):
            try:
                return await self._read(deadline)
            except SessionLost:
                continue
        raise taken()

    async def _read(self, deadline: float) -> Sighting:
        if await self.locked():
            return Sighting(Snapshot(size=self._size, app=None, tree=None, locked=True))
        await self._session.open()
        for _ in range(2):
            app_id, size = await self.front(), await self.size()
            blank = Snapshot(size=size, app=_app(app_id), tree=None)
            try:
                scene = await self._scene(app_id or "", size, deadline)
            except (BadTree, Unanswered) as trouble:
                return Sighting(evolve(blank, problem=str(trouble)))
            # The tree does not say whose it is, and could be a blocked app's.
            if await self.front() == app_id:
                snapshot = evolve(blank, tree=scene.tree, foreign=scene.foreign)
                if keyboard := scene.keyboard:
                    snapshot = evolve(snapshot, keyboard_shown=True, keyboard_area=keyboard)
                return Sighting(snapshot, scene.prompt, scene.focus)
        raise Unanswered("The app in front kept changing during the read. Try again.")

    async def _scene(self, app_id: str, size: Size, deadline: float) -> Scene:
        def left() -> float:
            if (seconds := deadline - self._clock.seconds()) <= 0:
                raise Unanswered("The screen takes WebDriverAgent too long to read. Try again.")
            return float(seconds)

        async def parsed(body: bytes) -> Source:
            return await self._off_the_reactor(partial(Source, body, self.scale))

        app = await parsed(await self._session.read(_SOURCE, left()))
        if len(app.tags) >= DOUBTED_NODES:
            again = await parsed(await self._session.read(_SOURCE, left()))
            if [tag.name for tag in again.tags] != [tag.name for tag in app.tags]:
                raise BadTree(_TRUNCATED)
        focus = await self.focus() if app.takes_text else None
        system = None
        if app_id != SPRINGBOARD:  # An app's tree has none of the system's alerts and banners.
            system = await parsed(await self._session.look(_SOURCE, left(), at=SPRINGBOARD))
        else:  # As any other read does, find out whether the session is still there.
            await self._session.look("/appium/settings")
        return await self._off_the_reactor(partial(compose, app, app_id, system, focus, size))

    async def _off_the_reactor(self, work: Callable[[], T]) -> T:
        try:
            return await _threads(self._reactor).run(work, self._limits.answer)
        except Overdue:
            raise Unanswered("This computer is too busy to read the screen. Try again.") from None


@cache
def _threads(reactor: Any) -> Threads:
    """Backends come and go, and a pool ends only with its reactor."""
    return Threads(reactor, "Reading an iPhone's screen", 2)


def _app(app_id: str | None) -> App | None:
    return App(id=app_id, name=app_id, home=app_id == SPRINGBOARD) if app_id else None


def _image(body: bytes) -> bytes:
    try:
        image = b64decode(value_of(body))
    except (TypeError, ValueError):
        raise garbled() from None
    if not image.startswith(_IMAGE_STARTS):
        raise Unanswered("WebDriverAgent's screenshot is no image. Try again.")
    return image
