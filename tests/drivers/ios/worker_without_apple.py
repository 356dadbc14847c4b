"""The real worker, less the three calls that need Apple's servers or its DTX protocol.

Each goes instead to the port of the simulated phone that `apple.py` serves.
Bonjour is replaced too.
"""

import os
import runpy
import sys
from functools import cache

from pymobiledevice3.service_connection import ServiceConnection

from pinky.drivers.ios.pipe import wifi_terms
from pinky.drivers.ios.worker import ops
from tests.drivers.ios import quiet_bonjour

PORT = 7000
find = ops.find


async def ask(**request):
    if wifi_terms.SEARCH in os.environ:
        from pymobiledevice3.remote.userspace_tunnel import _active_tunnel

        connection = await _active_tunnel.rsd.create_service_connection(PORT)
    else:
        connection = await ServiceConnection.create_using_usbmux(sys.argv[1], PORT)
    try:
        return await connection.send_recv_plist(request)
    finally:
        await connection.close()


async def mount(provider):
    if error := (await ask(do="mount")).get("error"):
        raise ConnectionError(error)


async def kill(provider, bundle_id):
    await ask(do="kill")


async def run(service, config, test_done_event, listener):
    reply = await ask(do="run", environment=config.runner_app_env)
    if "no_automation" in reply:
        from pymobiledevice3.dtx.ns_types import NSError

        error = NSError(1, "XCTFuture", {"NSLocalizedDescription": reply["no_automation"]})
        await listener.initialization_for_ui_testing_did_fail(error)
    else:
        raise RuntimeError(reply["error"])


@cache
def find_and_replace(name):
    """Only when the op is first called, since these modules are slow to import."""
    found = find(name)
    if name == "image.mount":
        found.__globals__["mounting"].auto_mount = mount
    elif name == "runner.keep":
        from pymobiledevice3.services.dvt.testmanaged.xcuitest import XCUITestService

        XCUITestService.run, found.__globals__["_kill"] = run, kill
    return found


ops.find = find_and_replace
quiet_bonjour.install()
runpy.run_module("pinky.drivers.ios.worker", run_name="__main__")
