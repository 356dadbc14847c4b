"""Commands that bring a phone to the gateway, by cable or over Wi-Fi."""

from collections.abc import Awaitable, Callable
from typing import Any

import click

from pinky.cli.checks import PLUG_IN, PLUG_IN_IPHONE, Report, called
from pinky.cli.gateway import converse
from pinky.cli.output import draw_qr, json_option, say, show
from pinky.client.person.wireless import await_iphone
from pinky.model.checks import Health
from pinky.model.errors import PinkyError

Devices = list[dict[str, Any]]

_POLL_SECONDS = 0.25
_ARRIVAL_SECONDS = 5
_ANDROID_SECONDS, _IPHONE_SECONDS = 30, 600  # Turning on Developer Mode restarts an iPhone.


@click.command()
@click.argument("phone", required=False)
@click.option(
    "--wait",
    type=click.IntRange(0, 3600),
    metavar="SECONDS",
    help="How long to wait for a phone. [default: 30, or 600 for an iPhone]",
)
@click.option("--iphone", is_flag=True, help="Wait for an iPhone, and guide it through its setup.")
@json_option
def add(phone: str | None, wait: int | None, iphone: bool, as_json: bool) -> None:
    """Fetch what phones need, wait for one, and check it.

    PHONE takes back one that was removed.
    """
    report = Report(as_json)
    seconds = wait if wait is not None else _IPHONE_SECONDS if iphone else _ANDROID_SECONDS
    plug_in = PLUG_IN_IPHONE if iphone else PLUG_IN

    def wanted(devices: Devices) -> Devices:
        devices = [each for each in devices if each["platform"] == "ios" or not iphone]
        return called(phone, devices) if phone else devices

    async def talk(client: Any) -> None:
        given: set[str] = set()

        async def advise(devices: Devices) -> None:
            lines = [f"{each['name']}: {each['advice']}" for each in devices] or [plug_in]
            news = [line for line in lines if line not in given]
            given.update(news)
            for line in news:
                say(f"Waiting for a phone. {line}")
            # Its disk image can only be fetched once it has come that far.
            if news and any(each["platform"] == "ios" for each in devices):
                await client.call("phones.add", platform="ios")

        which = {"device": phone} if phone else {"platform": "ios"} if iphone else {}
        report.extend(await client.call("phones.add", **which))
        for each in await client.call("phones.list"):
            if each["removed"] and not phone:
                say(f"{each['name']} was removed. `pinky phones add {each['id']}` takes it back.")
        devices = await _await_ready(client, wanted, seconds, advise)
        if not devices:
            problems = " ".join((await client.call("status.get"))["problems"])
            finding = f"None came within {seconds} s."
            report.add("phones", Health.BROKEN, finding, problems or plug_in)
        for device in devices:
            await report.examine(client, device, fix=True)

    converse(talk)
    report.finish()


@click.command()
@click.argument("address", metavar="[IPHONE | HOST:PORT", required=False)
@click.argument("code", metavar="CODE]", required=False)
@click.option("--iphone", is_flag=True, help="Pair with an iPhone on iOS 27 that has no cable.")
@json_option
def pair(address: str | None, code: str | None, iphone: bool, as_json: bool) -> None:
    """Pair with a phone over Wi-Fi, by QR code or pairing code.

    For an iPhone on its cable, give its name or id.
    """
    if iphone:
        if address is not None:
            raise click.UsageError("--iphone takes no name, address or code.")
        _pair_by_pin(as_json)
        return
    if address is not None and code is None:
        if ":" in address:
            raise click.UsageError("Give both the address and the code that the phone shows.")
        _pair_by_cable(address, as_json)
        return

    async def talk(client: Any) -> dict[str, Any]:
        if address is None:
            phone_id = await _pair_by_qr(client)
        else:
            phone_id = (await client.call("wireless.pair", address=address, code=code))["device"]
        found = await _await_ready(client, lambda all: called(phone_id, all), _ARRIVAL_SECONDS)
        return {"device": phone_id, "ready": _any_ready(found)}

    paired = converse(talk)
    next_step = (
        "`pinky phones add` fetches what it needs and checks it."
        if paired["ready"]
        else "It is not connected yet: give the address on its Wireless debugging page to "
        "`pinky phones connect`."
    )
    show(as_json, paired, [f"Paired with {paired['device']}. {next_step}"])


@click.command()
@click.argument("phone", metavar="PHONE|HOST:PORT")
@click.option("--iphone", is_flag=True, help="It is a paired iPhone's address. PORT is optional.")
@json_option
def connect(phone: str, iphone: bool, as_json: bool) -> None:
    """Resume a paused connection, or connect over Wi-Fi."""

    async def talk(client: Any) -> Any:
        if iphone:
            return await client.call("wireless.connect", address=phone, platform="ios")
        if ":" in phone and not called(phone, await client.call("phones.list")):
            return await client.call("wireless.connect", address=phone)
        return await client.call("phones.connect", device=phone)

    show(as_json, converse(talk), [f"Connected {phone}."])


def _pair_by_cable(name: str, as_json: bool) -> None:
    async def talk(client: Any) -> dict[str, Any]:
        found = called(name, (await client.call("status.get"))["devices"])
        if [each["platform"] for each in found] != ["ios"]:
            raise PinkyError(
                f"No one attached iPhone is called {name}. For an Android phone, give the address "
                "and the code that it shows."
            )
        told = await client.call("wireless.connect", address=found[0]["id"])
        return {"device": found[0]["id"], "ready": _any_ready(found), "note": told["note"]}

    paired = converse(talk)
    show(as_json, paired, [f"{name} can now be reached over Wi-Fi. {paired['note']}"])


def _pair_by_pin(as_json: bool) -> None:
    async def talk(client: Any) -> dict[str, Any]:
        await client.call("wireless.offer", platform="ios")
        say("On the iPhone, open Settings > Developer > Paired Macs, and tap Pinky.")
        phone_id = await await_iphone(client.call, lambda code: say(f"Enter {code} on the iPhone."))
        found = await _await_ready(client, lambda all: called(phone_id, all), _ARRIVAL_SECONDS)
        return {"device": phone_id, "ready": _any_ready(found)}

    paired = converse(talk)
    next_step = "`pinky phones add --iphone` fetches what it needs and checks it."
    show(as_json, paired, [f"Paired with {paired['device']}. {next_step}"])


async def _pair_by_qr(client: Any) -> str:
    draw_qr((await client.call("wireless.offer"))["qr"])
    say("On the phone, open Developer options > Wireless debugging > Pair device with QR code.")
    while True:  # The gateway refuses once the code has expired.
        if phone_id := (await client.call("wireless.await_scan"))["device"]:
            return str(phone_id)


def _any_ready(devices: Devices) -> bool:
    return any(each["state"] == "ready" for each in devices)


async def _await_ready(
    client: Any,
    wanted: Callable[[Devices], Devices],
    seconds: float,
    advise: Callable[[Devices], Awaitable[None]] | None = None,
) -> Devices:
    """The wanted phones, once one is ready or the time is up."""
    from twisted.internet.task import deferLater

    deadline = client.reactor.seconds() + seconds
    while True:
        devices = wanted((await client.call("status.get"))["devices"])
        if _any_ready(devices) or client.reactor.seconds() >= deadline:
            return devices
        if advise:
            await advise(devices)
        await deferLater(client.reactor, _POLL_SECONDS)
