"""What iPhones need of this machine. Without an iPhone, lacking it is no fault."""

import sys

from pinky.drivers.ios.attaching import advice, extra
from pinky.drivers.ios.attaching.usbmux import VARIABLE, BadUsbmuxd, NoUsbmuxd, Usbmux
from pinky.model.checks import Check, Health

_GET_USBMUXD = {
    "win32": "install Apple Devices from the Microsoft Store, and open it once",
    "darwin": "restart the Mac, since macOS runs usbmuxd itself",
}.get(sys.platform, "install the `usbmuxd` package and plug the iPhone in, which starts it")


def not_usbmuxd(address: str) -> str:
    return f"What listens at {address} does not answer as usbmuxd. Restart it, or check {VARIABLE}."


async def examine(usbmux: Usbmux) -> list[Check]:
    count = 0
    try:
        count = len({link.udid for link in await usbmux.attachments()})
    except NoUsbmuxd:
        finding = f"Nothing answers at {usbmux.address}, so no iPhone can be found."
        daemon = Check("usbmuxd", Health.SKIPPED, finding, f"To use an iPhone, {_GET_USBMUXD}.")
    except BadUsbmuxd:
        daemon = Check("usbmuxd", Health.BROKEN, "It does not work.", not_usbmuxd(usbmux.address))
    else:
        phones = "1 iPhone" if count == 1 else f"{count or 'no'} iPhones"
        daemon = Check("usbmuxd", Health.OK, f"It answers, and lists {phones}.")
    if extra.installed():
        return [daemon, Check("ios_extra", Health.OK, "It is installed.")]
    health = Health.BROKEN if count else Health.SKIPPED
    return [daemon, Check("ios_extra", health, "It is not installed.", advice.NO_EXTRA)]
