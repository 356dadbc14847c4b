"""One session of video and input."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import frozen

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.attaching.advice import INPUT_DENIED
from pinky.drivers.android.scrcpy import control
from pinky.drivers.android.scrcpy.control import Acknowledged, Copied, Reply
from pinky.drivers.android.scrcpy.demuxer import Began, Configured, Declined, Event
from pinky.drivers.android.scrcpy.fingers import Fingers
from pinky.drivers.android.scrcpy.guard import Guard
from pinky.drivers.android.scrcpy.resets import Resets
from pinky.drivers.android.scrcpy.server import ServerFile
from pinky.drivers.android.scrcpy.session import HUNG, IF_IT_LASTS, SILENCE_SECONDS, Session
from pinky.drivers.android.scrcpy.waiting import Alarm, Changes
from pinky.drivers.android.settings.restoring import Restorer
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.media import Codec, Format, Packet

NO_DISPLAY = -1
PICTURE_SECONDS = 5
STAY_ON = "global stay_on_while_plugged_in"

_OPTIONS = {
    "audio": "false",
    "video_codec": "h264",
    "max_size": "2560",
    "max_fps": "60",
    "video_codec_options": "i-frame-interval=1",  # In seconds, at a nominal 60 frames each.
    "power_on": "false",
    "clipboard_autosync": "false",  # Else the server ignores requests for the clipboard.
}
_VIRTUAL = {
    "new_display": "",  # The main display's size and density.
    "vd_destroy_content": "true",  # Else its apps would jump in front of the owner's.
    "keep_active": "true",
    "display_ime_policy": "local",  # Else the keyboard opens on the owner's screen.
}
_ON_ANY_CHARGER = "7"
_NEW_DISPLAY = re.compile(r"\[server\] INFO: New display: \S+ \(id=(\d{1,9})\)")
_ASLEEP = re.compile(r"mWakefulness=(Asleep|Dozing)")


@frozen(kw_only=True)
class Hooks:
    on_format: Callable[[Format], None]
    on_packet: Callable[[Packet, Size], None]
    on_change: Callable[[], None]


class ScreenSession(Session):
    def __init__(
        self,
        clock: Any,
        changes: Changes,
        shell: Shell,
        server: ServerFile,
        restorer: Restorer,
        hooks: Hooks,
        *,
        stay_awake: bool,
        virtual: bool,
        panel: bool | None,
    ) -> None:
        """`panel` is what to set the panel to at first, if anything."""
        options = _OPTIONS | (_VIRTUAL if virtual else {})
        options |= {"stay_awake": "true"} if stay_awake else {}
        purpose = "virtual" if virtual else "screen"
        super().__init__(
            clock, changes, shell, server, purpose=purpose, codec=Codec.H264, options=options
        )
        self.began = False  # It takes input from then on, with or without a picture.
        self.blank = False  # It has long been without a first picture.
        self.denied = False
        self.display_id = NO_DISPLAY if virtual else 0
        self.copied: str | None = None
        self.acknowledged = 0
        self.fingers = Fingers(self.write)
        self._reset_alarm = Alarm(clock, SILENCE_SECONDS, lambda: self.end(HUNG))
        self._picture_alarm = Alarm(clock, PICTURE_SECONDS, self._no_picture)
        self.resets = Resets(self._reset, self._reset_alarm)
        self.made_after: float = clock.seconds()  # When the last answered reset was sent.
        self._reset_at: float | None = None
        self._restorer = restorer
        self._hooks = hooks
        self._stay_awake = stay_awake
        self._panel = panel
        self._guard = Guard(changes, shell)
        self._virtual = virtual

    @property
    def open(self) -> bool:
        return self.began and not self.lost

    def check_permitted(self) -> None:
        if self.denied:
            raise Refusal(Status.DEVICE_NEEDS_SETUP, INPUT_DENIED)

    def set_panel(self, on: bool) -> None:
        self._panel = on
        if self.open:
            self.write(control.display_power(on))

    def expect_picture(self) -> None:
        """Input is never acknowledged. If no frame follows, a reset shows whether it hangs."""
        if self.open:
            self._picture_alarm.set()

    async def _launch(self) -> None:
        if self._stay_awake:
            await self._restorer.will_change(STAY_ON, _ON_ANY_CHARGER)
        if not self._virtual:  # A virtual display goes with its server, fingers and all.
            await self._guard.post()
        await super()._launch()

    async def _close(self) -> None:
        # The server's cleanup process lights the panel too, unless it has been killed.
        if self.began and self._panel is False and self._control.connected:
            with suppress(CommandFailed):
                # Lit during sleep, the panel would stay on with nothing to turn it off.
                if not _ASLEEP.search((await self._shell.query("dumpsys power")).text):
                    self.write(control.display_power(True))
        await self._guard.dismiss()
        await super()._close()
        if self._stay_awake:
            await self._restorer.restore(STAY_ON)

    def _on_event(self, event: Event) -> None:
        video = self.fingers.video
        match event:
            case Declined():
                self.end(f"The phone cannot capture its screen. {IF_IT_LASTS}")
            case Began(size):
                self.fingers.resize(size)
                answered = self.resets.answered
                self.resets.began(resized=size != video)
                if self._reset_at is not None and self.resets.answered > answered:
                    self.made_after, self._reset_at = self._reset_at, None
                self._hooks.on_format(Format(codec=Codec.H264, size=size))
                self._begin_if_ready()
            case Configured(config):
                self._hooks.on_format(Format(codec=Codec.H264, size=video, config=config))
            case Packet(key=key) if video and (key or self.delivered):
                self._picture_alarm.clear()
                self._hooks.on_packet(event, video)
                if not key or self.lost:
                    return
                self.delivered, self.blank = True, False
                self.resets.key_frame()
        self._hooks.on_change()

    def _on_reply(self, reply: Reply) -> None:
        match reply:
            case Copied(text):
                self.copied = text
            case Acknowledged(sequence):
                self.acknowledged = sequence
        self._changes.notify()

    def _on_line(self, line: str) -> None:
        if "INJECT_EVENTS permission" in line:
            self.denied = True
        elif self._virtual and (found := _NEW_DISPLAY.match(line)):
            self.display_id = int(found[1])
            self._begin_if_ready()
        elif "(Security Settings)" not in line:  # The denial's second line.
            super()._on_line(line)
        self._hooks.on_change()

    def _on_opened(self) -> None:
        self._begin_if_ready()
        self._hooks.on_change()

    def _on_end(self) -> None:
        self._reset_alarm.clear()
        self._picture_alarm.clear()
        if self.fingers.owner:
            self.fingers.cancel()
            self._guard.trigger()  # The server may be past taking that.
        self._hooks.on_change()

    def _begin_if_ready(self) -> None:
        """The video, the log and the control socket's opening reach us in any order."""
        known = self.fingers.video and self.display_id != NO_DISPLAY
        if self.began or self.lost or not (known and self._connected):
            return
        self.began = True
        self._start_alarm.clear()
        self.fingers.cancel()  # An earlier session may have left one down.
        if self._panel is not None:
            self.set_panel(self._panel)
        if not self.delivered:
            self.expect_picture()

    def _reset(self) -> None:
        self._reset_at = self._reset_at or self._clock.seconds()
        self.write(control.RESET_VIDEO)

    def _no_picture(self) -> None:
        self.resets.ask()
        if not self.delivered:
            self.blank = True
            self.expect_picture()
            self._hooks.on_change()
