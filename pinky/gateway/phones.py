"""The phones that are attached, and the drivers that reach them."""

from collections.abc import Callable, Sequence

from attrs import evolve
from twisted.logger import Logger

from pinky.gateway.boundaries import Driver
from pinky.gateway.signals import Events
from pinky.model.errors import Refusal, Status
from pinky.model.events import StatusChanged
from pinky.model.phones import Phone, PhoneState
from pinky.screen import quote

_log = Logger()
_UNPLUGGED = "It is no longer connected. Check its cable, or over Wi-Fi run `adb connect` again."


class Phones:
    """A `PhoneWatcher`. A phone that was ready once stays listed, as offline, when it goes."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._phones: dict[str, Phone] = {}
        self._drivers: dict[str, Driver] = {}
        self._once_ready: set[str] = set()
        self._problems: dict[str, str] = {}
        self._listeners: list[Callable[[Phone], None]] = []
        self.paused: set[str] = set()

    def watch(self, listener: Callable[[Phone], None]) -> None:
        self._listeners.append(listener)

    def attached(self, phone: Phone, driver: Driver | None) -> None:
        self._phones[phone.id] = phone
        self._drivers.pop(phone.id, None)
        if driver:
            self._drivers[phone.id] = driver
            self._once_ready.add(phone.id)
        state = phone.state.replace("needs_setup", "not set up")
        _log.info("{phone.name!r} ({phone.id!r}) is {state}.", phone=phone, state=state)
        for listener in self._listeners:
            listener(phone)
        self._events.publish(StatusChanged())

    def detached(self, phone_id: str) -> None:
        if phone_id in self._once_ready:
            gone = evolve(self._phones[phone_id], state=PhoneState.OFFLINE, advice=_UNPLUGGED)
            self.attached(gone, None)
        elif self._phones.pop(phone_id, None):
            self._events.publish(StatusChanged())

    def troubled(self, platform: str, problem: str | None) -> None:
        if problem == self._problems.get(platform):
            return
        if problem:
            self._problems[platform] = problem
            _log.warn("{problem}", problem=problem)
        else:
            del self._problems[platform]
        self._events.publish(StatusChanged())

    @property
    def all(self) -> Sequence[Phone]:
        return list(self._phones.values())

    @property
    def problems(self) -> Sequence[str]:
        return list(self._problems.values())

    def named(self, name_or_id: str) -> Phone:
        wanted = name_or_id.casefold()
        found = [phone for phone in self.all if phone.id.casefold() == wanted] or [
            phone for phone in self.all if phone.name.casefold() == wanted
        ]
        if len(found) == 1:
            return found[0]
        if not self._phones:
            raise self.none_attached()
        problem = "Several phones are" if found else "No phone is"
        raise Refusal(
            Status.NOT_FOUND,
            f"{problem} called {quote(name_or_id)}. Give one of these ids: {listed(self.all)}.",
        )

    def none_attached(self) -> Refusal:
        advice = " ".join(self.problems) or "Plug one in, with USB debugging turned on."
        return Refusal(Status.DEVICE_OFFLINE, f"No phone is attached. {advice}")

    def driver(self, phone_id: str) -> Driver:
        """Look it up for each use, since a phone that comes back may have a new one."""
        if driver := self._drivers.get(phone_id):
            return driver
        phone = self._phones[phone_id]
        if phone.state is PhoneState.NEEDS_SETUP:
            raise Refusal(
                Status.DEVICE_NEEDS_SETUP, f"{quote(phone.name)} is not ready. {phone.advice}"
            )
        advice = self._problems.get(phone.platform, phone.advice)
        raise Refusal(Status.DEVICE_OFFLINE, f"{quote(phone.name)} is offline. {advice}")


def listed(phones: Sequence[Phone]) -> str:
    return ", ".join(f"{quote(phone.id)} for {quote(phone.name)}" for phone in phones)
