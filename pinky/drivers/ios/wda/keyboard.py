"""Text and keys. With nothing focused they vanish, so the field is read before and after."""

from collections.abc import Callable

from pinky.drivers.ios.attaching.advice import DROPPING
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.refusals import uncertain
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Rejected
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.reader import Reader
from pinky.drivers.ios.wda.session import Session
from pinky.drivers.ios.wda.source import Focus
from pinky.drivers.polling import comes_true
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Key
from pinky.model.steering import Button

MOST_CHARACTERS = 1000

_A_SECOND = 60  # Characters, which is also how many go in one request: Stop waits for no more.
_CHARACTERS: dict[str, str] = {Key.ENTER: "\n", Key.TAB: "\t", Key.DELETE: "\b"}
_KEYBOARD_PAGE, _CLEAR, _HOME, _END = 0x07, 0x9C, 0x4A, 0x4D
_USAGES: dict[str, int] = {
    Key.ESCAPE: 0x29,
    Button.LINE_START: _HOME,
    Button.LINE_END: _END,
    Key.PAGE_UP: 0x4B,
    Button.FORWARD_DELETE: 0x4C,
    Key.PAGE_DOWN: 0x4E,
    Key.DPAD_RIGHT: 0x4F,
    Key.DPAD_LEFT: 0x50,
    Key.DPAD_DOWN: 0x51,
    Key.DPAD_UP: 0x52,
}
_COMMAND = 1 << 4
_DOWN, _LEFT, _RIGHT = "\uf701", "\uf702", "\uf703"  # With a modifier, names are not translated.
_SHORTCUTS: dict[str, str] = {
    Button.SELECT_ALL: "a",
    Button.COPY: "c",
    Button.CUT: "x",
    Button.PASTE: "v",
    Button.LINE_START: _LEFT,
    Button.LINE_END: _RIGHT,
}
KEYS = frozenset({*_CHARACTERS, *_USAGES, *_SHORTCUTS})

_NO_SHORTCUTS = (
    "WebDriverAgent presses shortcuts only on an iPad with iPadOS 17. Touch and hold the text, "
    "and use its menu."
)
_NO_FOCUS = "No field has the keyboard's focus, so nothing was typed. Tap a field first."


class Keyboard:
    """Each method is for a turn on the line."""

    def __init__(self, gear: Gear, session: Session, reader: Reader, limits: Limits) -> None:
        self._gear, self._session, self._reader, self._limits = gear, session, reader, limits

    async def press(self, permit: Permit, key: str) -> None:
        if key in _CHARACTERS:
            await self._field()
            await self._keys(permit, _CHARACTERS[key])
        elif key not in _SHORTCUTS or not await self._shortcut(permit, _SHORTCUTS[key]):
            if key not in _USAGES:
                raise Refusal(Status.UNSUPPORTED, _NO_SHORTCUTS)
            await self._usage(permit, _USAGES[key])

    async def type(self, permit: Permit, text: str, *, watched: bool = False) -> None:
        """`watched` is for a person, who sees for themselves what arrives."""
        field = await self._field()
        for start in range(0, len(text), _A_SECOND):
            await self._keys(permit, text[start : start + _A_SECOND])
            if not watched:
                now = await self._changed(field)
                if start + _A_SECOND < len(text):
                    if now is None or not now.is_in(field):
                        raise uncertain("The focus moved, so only a part of the text was typed.")
                    field = now

    async def clear(self, permit: Permit, length: int) -> None:
        """Not by WebDriverAgent's own route, which ends in a triple tap that nobody judged."""
        field = await self._field()
        await self._usage(permit, _CLEAR)
        if await self._shows(_is_empty, self._limits.effect / 3):
            return
        left = await self._field()
        if not left.is_in(field):
            raise uncertain("The focus moved while the field was being cleared.")
        await self.to_end(permit)
        count = min(length, len(left.text))
        for start in range(0, count, _A_SECOND):
            await self._keys(permit, "\b" * min(_A_SECOND, count - start))
        if not await self._shows(_is_empty, self._limits.effect):
            raise uncertain(f"The field was not emptied. {DROPPING}")

    async def to_end(self, permit: Permit) -> None:
        await self._field()
        if not await self._shortcut(permit, _DOWN):
            await self._usage(permit, _END)

    async def _field(self) -> Focus:
        if field := await self._reader.focus():
            return field
        raise Refusal(Status.NOT_FOUND, _NO_FOCUS)

    async def _changed(self, field: Focus) -> Focus | None:
        seen: list[Focus | None] = []

        def differs(now: Focus | None) -> bool:
            seen.append(now)
            return now != field or not field.shows_text

        if not await self._shows(differs, self._limits.effect):
            raise uncertain(f"The field shows none of what was typed. It may be full. {DROPPING}")
        return seen[-1]

    async def _shows(self, test: Callable[[Focus | None], bool], seconds: float) -> bool:
        async def look() -> bool:
            return test(await self._reader.focus())

        return await comes_true(self._gear.clock, look, seconds)

    async def _keys(self, permit: Permit, text: str) -> None:
        body = {"value": [text], "frequency": _A_SECOND}
        await self._session.act(permit, "/wda/keys", body, len(text) / _A_SECOND)

    async def _usage(self, permit: Permit, usage: int) -> None:
        body = {"page": _KEYBOARD_PAGE, "usage": usage, "duration": 0.01}
        await self._session.act(permit, "/wda/performIoHidEvent", body)

    async def _shortcut(self, permit: Permit, key: str) -> bool:
        """False if the runner has no way to. On an iPhone it would answer 200 and do nothing."""
        if not self._gear.identity.model.startswith("iPad"):
            return False
        body = {"keys": [{"key": key, "modifierFlags": _COMMAND}]}
        try:
            await self._session.act(permit, "/wda/element/0/keyboardInput", body)
        except Rejected as rejected:
            if rejected.code not in ("unsupported operation", "unknown command"):
                raise
            return False
        return True


def _is_empty(field: Focus | None) -> bool:
    return field is not None and not field.text
