"""Copying an app to the phone, installing it and removing it."""

import asyncio
from posixpath import dirname
from typing import Any

from pymobiledevice3.exceptions import AfcException
from pymobiledevice3.services.afc import AfcService
from pymobiledevice3.services.installation_proxy import InstallationProxyService

from pinky.drivers.ios.apps.bundle import Member, open_bundle
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_STAGING = "/PublicStaging"
_PIECE_BYTES = 1 << 20  # Unpacking one is too short to hold up the other ops.
_NOT_STORED = (
    "The iPhone would not store the app. Ask the person to unlock it, and to free some storage if "
    "it is full."
)

_copying = asyncio.Lock()  # A copy that was cancelled ends before it is removed.


@op
async def upload(device: Device, *, stage: str, files: dict[str, str]) -> str:
    """Return the path of the .app on the phone."""
    try:
        async with _copying, AfcService(await device.lockdown()) as afc:
            with open_bundle(files) as bundle:
                root = f"{_STAGING}/{stage}/{bundle.name}"
                for folder in sorted({dirname(f"{root}/{path}") for path in bundle.members}):
                    await afc.makedirs(folder)
                for path, member in bundle.members.items():
                    await _copy(afc, member, f"{root}/{path}")
    except AfcException:
        raise Refusal(Status.DEVICE_NEEDS_SETUP, _NOT_STORED) from None
    return root.removeprefix("/")


async def _copy(afc: AfcService, member: Member, path: str) -> None:
    handle = await afc.fopen(path, "w")
    with member.open() as source:
        while piece := source.read(_PIECE_BYTES):
            await afc.fwrite(handle, piece)
    await afc.fclose(handle)


@op
async def discard(device: Device, *, stage: str) -> None:
    path = f"{_STAGING}/{stage}"
    async with _copying, AfcService(await device.lockdown()) as afc:
        if await afc.exists(path):
            await afc.rm(path)


@op
async def install(device: Device, *, bundle_id: str, path: str) -> str | None:
    options = {"PackageType": "Developer", "CFBundleIdentifier": bundle_id}  # As for any folder.
    return await _command(device, Command="Install", PackagePath=path, ClientOptions=options)


@op
async def uninstall(device: Device, *, bundle_id: str) -> str | None:
    return await _command(
        device, Command="Uninstall", ApplicationIdentifier=bundle_id, ClientOptions={}
    )


async def _command(device: Device, **request: Any) -> str | None:
    """The name of iOS's error, if any. The library's own calls draw a progress bar."""
    async with InstallationProxyService(await device.lockdown()) as installer:
        await installer.service.send_plist(request)
        while reply := await installer.service.recv_plist():
            if "Error" in reply:
                return str(reply["Error"])
            if reply.get("Status") == "Complete":
                return None
    raise EOFError
