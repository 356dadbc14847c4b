"""Pairs iPhones for Wi-Fi, and knows which are."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any

from pinky.drivers.addresses import parse_address
from pinky.drivers.ios.attaching import advice, extra
from pinky.drivers.ios.attaching.pin_offer import WITHDRAWN, PinOffer
from pinky.drivers.ios.attaching.usbmux import Usbmux
from pinky.drivers.ios.kit import Kit
from pinky.drivers.ios.pipe.supervisor import Worker, environment_for
from pinky.drivers.ios.pipe.wifi_terms import RECORD
from pinky.gateway.signals import Chores
from pinky.model.errors import PinkyError

if TYPE_CHECKING:
    from pinky.drivers.ios.attaching.escort import Escort

_USUAL_PORT = 49152
_NOBODY = ".pairing"  # Stands for the id of a phone that has yet to pair.
_BY_CABLE = "Plug it in, tap Trust, and run `pinky phones pair` with its name."
_NONE_PAIRED = f"No iPhone that is in use is paired for Wi-Fi. {_BY_CABLE}"
_NOT_THERE = (
    "No paired iPhone answers there. Unlock it, and check its address in Settings › Wi-Fi. If it "
    "has forgotten this computer, pair it again."
)
_NO_BONJOUR = (
    "An iPhone with no cable finds the gateway by Bonjour, which ADB_MDNS=0 and the demo turn "
    f"off. {_BY_CABLE}"
)
_FOUND = "Pinky looks for it on the network once it is unplugged."
_GIVE_ADDRESS = "Bonjour is off, so give its address to `pinky phones connect --iphone`."
_BY_USBMUXD = (
    "Before iOS 17.4, usbmuxd must find it there. On Linux that takes usbmuxd2 or netmuxd. Pinky "
    "starts WebDriverAgent on it only over a cable."
)


class WifiPairing:
    """The iOS `Pairing`. `on_change` hears when `paired` has grown."""

    def __init__(
        self,
        usbmux: Usbmux,
        kit: Kit,
        chores: Chores,
        escorts: "Mapping[str, Escort]",
        on_change: Callable[[], None],
    ) -> None:
        self._clock: Any = usbmux.reactor
        self._usbmux, self._kit, self._chores = usbmux, kit, chores
        self._escorts, self._on_change = escorts, on_change
        self._offer: PinOffer | None = None
        self.paired: set[str] = set()

    def recorded(self) -> set[str]:
        """It blocks."""
        return {record.parent.name for record in self._kit.folder.glob(f"*/{RECORD}")}

    async def connect(self, address: str) -> str | None:
        """The id of an attached iPhone pairs it. An address says where a paired one is."""
        if escort := self._escorts.get(address):
            if not await escort.allow_wifi():
                return _BY_USBMUXD
            self._welcome(address)
            return _FOUND if self._kit.scan else _GIVE_ADDRESS
        escorts = [it for udid, it in self._escorts.items() if udid in self.paired and it.in_use]
        if not escorts:
            raise PinkyError(_NONE_PAIRED)
        place = parse_address(address if ":" in address else f"{address}:{_USUAL_PORT}")
        for escort in escorts:
            if await escort.worker.call("wifi.reach", host=place.host, port=place.port):
                escort.nudge()
                return None
        raise PinkyError(_NOT_THERE)

    async def pair(self, address: str, code: str) -> str:
        raise PinkyError("An iPhone shows no code. Run `pinky phones pair --iphone`.")

    def offer(self) -> str:
        """There is nothing to scan: the phone lists the gateway by name."""
        if not extra.installed():
            raise PinkyError(advice.NO_EXTRA)
        if not self._kit.scan:
            raise PinkyError(_NO_BONJOUR)
        self.withdraw()
        environment = environment_for(self._usbmux.address, self._kit.folder / _NOBODY)
        worker = Worker(self._clock, self._kit.command(_NOBODY), environment)
        self._offer = PinOffer(self._clock, self._chores, worker, self._welcome)
        return ""

    async def await_scan(self, seconds: float) -> str | None:
        if self._offer is None:
            raise PinkyError(WITHDRAWN)
        return await self._offer.outcome(seconds)

    def code_to_type(self) -> str | None:
        return self._offer.code if self._offer else None

    def withdraw(self) -> None:
        if self._offer:
            self._offer.withdraw()

    def seek(self, phone_ids: Collection[str]) -> None:
        """Each paired iPhone's escort does the looking."""

    def _welcome(self, udid: str) -> None:
        self.paired.add(udid)
        self._on_change()
