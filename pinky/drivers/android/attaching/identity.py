"""Who a phone is, whichever way it is connected."""

import hashlib
import re

from attrs import field, frozen

from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.tracker import Transport
from pinky.drivers.names import one_line

# Serials that a factory never filled in, and the one that all emulators of a release share.
_PLACEHOLDER = re.compile(
    r"|unknown|null|(.)\1+|0?1234567(8(90?)?)?(ab[a-z]*)?|emulator.*", re.IGNORECASE
)
_VIRTUAL_BOARDS = {"goldfish", "ranchu", "cutf_cvm", "vbox86"}
_PROPERTY = re.compile(r"^\[(.+?)\]: \[(.*)\]$", re.MULTILINE)


class StillStarting(Exception):
    """adb answers well before Android's services do."""


@frozen(kw_only=True)
class Identity:
    id: str
    name: str
    sdk: int  # Android's API level.
    # Tells apart phones that claim one id. Empty when the phone does not say.
    mark: str = ""
    virtual: bool = False
    model: str = field(default="", eq=False)
    release: str = field(default="", eq=False)  # Android's version, as people know it.

    def differs_from(self, other: "Identity") -> bool:
        return self.mark != other.mark


async def identify(shell: Shell, transport: Transport) -> Identity:
    listing = await shell.query("getprop")
    return identity_of(
        transport,
        dict(_PROPERTY.findall(listing.text)),
        android_id=await _setting(shell, "secure android_id"),
        device_name=await _setting(shell, "global device_name"),
    )


def identity_of(
    transport: Transport, properties: dict[str, str], *, android_id: str, device_name: str
) -> Identity:
    serial = properties.get("ro.serialno", "").strip()
    # Copies of one emulator image share even their Android id, but never their port.
    emulator = transport.serial if re.fullmatch(r"emulator-\d+", transport.serial) else ""
    mark = _digest(android_id + emulator) if android_id or emulator else ""
    if _PLACEHOLDER.fullmatch(serial):
        serial = f"android-{mark or _digest(f'{transport.serial} {transport.id}')}"
    sdk = properties.get("ro.build.version.sdk", "")
    model = one_line(properties.get("ro.product.model", ""))
    return Identity(
        id=serial,
        name=one_line(device_name) or model or serial,
        sdk=int(sdk) if sdk.isdecimal() else 0,
        mark=mark,
        virtual=_is_virtual(properties),
        model=model,
        release=one_line(properties.get("ro.build.version.release", "")),
    )


def presumed_id(transport: Transport) -> str:
    """The id of a phone that cannot be asked. Wireless debugging puts it in a service name."""
    paired = re.fullmatch(r"adb-(.+)-[^-]+\._adb-tls-connect\._tcp\.?", transport.serial)
    return paired[1] if paired else transport.serial


def _is_virtual(properties: dict[str, str]) -> bool:
    """Only what the boot sets counts: any phone can be named or connected like an emulator."""
    qemu = "1" in (properties.get("ro.boot.qemu"), properties.get("ro.kernel.qemu"))
    return qemu or properties.get("ro.hardware") in _VIRTUAL_BOARDS


async def _setting(shell: Shell, name: str) -> str:
    output = await shell.query(f"settings get {name}")
    if "Can't find service" in output.all_text:
        raise StillStarting
    value = output.text.strip()
    return "" if output.status != 0 or value == "null" else value


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
