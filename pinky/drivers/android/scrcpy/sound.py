"""A phone's sound, from a server of its own that runs only while someone listens."""

from typing import Any

from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.scrcpy.demuxer import Configured, Declined, Event
from pinky.drivers.android.scrcpy.keeper import Keeper
from pinky.drivers.android.scrcpy.server import ServerFile
from pinky.drivers.android.scrcpy.session import Session
from pinky.drivers.android.scrcpy.waiting import Changes
from pinky.gateway.boundaries.drivers import Viewer, Viewing
from pinky.model.media import Codec, Format, Packet
from pinky.video.feed import Feed

_OPTIONS = {"video": "false", "control": "false", "audio": "true", "audio_codec": "opus"}
# Without these the phone itself falls silent while it is captured.
_ALSO_ON_THE_PHONE = {"audio_source": "playback", "audio_dup": "true"}
_ALSO_ON_THE_PHONE_SDK = 33
_STOPPED = "The phone's sound was stopped."
_DECLINED = (
    "The phone cannot capture its sound. That takes Android 11 or later, and on Android 11 "
    "an unlocked screen."
)


class _SoundSession(Session):
    def __init__(
        self, clock: Any, changes: Changes, shell: Shell, server: ServerFile, sdk: int, feed: Feed
    ) -> None:
        options = _OPTIONS | (_ALSO_ON_THE_PHONE if sdk >= _ALSO_ON_THE_PHONE_SDK else {})
        super().__init__(
            clock, changes, shell, server, purpose="sound", codec=Codec.OPUS, options=options
        )
        self._feed = feed

    def _on_opened(self) -> None:
        self._start_alarm.clear()  # A silent phone may send nothing at all.

    def _on_event(self, event: Event) -> None:
        match event:
            case Declined():
                self.end(_DECLINED)
            case Configured(config):
                self.delivered = True
                self._feed.begin(Format(codec=Codec.OPUS, config=config))
            case Packet() if self.delivered:
                self._feed.add(event)


class Sound:
    def __init__(self, clock: Any, shell: Shell, server: ServerFile, sdk: int) -> None:
        changes = Changes(clock)
        self._feed = Feed()
        self._keeper = Keeper(
            clock,
            changes,
            lambda: _SoundSession(clock, changes, shell, server, sdk, self._feed),
            self._on_cleared,
        )

    def listen(self, viewer: Viewer) -> Viewing:
        """Sound that breaks off is started again. If it does not start, the viewer is ended."""
        if not self._feed.watched:
            self._feed.interrupt("")  # Nothing that earlier listeners heard or were told.
        seat = self._feed.watch(viewer, self._on_leave)
        if self._feed.watched:
            self._keeper.start()
        return seat

    async def stop(self) -> None:
        self._keeper.halt(_STOPPED)
        self._feed.close(_STOPPED)
        await self._keeper.halted()

    def _on_leave(self) -> None:
        if not self._feed.watched:
            self._keeper.halt(_STOPPED)

    def _on_cleared(self, session: _SoundSession) -> None:
        if session.lost == _STOPPED:
            return
        if session.delivered:
            self._feed.interrupt(session.lost)
        else:
            self._feed.close(session.lost)
