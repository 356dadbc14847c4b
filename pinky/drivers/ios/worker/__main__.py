import os
import sys
from pathlib import Path

from pinky.drivers.ios.pipe import wifi_terms
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.failures import explain
from pinky.drivers.ios.worker.serving import serve
from pinky.model.errors import Refusal

os.umask(0o077)  # A pair record holds the key that the phone trusts.
Path.home().mkdir(parents=True, exist_ok=True)
if search := os.environ.get(wifi_terms.SEARCH):
    from pinky.drivers.ios.worker.wifi_device import WifiDevice  # Slow.

    device: Device = WifiDevice(sys.argv[1], browse=search == wifi_terms.BY_BONJOUR)
else:
    device = Device(sys.argv[1])


def on_error(error: Exception) -> Refusal:
    device.doubt_lockdown()
    return explain(error)


serve(device, on_error)
