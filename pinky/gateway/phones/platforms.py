"""Every kind of phone that this gateway takes."""

from collections.abc import Collection, Mapping, Sequence

from pinky.gateway.boundaries.drivers import Pairing, Platform
from pinky.model.checks import Check
from pinky.model.errors import PinkyError
from pinky.model.phones import Phone


class Platforms:
    def __init__(self, by_name: Mapping[str, Platform]) -> None:
        """The first is the one whose phones pair by an address or a code."""
        self._by_name = by_name

    def pairing(self, name: str = "") -> Pairing:
        return self._of(name)[0].pairing

    async def provide(self, name: str) -> Sequence[Check]:
        """Asked for by name, one with nothing to fetch says whether a phone could show up."""
        checks = [check for each in self._of(name) for check in await each.provide()]
        return checks if checks or not name else await self._of(name)[0].examine(fix=False)

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        return [check for each in self._of("") for check in await each.examine(fix=fix)]

    async def part_with(self, phone: Phone) -> None:
        for each in self._of(phone.platform):
            await each.part_with(phone.id)

    def seek(self, phone_ids: Collection[str]) -> None:
        for each in self._of(""):
            each.pairing.seek(phone_ids)

    def _of(self, name: str) -> list[Platform]:
        """All, for no name: a phone that has not been attached since the start has none."""
        if not name:
            return list(self._by_name.values())
        if name not in self._by_name:
            taken = " and ".join(self._by_name)
            raise PinkyError(
                f"This gateway takes only {taken} phones. Check its settings and extras."
            )
        return [self._by_name[name]]
