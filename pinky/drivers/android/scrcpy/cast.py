"""A phone's picture and input, for as long as they are wanted, over one session after another."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from twisted.logger import Logger

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.scrcpy import keys
from pinky.drivers.android.scrcpy.gestures import Interrupted, Player
from pinky.drivers.android.scrcpy.keeper import Keeper
from pinky.drivers.android.scrcpy.remote import Remote
from pinky.drivers.android.scrcpy.screen import NO_DISPLAY, STAY_ON, Hooks, ScreenSession
from pinky.drivers.android.scrcpy.server import ServerFile
from pinky.drivers.android.scrcpy.waiting import Changes
from pinky.drivers.android.settings.restoring import Restorer
from pinky.drivers.poses import Gesture, gesture_for, playable
from pinky.drivers.strokes import same_shape
from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.geometry import Size
from pinky.model.inputs import Input, Launch, Strokes, Touch, Type, touches_of
from pinky.model.media import Clip, Packet
from pinky.model.steering import Steering
from pinky.video.feed import Feed

_STARTING = "The phone's video is starting."
_STOPPED = "The phone's video was stopped."
_BLANK = "The phone sends no picture. Wake it; if it is awake, restart it."
_FIRST_START_SECONDS = 8.0

_log = Logger()


class Frozen(PinkyError):
    """No new frame came."""


class Cast:
    def __init__(
        self,
        clock: Any,
        shell: Shell,
        server: ServerFile,
        restorer: Restorer,
        *,
        on_packet: Callable[[Packet, Size], None],
        on_change: Callable[[], None],
        stay_awake: bool = False,
        virtual: bool = False,
    ) -> None:
        self.feed = Feed(self.ask_for_key_frame)
        self.live = False  # Connected, and it has had a key frame.
        self.problem = _STARTING  # Why it is not live.
        self.denied = False
        self.generation = 0  # How many sessions that took input have ended.
        self._clock = clock
        self._awaited_until = 0.0
        self._on_packet = on_packet
        self._on_change = on_change
        self._restorer = restorer
        self._stay_awake = stay_awake
        self._virtual = virtual
        self._panel = False if stay_awake else None
        self._session: ScreenSession | None = None  # The open one.
        self._changes = changes = Changes(clock)
        self._remote = Remote(changes, self._open_session)
        hooks = Hooks(on_format=self.feed.begin, on_packet=self._add, on_change=self._update)

        def make() -> ScreenSession:
            kind = {"stay_awake": stay_awake, "virtual": virtual}
            return ScreenSession(
                clock, changes, shell, server, restorer, hooks, panel=self._panel, **kind
            )

        self._keeper = Keeper(clock, changes, make, lambda _: self._update())

    @property
    def display_id(self) -> int:
        """-1 while there is no virtual display, so that nothing takes the main one for it."""
        if self._session:
            return self._session.display_id
        return NO_DISPLAY if self._virtual else 0

    @property
    def video_size(self) -> Size | None:
        return self._session.fingers.video if self._session else None

    @property
    def made_after(self) -> float:
        """The packets that come now are of the screen at some time after this."""
        return self._session.made_after if self._session else 0.0

    def start(self) -> None:
        self._awaited_until = self._clock.seconds() + _FIRST_START_SECONDS
        self._keeper.start()

    async def started(self) -> None:
        """Wait briefly for its first session to work or fail, and for no later one."""
        seconds = self._awaited_until - self._clock.seconds()
        if self.problem == _STARTING and seconds > 0:
            await self.ready(seconds)

    async def stop(self) -> None:
        self._keeper.halt(_STOPPED)
        self._update()
        self.feed.close(_STOPPED)
        await self._keeper.halted()
        if self._stay_awake:  # The phone may have been away when its last session ended.
            with suppress(CommandFailed, PinkyError):
                await self._restorer.restore(STAY_ON)

    def restart(self, why: str) -> None:
        self._keeper.restart(why)

    async def ready(self, seconds: float) -> bool:
        """Whether it is live. It gives up early once there is nothing to wait for."""
        keeper, failures = self._keeper, self._keeper.failures
        deadline = self._clock.seconds() + seconds

        def hopeless() -> bool:
            failed = keeper.failures > failures or bool(self._session and self._session.blank)
            return failed or not keeper.wanted or keeper.next_attempt > deadline

        await self._changes.until(lambda: self.live or hopeless(), seconds)
        return self.live

    def set_panel(self, on: bool) -> None:
        """Light the phone's own screen, or keep it dark from now on. That does not lock it."""
        if on and self._panel is not False:
            return
        self._panel = None if on and self._session else on
        if self._keeper.session and not self._keeper.session.lost:
            self._keeper.session.set_panel(on)

    def can_send(self, input: Input) -> bool:
        if isinstance(input, Touch | Strokes):
            return all(playable(gesture_for(touch)) for touch in touches_of(input))
        return (
            keys.typable(input.text) if isinstance(input, Type) else not isinstance(input, Launch)
        )

    async def send(self, input: Input, screen: Size) -> None:
        """As `Driver.send`. It returns when all is written: the server acknowledges nothing."""
        if isinstance(input, Launch) or not self.can_send(input):
            raise Refusal(Status.UNSUPPORTED, "scrcpy's server cannot carry out this input.")
        if isinstance(input, Touch | Strokes):
            first, *more = map(gesture_for, touches_of(input))
            await self.perform(first, screen, *more)
            return
        session = self._open_session()
        session.check_permitted()
        session.write(keys.for_input(input))

    async def perform(self, gesture: Gesture, screen: Size, *more: Gesture) -> None:
        """`send`, for any number of fingers. `more` follow as a double tap's second does."""
        session = self._open_session()
        session.check_permitted()
        video = session.fingers.video
        if not (video and same_shape(video, screen)):
            raise Refusal(Status.STALE, "The screen has turned, so nothing was sent. Look again.")
        try:
            player = Player(self._clock, self._changes, session.fingers, screen)
            await player.play_all([gesture, *more], lambda: bool(session.lost))
        except Interrupted:
            turned = session.fingers.video != video
            cause = "The screen turned." if turned else "Another touch took its place."
            raise Refusal(
                Status.UNCERTAIN,
                f"The gesture was broken off partway. {session.lost or cause} "
                "Look at the screen before trying again.",
            ) from None

    async def fresh_frame(self, seconds: float = 2) -> Clip:
        """A frame made after this call, and after the server took all earlier input."""
        if not (session := self._session):
            raise Frozen(self.problem)
        ticket = session.resets.ask()

        def arrived() -> bool:
            return session.resets.fresh >= ticket and self.feed.run is not None

        await self._changes.until(lambda: session.lost or arrived(), seconds)
        if not session.lost and arrived() and (clip := self.feed.clip()):
            return clip
        raise Frozen(session.lost or f"The phone sent no new picture within {seconds:g} s.")

    async def steer(self, input: Steering) -> None:
        await self._remote.steer(input)

    def lift_fingers(self) -> None:
        self._remote.lift_fingers(self._session)

    async def clipboard(self) -> str:
        return await self._remote.clipboard()

    async def set_clipboard(self, text: str) -> None:
        await self._remote.set_clipboard(text)

    def _open_session(self) -> ScreenSession:
        if not self._session:
            raise Refusal(Status.DEVICE_OFFLINE, f"Nothing was sent. {self.problem}")
        return self._session

    def ask_for_key_frame(self) -> None:
        if self._session:
            self._session.resets.ask()

    def _add(self, packet: Packet, size: Size) -> None:
        self.feed.add(packet)
        with _log.failuresHandled("A video packet could not be passed on."):
            self._on_packet(packet, size)

    def _update(self) -> None:
        before = self.live, self.problem, self.denied
        latest = self._keeper.session
        session = latest if latest and latest.open else None
        if self._session and self._session is not session:
            self.generation += 1
        self._session = session
        if session and self._panel:
            self._panel = None  # It is lit, and Android's to switch again.
        self.live = bool(session and session.delivered)
        self.denied = bool(session and session.denied)
        if self.live:
            self.problem = ""
        elif not self._keeper.wanted:
            self.problem = _STOPPED
        elif latest and (latest.lost or latest.blank):
            self.problem = latest.lost or _BLANK
            if self.feed.trouble != self.problem:
                self.feed.interrupt(self.problem)
        if before != (self.live, self.problem, self.denied):
            with _log.failuresHandled("A change of the video's state could not be passed on."):
                self._on_change()
        self._changes.notify()
