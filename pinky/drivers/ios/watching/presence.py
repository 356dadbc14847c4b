"""What shows of a person on an iPhone, whose services report no touches."""

from pinky.drivers.ios.apps.catalog import IosApps
from pinky.drivers.ios.backend import Backend
from pinky.model.phones import Presence, Snapshot
from pinky.screen import unchanged
from pinky.screen.ios import SPRINGBOARD

_CALL_SCREEN = "com.apple.InCallService"


async def glance(backend: Backend, apps: IosApps) -> Presence:
    """It reads no tree, so that a task is hardly held up."""
    app_id = await backend.app_in_front()
    locked = app_id in (None, SPRINGBOARD) and await backend.is_locked()
    app = await apps.named(app_id) if app_id else None
    return Presence(app=app, locked=locked)


class Movement:
    """While a person has the phone, any change of its screen is taken for theirs."""

    def __init__(self) -> None:
        self._last: tuple[Backend, Snapshot, float] | None = None

    def forget(self) -> None:
        self._last = None

    async def look(self, backend: Backend, now: float) -> Presence:
        snapshot = await backend.read()
        last, self._last = self._last, (backend, snapshot, now)
        moved = False
        if last and last[0] is backend and not snapshot.locked:
            _, before, then = last
            moved = bool(backend.changed_since(before)) or before.app != snapshot.app
            if before.tree or snapshot.tree:
                moved = moved or not unchanged(before, snapshot, now - then)
        on_a_call = snapshot.app is not None and snapshot.app.id == _CALL_SCREEN
        return Presence(app=snapshot.app, locked=snapshot.locked, in_use=moved or on_a_call)
