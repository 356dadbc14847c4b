"""Android phones, reached through the adb server on this machine."""

from pinky.drivers.android.discovery import AndroidPhones

__all__ = ["AndroidPhones"]
