"""Android's UiAutomation, on which both peers' programs are built."""

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.simulator.companion.watcher import Watcher
from pinky.simulator.system.screen import WindowKind

WINDOW_TYPES = {WindowKind.APPLICATION: 1, WindowKind.INPUT_METHOD: 2, WindowKind.SYSTEM: 3}


class Automation:
    """It hears the events that Pinky's companion hears, and reads the same windows."""

    def __init__(self, phone):
        self._phone = phone
        self._watcher = Watcher(phone, self._heard, sees_sensitive=True)
        self._event_at = phone.reactor.seconds()
        self._tree = self._written = None

    def __enter__(self):
        self._watcher.start()
        return self

    def __exit__(self, *_):
        self._watcher.stop()

    async def wait_for_idle(self, quiet_ms, most_ms):
        """As in UiAutomation.java, the quiet counts from the last event, not from the call."""
        clock = self._phone.reactor
        deadline = clock.seconds() + most_ms / 1000
        self._watcher.read(0)
        while (left := min(self._event_at + quiet_ms / 1000, deadline) - clock.seconds()) > 0:
            await deferLater(clock, left)

    def read(self, write):
        """`write(windows)`, topmost first. As for the companion, a second read costs nothing."""
        if (tree := self._watcher.read(0)) is not self._tree:
            self._tree, self._written = tree, write(self._phone.screen.windows()[::-1])
        return self._written

    def _heard(self, event):
        self._event_at = self._phone.reactor.seconds()


def shown_children(placed):
    return [child for child in placed.children if child.view.kind and not child.visible.empty]


def attributes(window, placed, selected):
    """What AccessibilityNodeInfo says of a view, under uiautomator's names."""
    view = placed.view
    is_key = window.kind is WindowKind.INPUT_METHOD and bool(view.description)
    return {
        "class": view.kind,
        "package": window.package,
        "text": view.text or view.hint,
        "hint": view.hint,
        "content-desc": view.description,
        "resource-id": view.id if ":" in view.id else view.id and f"{window.package}:id/{view.id}",
        "checkable": view.checked is not None,
        "checked": bool(view.checked),
        "clickable": is_key or (view.is_control and not view.selected),
        "enabled": view.enabled,
        "focusable": view.is_control or view.scroll is not None,
        "focused": placed.focused,
        "scrollable": placed.reach > 0,
        "password": view.field is not None and view.field.password,
        "selected": selected,
    }


class Exchange:
    """A connection that carries one request and its answer."""

    def __init__(self, is_whole, answer):
        self._is_whole, self._answer = is_whole, answer
        self._request = b""

    def start(self, stream):
        self._stream = stream

    def received(self, data):
        self._request += data
        if self._is_whole(self._request):
            Deferred.fromCoroutine(self._reply())

    def stop(self):
        pass

    async def _reply(self):
        try:
            self._stream.write(await self._answer(self._request))
        finally:
            self._stream.close()
