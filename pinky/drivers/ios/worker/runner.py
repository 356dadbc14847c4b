"""The app that hosts WebDriverAgent: finding it, and running it as a UI test."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC
from fnmatch import fnmatchcase
from typing import Any

from pymobiledevice3.exceptions import AppNotInstalledError, PyMobileDevice3Exception
from pymobiledevice3.services.installation_proxy import InstallationProxyService
from pymobiledevice3.services.misagent import MisagentService

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.pipe.runner_app import explain_failure, is_runner
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_PORTS = {"USE_PORT": "8100", "MJPEG_SERVER_PORT": "9100"}
_ATTRIBUTES = ["CFBundleIdentifier", "CFBundleExecutable", "Entitlements", "IsPlaceholder"]
_KILL_SECONDS = 2.5
_turn = asyncio.Lock()  # Or the end of one run could kill the next.


@op
async def find(device: Device) -> dict[str, Any] | None:
    """Of several, the one whose signature lasts longest."""
    present = await _lookup(device)
    apps = present or await _lookup(device, ShowPlaceholders=True)
    profiles = await _profiles(device) if present else []
    found = [
        {
            "bundle_id": bundle_id,
            "offloaded": not present or bool(app.get("IsPlaceholder")),
            "expires": _expiry(app, profiles),
        }
        for bundle_id, app in apps.items()
    ]
    return max(found, key=lambda it: (not it["offloaded"], it["expires"] or 0), default=None)


@op
async def keep(device: Device, *, bundle_id: str, tunnelled: bool) -> AsyncIterator[None]:
    """Run it until it ends or this is cancelled. It yields once, when it is about to launch."""
    from pymobiledevice3.services.dvt.testmanaged import dtx_services, xcuitest  # Slow.

    complaints: list[str] = []
    over = asyncio.Event()

    class Listener(dtx_services.XCUITestListener):
        async def initialization_for_ui_testing_did_fail(self, error: Any) -> None:
            complaints.append(f"UI testing: {error.user_info}")
            over.set()

        async def did_fail_to_bootstrap(self, error: Any) -> None:
            complaints.append(str(error.user_info))
            over.set()

    provider = await device.developer()
    try:
        config = await xcuitest.TestConfig.create_for(await device.lockdown(), bundle_id)
    except AppNotInstalledError:
        raise Refusal(Status.DEVICE_NEEDS_SETUP, advice.NO_RUNNER) from None
    # Its server asks for no password, and would otherwise listen on the phone's Wi-Fi too.
    address = await device.tunnel_address() if tunnelled else "127.0.0.1"
    config.runner_app_env = {"USE_IP": address, **_PORTS}
    async with _turn:
        await _kill(provider, bundle_id)  # A hung one holds the port, and a new one takes another.
        yield
        try:
            await xcuitest.XCUITestService(provider).run(
                config, test_done_event=over, listener=Listener()
            )
        except Exception as error:
            complaints.append(str(error))
        finally:
            with suppress(Exception):
                await asyncio.wait_for(_kill(provider, bundle_id), _KILL_SECONDS)
    raise explain_failure(" ".join(complaints))


@op
async def end(device: Device, *, bundle_id: str) -> None:
    """Return once it is gone, even if it was an earlier worker that started it."""
    async with _turn:
        await _kill(await device.developer(), bundle_id)


async def _kill(provider: Any, bundle_id: str) -> None:
    from pymobiledevice3.services.dvt.instruments.dvt_provider import DvtProvider
    from pymobiledevice3.services.dvt.instruments.process_control import ProcessControl

    async with DvtProvider(provider) as instruments, ProcessControl(instruments) as processes:
        if (pid := await processes.process_identifier_for_bundle_identifier(bundle_id)) > 0:
            await processes.kill(pid)


async def _lookup(device: Device, **options: bool) -> dict[str, Any]:
    async with InstallationProxyService(await device.lockdown()) as installer:
        wanted = {"ApplicationType": "User", "ReturnAttributes": _ATTRIBUTES, **options}
        apps = await installer.lookup(wanted) or {}
    return {
        bundle_id: app
        for bundle_id, app in apps.items()
        if is_runner(bundle_id, app.get("CFBundleExecutable", ""))
    }


async def _profiles(device: Device) -> list[dict[str, Any]]:
    """None at all if the phone will not say, since only a warning depends on them."""
    try:
        async with MisagentService(await device.lockdown()) as agent:
            return [profile.plist for profile in await agent.copy_all()]
    except (PyMobileDevice3Exception, IndexError, ValueError):
        return []


def _expiry(app: dict[str, Any], profiles: list[dict[str, Any]]) -> float | None:
    def identifier(signed: dict[str, Any]) -> str:
        return str(signed.get("Entitlements", {}).get("application-identifier", ""))

    ends = (
        profile["ExpirationDate"].replace(tzinfo=UTC).timestamp()
        for profile in profiles
        if identifier(app) and fnmatchcase(identifier(app), identifier(profile))
    )
    return max(ends, default=None)
