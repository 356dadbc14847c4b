"""What a person does to a phone from the mirror, if they may."""

from collections.abc import Callable

from pinky.client.person.desk import Desk
from pinky.client.person.hand import Hand
from pinky_console.kit import clipboard, toast
from pinky_console.mirror import words


class Remote:
    def __init__(self, desk: Desk, device: str, is_live: Callable[[], bool]) -> None:
        self._desk, self._device, self._is_live = desk, device, is_live
        self.hand = Hand(desk, device, toast)

    def check(self) -> bool:
        """Whether an input that depends on the picture may go. If not, it says why."""
        if not self._desk.state.may("answer"):
            toast(words.ONLY_WATCHING)
        elif not self._is_live():
            toast(words.NOT_LIVE)
        else:
            return True
        return False

    async def paste(self) -> None:
        if not (text := clipboard.paste()):
            toast("This computer's clipboard holds no text.")
        elif self.check():
            await self.hand.paste(text)

    async def copy(self, key: str) -> None:
        """Copy or cut what is selected."""
        if text := await self.hand.copy(key):
            clipboard.copy(text)

    async def fetch_clipboard(self) -> None:
        if text := (await self._desk.call("clipboard.get", device=self._device))["text"]:
            clipboard.copy(text)
        toast("Copied from the phone." if text else "The phone's clipboard holds no text.")
