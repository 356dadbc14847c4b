"""What the gateway and a worker agree on for Wi-Fi. Both ends import this."""

# In a phone's folder.
RECORD = "wifi-pairing.plist"
ADDRESS = "wifi-address.json"

# In the environment of a worker whose phone usbmuxd does not list: how it may look for it.
SEARCH = "PINKY_WIFI_SEARCH"
BY_BONJOUR, BY_ADDRESS = "bonjour", "address"


def is_udid(text: str) -> bool:
    """It names a folder, and comes from the phone."""
    return text.isascii() and text.replace("-", "").isalnum() and len(text) <= 64
