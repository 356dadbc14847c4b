"""RemotePairing: Apple's pairing for the network, which needs no usbmuxd."""

import asyncio
import json
import platform
import plistlib
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from pymobiledevice3 import bonjour
from pymobiledevice3 import exceptions as errors
from pymobiledevice3.remote import tunnel_service as pairing
from pymobiledevice3.remote.siphash import validate_auth_tag

from pinky.drivers.addresses import is_nearby
from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.pipe import wifi_terms
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.mending import mend
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_RECORD, _ADDRESS = Path.home() / wifi_terms.RECORD, Path.home() / wifi_terms.ADDRESS
_GREETING_SECONDS = 10

mend()


class _OverCable(pairing.RemotePairingLockdownService):
    pair_record_path = _RECORD

    def save_pair_record(self) -> None:
        """With the id that the phone now knows, which would else follow this machine's name."""
        super().save_pair_record()
        record = plistlib.loads(_RECORD.read_bytes()) | {"host_identifier": self.identifier}
        _RECORD.write_bytes(plistlib.dumps(record))


class _OverNetwork(pairing.RemotePairingTunnelService):
    pair_record_path = _RECORD


@op
async def pair(device: Device) -> None:
    """The phone trusts the cable, so it asks nothing. A pairing that still holds is kept."""
    async with await _OverCable.create(await device.lockdown()) as channel:
        channel.identifier = _new_identifier()
        with suppress(errors.RemotePairingCompletedError):
            await channel.connect(autopair=True)


@op
async def reach(device: Device, *, host: str, port: int) -> bool:
    """Whether the pairing is accepted there. If so, the address is kept."""
    if channel := await _greet(device.udid, host, port):
        await channel.close()
        _ADDRESS.write_text(json.dumps([host, port]))
    return channel is not None


@op
async def await_phone(device: Device) -> AsyncIterator[dict[str, str]]:
    """Listen for one attempt to pair. Yield the `code` to type, and then the phone's `udid`."""
    news: asyncio.Queue[str | None] = asyncio.Queue()
    # A phone does not offer to pair with an id that it has met.
    host = pairing.PairableHostInfo(f"Pinky on {platform.node()}", identifier=_new_identifier())
    serving = asyncio.create_task(pairing.serve_pairable_host(host, pin_callback=news.put_nowait))
    serving.add_done_callback(lambda _: news.put_nowait(None))
    try:
        while code := await news.get():
            yield {"code": code}
        paired = serving.result()
    except (errors.PairingError, errors.ConnectionTerminatedError):
        raise Refusal(Status.DEVICE_NEEDS_SETUP, advice.NOT_PAIRED) from None
    except OSError as error:
        why = f"Pinky cannot announce itself on the network: {error.strerror}."
        raise Refusal(Status.UNSUPPORTED, why) from None
    finally:
        serving.cancel()
    if not wifi_terms.is_udid(udid := str(paired.peer_device.udid)):
        paired.record_path.unlink()
        raise Refusal(Status.UNSUPPORTED, "The iPhone did not give its id. Pair it by cable.")
    folder = Path.home().with_name(udid)
    folder.mkdir(exist_ok=True)
    paired.record_path.replace(folder / wifi_terms.RECORD)
    yield {"udid": udid}


async def find(udid: str, *, browse: bool) -> Any:
    """A channel on which the phone has accepted the pairing."""
    async with aclosing(_places(browse)) as places:
        async for host, port in places:
            if channel := await _greet(udid, host, port):
                return channel
    raise Refusal(Status.DEVICE_OFFLINE, advice.OFFLINE)


async def _places(browse: bool) -> Any:
    if _ADDRESS.exists():
        yield json.loads(_ADDRESS.read_text())
    if not browse:
        return
    key = plistlib.loads(_RECORD.read_bytes()).get(pairing.PEER_ALT_IRK_KEY, b"")
    async with aclosing(bonjour.iter_browse_remotepairing()) as adverts:
        async for advert in adverts:
            told = advert.properties
            if validate_auth_tag(key, told.get("identifier", ""), told.get("authTag", "")):
                for address in advert.addresses:
                    if is_nearby(address.ip, advert.port):
                        yield address.ip, advert.port


async def _greet(udid: str, host: str, port: int) -> Any:
    channel = _OverNetwork(udid, host, port)
    try:
        await asyncio.wait_for(channel.connect(autopair=False), _GREETING_SECONDS)
    except Exception:  # Anything may be listening there, and may answer anything.
        await channel.close()
        return None
    return channel


def _new_identifier() -> str:
    return str(uuid4()).upper()
