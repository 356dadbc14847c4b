"""Listens to usbmuxd, and gives an escort to each iPhone that it lists or that is paired."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from twisted.application.service import Service
from twisted.internet.defer import CancelledError, Deferred, gatherResults
from twisted.internet.task import deferLater

from pinky.drivers.backoff import Backoff
from pinky.drivers.ios.attaching import advice, host
from pinky.drivers.ios.attaching.usbmux import Attachment, BadUsbmuxd, NoUsbmuxd, Usbmux
from pinky.drivers.ios.attaching.wifi import WifiPairing
from pinky.drivers.ios.kit import Kit
from pinky.drivers.ios.pipe.wifi_terms import is_udid
from pinky.gateway.boundaries.drivers import PhoneWatcher
from pinky.gateway.signals import Chores, report
from pinky.model.checks import Check, Health
from pinky.threads import Overdue, Threads

if TYPE_CHECKING:
    from pinky.drivers.ios.attaching.escort import Escort

__all__ = ["IosPhones", "Kit"]

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 3.0  # On Linux, usbmuxd runs only while an iPhone is plugged in.
_LOOK_SECONDS = 25.0
_PARTING_SECONDS = 20.0


class IosPhones(Service):
    """Tells `watcher` of every iPhone, on Wi-Fi or at usbmuxd's `address`. The iOS `Platform`."""

    def __init__(self, reactor: Any, watcher: PhoneWatcher, kit: Kit, address: str) -> None:
        self._reactor, self._watcher, self._kit = reactor, watcher, kit
        self._usbmux = Usbmux(reactor, address)
        self._chores = Chores(reactor)
        self._disk = Threads(reactor, "An iPhone's folder", 1)
        self._watching: Deferred[None] | None = None
        self._problem: str | None = None
        self._backoff = Backoff(_FIRST_PAUSE, _LONGEST_PAUSE)
        self.escorts: dict[str, Escort] = {}
        self._links: list[Attachment] = []
        self.pairing = WifiPairing(self._usbmux, kit, self._chores, self.escorts, self._review)

    def startService(self) -> None:
        Service.startService(self)
        self._watching = Deferred.fromCoroutine(self._watch()).addErrback(report)

    def stopService(self) -> Deferred[None]:
        Service.stopService(self)
        if self._watching:
            self._watching.cancel()
        self.pairing.withdraw()
        for udid in list(self.escorts):
            self._let_go(udid, reachable=True)
        return Deferred.fromCoroutine(
            self._chores.drain(self._reactor.seconds() + _PARTING_SECONDS)
        )

    async def provide(self) -> Sequence[Check]:
        return await self.examine(fix=True) if self.escorts else []

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        checks = await host.examine(self._usbmux)
        if fix:
            waiting = [escort for escort in self.escorts.values() if not escort.driver]
            looks = [Deferred.fromCoroutine(_provide_image(escort)) for escort in waiting]
            checks += [check for check in await gatherResults(looks) if check]
        return checks

    async def part_with(self, phone_id: str) -> None:
        """WebDriverAgent and the trust stay: a person gave them, and other tools use them."""
        if escort := self.escorts.get(phone_id):
            await escort.part(_LOOK_SECONDS)
        if phone_id in self.pairing.paired:
            self.pairing.paired.remove(phone_id)
            self._review()
        if is_udid(phone_id):
            erase = partial(shutil.rmtree, self._kit.folder / phone_id, ignore_errors=True)
            await self._disk.run(erase, _PARTING_SECONDS)

    async def _watch(self) -> None:
        with suppress(CancelledError):
            with suppress(OSError, Overdue):  # A cable must work all the same.
                self.pairing.paired |= await self._disk.run(self.pairing.recorded, _LOOK_SECONDS)
            while self.running:
                try:
                    await self._usbmux.listen(self._listed)
                except NoUsbmuxd:  # Most machines have none, and no iPhone either.
                    self._report(None)
                except BadUsbmuxd:
                    self._report(host.not_usbmuxd(self._usbmux.address))
                self._update([])
                await deferLater(self._reactor, self._backoff.next_pause())

    def _listed(self, links: list[Attachment]) -> None:
        self._backoff.reset()
        self._report(None)
        if self.running:
            self._update(links)

    def _update(self, links: list[Attachment]) -> None:
        self._links = links
        listed = dict.fromkeys(link.udid for link in links)
        present = [*listed, *self.pairing.paired - listed.keys()] if self.running else []
        for udid, escort in list(self.escorts.items()):
            if udid not in present or escort.listed != (udid in listed):
                self._let_go(udid, reachable=False)
        for udid in present:
            if udid not in self.escorts:
                from pinky.drivers.ios.attaching.escort import (
                    Escort,  # Only a gateway with an iPhone pays.
                )

                self.escorts[udid] = Escort(
                    self._usbmux, self._watcher, self._kit, udid, listed=udid in listed
                )
            elif udid not in listed:
                continue
            cabled = any(link.udid == udid and not link.wireless for link in links)
            self.escorts[udid].attach(wireless=not cabled)

    def _review(self) -> None:
        self._update(self._links)

    def _let_go(self, udid: str, *, reachable: bool) -> None:
        self._chores.start(self.escorts.pop(udid).close(reachable=reachable))

    def _report(self, problem: str | None) -> None:
        if problem != self._problem:
            self._problem = problem
            self._watcher.troubled("ios", problem)


async def _provide_image(escort: "Escort") -> Check | None:
    await escort.fetch_image(_LOOK_SECONDS)
    if not escort.lacks_image:
        return None
    name = escort.identity.name
    if escort.next_step == advice.MOUNTING:
        finding = f"It is on its way to {name}, which will be ready by itself."
        return Check("disk_image", Health.SKIPPED, finding, advice.MOUNTING)
    return Check("disk_image", Health.BROKEN, f"{name} does not have it.", escort.next_step)
