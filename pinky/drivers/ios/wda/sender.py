"""Sends an agent's input, if the phone is still as it was when policy judged it."""

from functools import partial

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.backend import Catalog
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.refusals import no_such_key, stale
from pinky.drivers.ios.springboard import back_swipe
from pinky.drivers.ios.wda.keyboard import KEYS, MOST_CHARACTERS, Keyboard
from pinky.drivers.ios.wda.launcher import Launcher
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Rejected
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.reader import Reader, Sighting
from pinky.drivers.ios.wda.session import Session
from pinky.drivers.ios.wda.source import Focus, Prompt
from pinky.drivers.ios.wda.touches import Gesture, touch_for
from pinky.drivers.ios.wda.witness import Witness
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.inputs import (
    Clear,
    CursorToEnd,
    Drag,
    Input,
    Key,
    Launch,
    Pinch,
    Press,
    Strokes,
    Swipe,
    Tap,
    Type,
)


class Sender:
    def __init__(
        self, gear: Gear, catalog: Catalog, session: Session, reader: Reader, limits: Limits
    ) -> None:
        self._gear, self._catalog, self._limits = gear, catalog, limits
        self._session, self._reader = session, reader
        self.keyboard = Keyboard(gear, session, reader, limits)
        self._launcher = Launcher(gear, session, reader, limits)
        self.witness = Witness(gear.clock, reader.read)

    def check(self, input: Input) -> None:
        match input:
            case Press(key) if key not in (*KEYS, Key.BACK, Key.HOME):
                raise no_such_key(key)
            case Tap() | Swipe() | Drag() | Pinch() | Strokes():
                touch_for(input, 1)

    async def send(self, input: Input) -> None:
        self.check(input)
        if isinstance(input, Type) and len(input.text) > MOST_CHARACTERS:
            raise Refusal(Status.UNSUPPORTED, f"Type at most {MOST_CHARACTERS} characters at once.")
        if isinstance(input, Launch) and await self._catalog.find(input.app.id) is None:
            raise Refusal(Status.NOT_FOUND, "That app is not on the iPhone. phone_apps lists them.")
        seen, permit = self._reader.latest, Permit(self._gear, self._limits, for_task=True)
        try:
            await permit.run(self._session.line, partial(self._send, input, seen))
        finally:
            if permit.sent:
                self._reader.latest = None
                self.witness.sent(input, seen.snapshot if seen else None)

    # The rest is for a turn on the line.

    async def check_unlocked(self) -> None:
        if await self._reader.locked():
            raise Refusal(Status.DEVICE_LOCKED, f"Nothing was sent. {advice.LOCKED}")

    async def touch(self, permit: Permit, gesture: Gesture) -> None:
        touch = touch_for(gesture, self._reader.scale)
        await self._session.act(permit, touch.path, touch.body, touch.seconds)

    async def _send(self, input: Input, seen: Sighting | None, permit: Permit) -> None:
        await self.check_unlocked()
        if isinstance(input, Launch):
            await self._launcher.launch(permit, input.app.id)
        elif input == Press(Key.HOME):
            await self._launcher.go_home(permit)
        else:
            await self._aim(input, seen, permit)

    async def _aim(self, input: Input, seen: Sighting | None, permit: Permit) -> None:
        size = await self._check_unchanged(seen)
        if seen and seen.focus and not (isinstance(input, Gesture) or input == Press(Key.BACK)):
            await self._check_focus(seen.focus)
        prompt = seen.prompt if seen else None
        match input:
            case Tap(at, long=False) if prompt and (name := prompt.button_at(at)):
                await self._answer(permit, prompt, name)
            case Tap() | Swipe() | Drag() | Pinch() | Strokes():
                await self.touch(permit, input)
            case Press(Key.BACK):
                await self.touch(permit, back_swipe(size, seen.snapshot.tree if seen else None))
            case Press(key):
                await self.keyboard.press(permit, key)
            case Type(text):
                await self.keyboard.type(permit, text)
            case Clear(length):
                await self.keyboard.clear(permit, length)
            case CursorToEnd():
                await self.keyboard.to_end(permit)

    async def _check_unchanged(self, seen: Sighting | None) -> Size:
        size = await self._reader.size()
        if seen and seen.snapshot.size != size:
            raise stale("The screen has turned")
        app = seen.snapshot.app if seen else None
        if app and app.id != await self._reader.touchable_app():
            raise stale("Another app has come to the front")
        return size

    async def _check_focus(self, judged: Focus) -> None:
        if (now := await self._reader.focus()) and not now.is_in(judged):
            raise stale("Another field has the focus")

    async def _answer(self, permit: Permit, prompt: Prompt, name: str) -> None:
        """By name, since a point would land on whatever lay under an alert that has just gone."""
        text = await self._reader.alert_text()
        if text is None or not prompt.says(text):
            raise stale("The alert has gone or changed")
        try:
            await self._session.act(permit, "/alert/accept", {"name": name})
        except Rejected as rejected:
            raise stale("The alert has gone") if not permit.sent else rejected from None
