"""Sends each input by the fastest means that works, and by one means only."""

from twisted.internet.task import deferLater

from pinky.drivers.android.attaching import advice
from pinky.drivers.android.companion.client import Companion, Declined, Edit, Lost
from pinky.drivers.android.gear import MAIN_DISPLAY, Gear
from pinky.drivers.android.lookout import Lookout
from pinky.drivers.android.pacing import Pacer
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.scrcpy.cast import Cast
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Clear, CursorToEnd, Input, Key, Launch, Press, Type
from pinky.model.phones import App, Snapshot
from pinky.model.tree import Role

# scrcpy acknowledges no input. When nothing stirs for this long, it is asked for proof.
_SIGN_SECONDS = 0.3
_CLEARED_SECONDS = 4.0
_LAUNCH_SECONDS = 3.0
_LAUNCH_POLL_SECONDS = 0.25
_EDITS: dict[type, Edit] = {Type: "insert_text", Clear: "clear_text", CursorToEnd: "cursor_to_end"}
_NO_FIELD = "The field lost the focus, so nothing was typed."
_OTHER_DISPLAY = "The task has moved to another display since that screen, so nothing was sent."


class Sender:
    def __init__(self, gear: Gear, plain: PlainDriver, lookout: Lookout, pacer: Pacer) -> None:
        self._gear = gear
        self._plain = plain
        self._lookout = lookout
        self._pacer = pacer
        self._unconfirmed: Cast | None = None
        # Until then, what the field that was just cleared reports is its placeholder.
        self._cleared_until = 0.0

    def check(self, input: Input) -> None:
        gear, cast = self._gear, self._gear.cast
        if gear.stage.cast and input == Press(Key.RECENTS):
            raise Refusal(Status.UNSUPPORTED, "A background display has no recent apps.")
        # Joiners and the like belong to text. Control characters would act as keys.
        if (
            isinstance(input, Type)
            and gear.attendant.expected
            and min(input.text, default=" ") >= " "
        ):
            return
        if not (cast and cast.live and cast.can_send(input)):
            self._plain.check(input)

    async def send(self, input: Input) -> None:
        self.check(input)
        before = self._lookout.last or await self._first_look()
        cleared, self._cleared_until = self._gear.clock.seconds() < self._cleared_until, 0.0
        display = before.display
        if display != self._gear.display:
            raise Refusal(Status.STALE, _OTHER_DISPLAY)
        self._plain.aimed()
        self._pacer.sending(before)
        try:
            await self._send(input, before, cleared=cleared)
        except Refusal as refusal:
            if refusal.status is not Status.UNCERTAIN:
                self._pacer.expect_nothing()
            raise
        finally:
            self._pacer.sent()

    def check_accepted(self) -> None:
        """On a screen that was moving anyway, a denial comes after `send` has returned."""
        cast, self._unconfirmed = self._unconfirmed, None
        if cast and cast.denied:
            raise Refusal(Status.DEVICE_NEEDS_SETUP, advice.INPUT_DENIED)

    async def _first_look(self) -> Snapshot:
        try:
            return await self._lookout.read()
        except Refusal as refusal:
            raise Refusal(refusal.status, f"Nothing was sent. {refusal}") from None

    async def _send(self, input: Input, before: Snapshot, *, cleared: bool) -> None:
        gear, display = self._gear, before.display
        if isinstance(input, Launch):
            await self._plain.launch(input.app, display)
            if display != MAIN_DISPLAY:
                await self._follow(input.app, display)
            return
        companion = gear.attendant.running
        # Setting text rewrites the whole field, which would lose its formatting and mentions.
        adding = isinstance(input, Type) and input.text.isascii() and not cleared
        edits = type(input) in _EDITS and not (adding and _holds_text(before))
        if companion and edits and await self._edit(companion, input, display, cleared=cleared):
            return
        cast = gear.cast
        if display != gear.display:
            raise Refusal(Status.STALE, _OTHER_DISPLAY)
        if cast and cast.live and not cast.denied and cast.can_send(input):
            await self._inject(cast, input, before)
        elif display == MAIN_DISPLAY:
            await self._plain.send(input)
        else:
            self._plain.check(input)
            gear.stage.abandon("The phone takes no input there.")
            raise Refusal(Status.STALE, _OTHER_DISPLAY)

    async def _edit(
        self, companion: Companion, input: Input, display: int, *, cleared: bool
    ) -> bool:
        """False when the field is there but takes only keys."""
        text = input.text if isinstance(input, Type) else ""
        try:
            with self._gear.attendant.kept():
                await companion.edit(_EDITS[type(input)], display, text, replace=cleared)
        except Declined as declined:
            if declined.code == "failed":
                raise _uncertain("The phone reported an error while taking the text.") from None
            if declined.code != "refused":
                raise Refusal(Status.STALE, _NO_FIELD) from None
            if not text.isascii():
                raise Refusal(
                    Status.UNSUPPORTED,
                    "As it is, this field takes only key presses, and those can only be ASCII. "
                    "Replace its whole text, use ASCII, or ask the person to type it.",
                ) from None
            return False
        except Lost as lost:
            await self._gear.attendant.failed(str(lost))
            if lost.sent:
                raise _uncertain(f"The text may or may not have landed. {lost}") from None
            raise Refusal(Status.STALE, f"Nothing was typed. {lost}") from None
        if isinstance(input, Clear):
            self._cleared_until = self._gear.clock.seconds() + _CLEARED_SECONDS
        self._pacer.expect_nothing()
        self._gear.activity.stir()
        return True

    async def _inject(self, cast: Cast, input: Input, before: Snapshot) -> None:
        gear, generation = self._gear, cast.generation
        try:
            await cast.send(input, before.size)
        except Refusal as refusal:
            if refusal.status is Status.STALE:  # Perhaps it is the video that is behind.
                await self._lookout.fresh_frame(cast)
            raise
        self._unconfirmed = cast
        await gear.activity.until(
            lambda: self._pacer.stirred or cast.denied or cast.generation != generation,
            gear.clock.seconds() + _SIGN_SECONDS,
        )
        taken = self._pacer.stirred or (
            cast.generation == generation
            and not cast.denied
            and await self._lookout.fresh_frame(cast) is not None
        )
        if cast.denied:
            self.check_accepted()
        if not (taken or self._pacer.stirred):
            cause = "connection was lost" if cast.generation != generation else "display is frozen"
            raise _uncertain(f"The input went out, but the phone never answered: its {cause}.")

    async def _follow(self, app: App, display: int) -> None:
        """Android opens an app that cannot run on a second display on the first, silently."""
        gear = self._gear
        deadline = gear.clock.seconds() + _LAUNCH_SECONDS
        while gear.display == display and not await self._shows(app, display):
            if gear.clock.seconds() >= deadline:
                if await self._shows(app, MAIN_DISPLAY):
                    gear.stage.abandon("An app would not open there.")
                return
            await deferLater(gear.clock, _LAUNCH_POLL_SECONDS)

    async def _shows(self, app: App, display: int) -> bool:
        companion = self._gear.attendant.running
        try:
            windows = (await companion.tree(display))["windows"] if companion else []
            return any(window["package"] == app.id for window in windows)
        except (Declined, Lost, KeyError, TypeError):
            return False


def _holds_text(snapshot: Snapshot) -> bool:
    return any(node.focused and node.role is Role.INPUT and node.text for node in snapshot.nodes)


def _uncertain(cause: str) -> Refusal:
    return Refusal(Status.UNCERTAIN, f"{cause} {advice.LOOK_FIRST}")
