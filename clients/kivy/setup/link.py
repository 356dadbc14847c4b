"""Enrolling this computer with a link."""

from pinky.client.blocking import in_thread
from pinky.client.person.joining import find_link, join
from pinky_console.console import Console
from pinky_console.kit import Column, TextField, labelled
from pinky_console.setup.passphrases import NewPassphrase

_WHENCE = "An owner makes one in Settings, or with `pinky invite`. It works once, for 15 minutes."


class _NotChosenYet(Exception):
    pass


class LinkFields(Column):
    def __init__(self, console: Console) -> None:
        self._desk = console.desk
        self._link = TextField(placeholder="Paste the link", on_change=self._edited)
        self._passphrase = NewPassphrase(shown=False)
        super().__init__(labelled("Enrolment link", self._link, _WHENCE), self._passphrase, gap=14)

    async def enrol(self) -> bool:
        """False if the link's person has first to choose a passphrase, which it then asks for."""
        desk, link = self._desk, find_link(self._link.value)
        offered = self._passphrase.chosen() if self._passphrase.shown else None
        taken = None

        def choose() -> str:
            nonlocal taken
            if (taken := offered) is None:
                raise _NotChosenYet
            return taken

        try:
            await in_thread(desk.reactor, lambda: join(desk.home, link, choose))
        except _NotChosenYet:
            self._passphrase.shown = True
            self._passphrase.first.focus()
            return False
        desk.stop()  # The last identity's passphrase is not for this gateway.
        desk.start(taken)
        return True

    def _edited(self, text: str) -> None:
        self._passphrase.shown = False  # Another link's person may have one.
