"""The ways to connect an Android phone."""

from pinky.client.person.desk import Desk
from pinky.model.errors import PinkyError
from pinky_console.kit import (
    Button,
    Column,
    Form,
    QrCode,
    Row,
    Spinner,
    TextField,
    View,
    banner,
    labelled,
    one_line,
)
from pinky_console.setup.progress import (
    Attempt,
    Paired,
    Way,
    address_form,
    instructions,
    searching,
    waiting,
)

_QR_SIZE = 196
_DEVELOPER = "On the phone, open Settings > About phone, and tap Build number seven times."
_WIRELESS = (
    "In Settings > System > Developer options, open Wireless debugging and turn it on. "
    "The phone needs Android 11 or later, and to be on the gateway's network."
)


def _cable(desk: Desk, paired: Paired) -> View:
    steps = (
        _DEVELOPER,
        "In Settings > System > Developer options, turn on USB debugging.",
        "Plug the phone into the machine that runs the gateway.",
        "Unlock it, tick “Always allow from this computer” and tap Allow.",
    )
    return Column(instructions(steps), waiting("Waiting for a phone…"), gap=14)


def _qr_code(desk: Desk, paired: Paired) -> View:
    spot, trouble = Column(width=_QR_SIZE, height=_QR_SIZE, radius=12), Column(shown=False)

    def stand_in(view: View) -> None:
        spot.show(Column(view, align="center", justify="center", fill="sunken", radius=12, grow=1))

    async def offer() -> None:
        trouble.shown = False
        stand_in(Spinner(size=24))
        spot.show(QrCode((await desk.call("wireless.offer"))["qr"], _QR_SIZE))
        while not (device := (await desk.call("wireless.await_scan"))["device"]):
            pass  # The gateway refuses once the code has expired.
        paired(device, _after_pairing(desk))

    def failed(problem: str) -> None:
        stand_in(Button("New code", attempt.begin, icon="refresh"))
        trouble.show(banner(one_line(problem)))
        trouble.shown = True

    attempt = Attempt(offer, failed)
    steps = (_DEVELOPER, _WIRELESS, "Tap “Pair device with QR code”, and scan this one.")
    both = Row(instructions(steps, grow=1), spot, gap=20, align="start")
    return Column(both, trouble, gap=14).while_mounted(attempt.begin)


def _pairing_code(desk: Desk, paired: Paired) -> View:
    address, code = TextField(placeholder="192.168.1.20:43811"), TextField(placeholder="6 digits")

    async def pair() -> None:
        if not (address.value.strip() and code.value.strip()):
            raise PinkyError("Give both the address and the code that the phone shows.")
        found = await desk.call("wireless.pair", address=address.value, code=code.value)
        paired(found["device"], _after_pairing(desk))

    steps = (_DEVELOPER, _WIRELESS, "Tap “Pair device with pairing code”, and leave that open.")
    fields = Row(
        labelled("IP address and port", address, grow=3),
        labelled("Pairing code", code, grow=2),
        gap=12,
    )
    return Column(instructions(steps), Form(fields, submit=pair, confirm="Pair"), gap=16)


def _after_pairing(desk: Desk) -> View:
    hint = (
        "If it is not found, give the address on the Wireless debugging page itself. "
        "Its port is not the one for pairing."
    )
    return searching(address_form(desk, "IP address and port", "192.168.1.20:37001", hint))


WAYS = (
    Way("USB cable", _cable),
    Way("Wi-Fi, QR code", _qr_code),
    Way("Wi-Fi, pairing code", _pairing_code),
)
