"""The phones that are attached, as their owner set them up, and the drivers that reach them."""

from collections.abc import Callable, Sequence

from attrs import evolve
from twisted.logger import Logger

from pinky.gateway.boundaries.drivers import Driver
from pinky.gateway.boundaries.stores import PreferenceStore
from pinky.gateway.problems import Problems
from pinky.gateway.signals import Events
from pinky.model.errors import Refusal, Status
from pinky.model.events import StatusChanged
from pinky.model.phones import Phone, PhoneState, Preferences, Snapshot
from pinky.screen import quote

_log = Logger()
_UNPLUGGED = "It is no longer connected. Check its cable, or its Wi-Fi connection."
_DISCONNECTED = "The person paused Pinky's connection to it. `pinky phones connect` resumes it."


class Phones:
    """A `PhoneWatcher`. A phone that was ready once stays listed, as offline, when it goes."""

    def __init__(self, events: Events, store: PreferenceStore) -> None:
        self._events = events
        self._store = store
        self._found: dict[str, Phone] = {}  # As discovery tells of them.
        self._drivers: dict[str, Driver] = {}
        self._preferences: dict[str, Preferences] = {}
        self._once_ready: set[str] = set()
        self._problems = Problems(events)
        self._listeners: list[Callable[[Phone], None]] = []
        self._touch_listeners: list[Callable[[str], None]] = []
        self._screen_listeners: list[Callable[[str, Snapshot], None]] = []
        self.paused: set[str] = set()
        self.locked: set[str] = set()  # When their screens were last read.

    async def open(self) -> None:
        self._preferences = await self._store.preferences()

    def watch(self, listener: Callable[[Phone], None]) -> None:
        self._listeners.append(listener)

    def watch_touches(self, listener: Callable[[str], None]) -> None:
        self._touch_listeners.append(listener)

    def watch_screens(self, listener: Callable[[str, Snapshot], None]) -> None:
        """Hear of each screen that a task reads, before the task has it."""
        self._screen_listeners.append(listener)

    def attached(self, phone: Phone, driver: Driver | None) -> None:
        before, self._found[phone.id] = self._found.get(phone.id), phone
        known = self._drivers.pop(phone.id, None)
        if driver:
            self._drivers[phone.id] = driver
            self._once_ready.add(phone.id)
        if before is None or before.state is not phone.state:
            state = phone.state.replace("needs_setup", "not set up")
            _log.info("{phone.name!r} ({phone.id!r}) is {state}.", phone=phone, state=state)
        for fallback in set(phone.fallbacks) - set(before.fallbacks if before else ()):
            _log.warn("{phone.name!r}: {fallback}", phone=phone, fallback=fallback)
        if driver and driver is not known:
            driver.prefer(self.preferences(phone.id))
        self._changed(phone.id)

    def detached(self, phone_id: str) -> None:
        if phone_id in self._once_ready:
            gone = evolve(self._found[phone_id], state=PhoneState.OFFLINE, advice=_UNPLUGGED)
            self.attached(evolve(gone, fallbacks=()), None)
        elif self._found.pop(phone_id, None):
            self._events.publish(StatusChanged())

    def touched(self, phone_id: str) -> None:
        for listener in self._touch_listeners:
            listener(phone_id)

    def troubled(self, platform: str, problem: str | None) -> None:
        self._problems.note(platform, problem)

    def saw_screen(self, phone_id: str, snapshot: Snapshot) -> None:
        self.saw_lock(phone_id, snapshot.locked)
        for listener in self._screen_listeners:
            listener(phone_id, snapshot)

    def saw_lock(self, phone_id: str, locked: bool) -> None:
        if locked != (phone_id in self.locked):
            self.locked ^= {phone_id}
            self._events.publish(StatusChanged())

    def preferences(self, phone_id: str) -> Preferences:
        return self._preferences.get(phone_id, Preferences())

    async def prefer(self, phone_id: str, preferences: Preferences) -> None:
        """Takes effect before anything is awaited."""
        self._preferences[phone_id] = preferences
        if driver := self._drivers.get(phone_id):
            driver.prefer(preferences)
        self._changed(phone_id)
        await self._store.set_preferences(phone_id, preferences)

    @property
    def all(self) -> Sequence[Phone]:
        """By platform, so that the order does not depend on which discovery is quicker."""
        found = (self.get(each) for each in self._found if not self.preferences(each).removed)
        return sorted(found, key=lambda phone: phone.platform)

    @property
    def remembered(self) -> Sequence[Phone]:
        """Also those that were removed, or have not been attached since the gateway started."""
        chosen = (each for each, value in self._preferences.items() if value != Preferences())
        return [self.get(each) for each in dict.fromkeys([*self._found, *chosen])]

    @property
    def kept(self) -> Sequence[Phone]:
        """Attached or not, but not removed."""
        return [each for each in self.remembered if not self.preferences(each.id).removed]

    @property
    def problems(self) -> Sequence[str]:
        return self._problems.all

    def get(self, phone_id: str) -> Phone:
        phone = self._found.get(phone_id) or Phone(
            id=phone_id, name=phone_id, platform="", backend="", state=PhoneState.OFFLINE
        )
        chosen = self.preferences(phone_id)
        phone = evolve(phone, name=chosen.name or phone.name, own_name=phone.name)
        if chosen.connected and not chosen.removed:
            return phone
        return evolve(phone, state=PhoneState.DISCONNECTED, advice=_DISCONNECTED, fallbacks=())

    def named(self, name_or_id: str, among: Sequence[Phone] | None = None) -> Phone:
        wanted, phones = name_or_id.casefold(), self.all if among is None else among
        found = [phone for phone in phones if phone.id.casefold() == wanted] or [
            phone for phone in phones if phone.name.casefold() == wanted
        ]
        if len(found) == 1:
            return found[0]
        if not phones:
            raise self.none_attached()
        problem = "Several phones are" if found else "No phone is"
        raise Refusal(
            Status.NOT_FOUND,
            f"{problem} called {quote(name_or_id)}. Give one of these ids: {listed(phones)}.",
        )

    def none_attached(self) -> Refusal:
        advice = " ".join(self.problems) or "Plug one in. Android needs USB debugging turned on."
        return Refusal(Status.DEVICE_OFFLINE, f"No phone is attached. {advice}")

    def driver(self, phone_id: str) -> Driver:
        """Look it up for each use, since a phone that comes back may have a new one."""
        chosen = self.preferences(phone_id)
        if chosen.connected and not chosen.removed and (driver := self._drivers.get(phone_id)):
            return driver
        phone = self.get(phone_id)
        if phone.state is PhoneState.DISCONNECTED:
            raise Refusal(
                Status.DEVICE_PAUSED, f"{quote(phone.name)} is not in use. {phone.advice}"
            )
        if phone.state is PhoneState.NEEDS_SETUP:
            raise Refusal(
                Status.DEVICE_NEEDS_SETUP, f"{quote(phone.name)} is not ready. {phone.advice}"
            )
        advice = self._problems.of(phone.platform) or phone.advice or _UNPLUGGED
        raise Refusal(Status.DEVICE_OFFLINE, f"{quote(phone.name)} is offline. {advice}")

    def any_driver(self, phone_id: str) -> Driver | None:
        """Even of a phone that is not in use: for telling it to stand down."""
        return self._drivers.get(phone_id)

    def _changed(self, phone_id: str) -> None:
        for listener in self._listeners:
            listener(self.get(phone_id))
        self._events.publish(StatusChanged())


def listed(phones: Sequence[Phone]) -> str:
    return ", ".join(f"{quote(phone.id)} for {quote(phone.name)}" for phone in phones)
