"""Android phones, reached through the adb server on this machine."""

from pinky.drivers.android.attaching.discovery import AndroidPhones
from pinky.drivers.android.companion.client import Entry
from pinky.drivers.android.gear import Kit
from pinky.drivers.android.scrcpy.server import ServerFile

__all__ = ["AndroidPhones", "Entry", "Kit", "ServerFile"]
