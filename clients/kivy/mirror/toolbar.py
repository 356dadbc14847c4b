"""The buttons under the mirror."""

from functools import partial

from pinky.client.media.sound import Sound
from pinky.model.phones import Feature
from pinky_console.console import Console
from pinky_console.developer.entry import inspect_button
from pinky_console.kit import IconButton, MenuItem, Row, View, open_menu, run, toast
from pinky_console.mirror.display import Display
from pinky_console.mirror.remote import Remote
from pinky_console.mirror.screenshots import save_screenshot

_NAVIGATION = (
    ("arrow_left", "Back (right click)", "back"),
    ("circle_outline", "Home (middle click)", "home"),
    ("square_rounded_outline", "Recents", "recents"),
)
_MORE_KEYS = (
    ("Wake", "wake", "white_balance_sunny"),
    ("Power", "power", "power"),
    ("Volume up", "volume_up", "volume_plus"),
    ("Volume down", "volume_down", "volume_minus"),
    ("Notifications", "notifications", "bell_outline"),
)


class Toolbar(Row):
    """Its keys need no picture: they are the way out of an app that forbids one."""

    def __init__(self, console: Console, device: str, display: Display, remote: Remote) -> None:
        super().__init__(gap=2, padding=4, fill="surface", border="line", radius=12)
        self._console, self._device, self._display, self._remote = console, device, display, remote
        self._navigation = {key: self._key(icon, tip, key) for icon, tip, key in _NAVIGATION}
        self._keys = Row(
            list(self._navigation.values()),
            Row(View(width=1, height=18, fill="line"), padding=(4, 0)),
            self._key("screen_rotation", "Rotate", "rotate"),
            gap=2,
        )
        self._speaker = Speaker(console, device)
        self._camera = IconButton("camera_outline", "Save a screenshot", self._save)
        self._more = IconButton("dots_horizontal", "More", self._open_menu)
        inspect = inspect_button(console, device)
        self.show(self._keys, self._speaker, self._camera, inspect, self._more)

    def update(self) -> None:
        self._keys.shown = self._more.shown = self._console.desk.state.may("answer")
        lacks = (self._console.desk.state.phone(self._device) or {}).get("lacks", ())
        self._navigation["recents"].shown = Feature.RECENTS not in lacks
        self._speaker.shown = Feature.SOUND not in lacks
        self._camera.disabled = self._display.live_frame is None
        self.shown = self._display.feed is not None
        if not self.shown:
            self._speaker.stop()

    def _key(self, icon: str, tip: str, key: str) -> IconButton:
        button = IconButton(icon, tip, partial(self._remote.hand.key, key))
        button.steady = True  # Dialogs and tiles lie where it does.
        return button

    async def _save(self) -> None:
        phone, frame = self._console.desk.state.phone(self._device), self._display.live_frame
        if phone and frame:
            toast(f"Saved as `{await save_screenshot(frame, phone['name'])}`.")

    def _open_menu(self) -> None:
        remote = self._remote
        items = [
            MenuItem("Paste on the phone", remote.paste, "content_paste"),
            MenuItem("Copy the phone's clipboard", remote.fetch_clipboard, "content_copy"),
            *(
                MenuItem(text, partial(remote.hand.key, key), icon)
                for text, key, icon in _MORE_KEYS
            ),
        ]
        open_menu(self._more, items)


class Speaker(Row):
    """Turns the phone's sound on and off."""

    def __init__(self, console: Console, device: str) -> None:
        self._desk, self._device = console.desk, device
        self.sound: Sound | None = None
        self._silent = IconButton("volume_off", "Play the phone's sound", self._play)
        self._playing = IconButton("volume_high", "Turn the sound off", self.stop, "link")
        super().__init__(self._silent)
        self.shrinks_across = False
        self.while_mounted(lambda: self.stop)

    def stop(self) -> None:
        if sound := self.sound:
            self.sound = None
            sound.stop()
            self.show(self._silent)

    def _play(self) -> None:
        sound = self.sound = Sound(self._desk.reactor, self._desk, self._device, toast)
        self.show(self._playing)
        run(sound.play, finished=lambda: self.stop() if sound is self.sound else None)
