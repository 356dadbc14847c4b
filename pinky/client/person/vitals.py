"""What a phone says of itself, in the words of its card."""

from collections.abc import Callable, Mapping
from typing import Any

from pinky.model.figures import free_space

LOCKED = "Locked or off"

_LINKS = {"usb": "USB", "wifi": "Wi-Fi", "virtual": "Virtual"}
_SCREENS = {True: LOCKED, False: "Unlocked"}


def vitals(details: Mapping[str, Any], foreign: Callable[[str], str] = str) -> dict[str, str]:
    """Only what `phones.details` has. `foreign` is given the words that the phone chose."""
    battery, storage, app = details["battery"], details.get("storage"), details["app"]
    said = {
        "Model": details["model"] and foreign(details["model"]),
        "System": details["system"] and foreign(details["system"]),
        "Battery": battery and f"{battery['level']}%{', charging' if battery['charging'] else ''}",
        "Storage": storage and free_space(storage["free_bytes"], storage["total_bytes"]),
        "Connection": _LINKS.get(details["connection"], details["connection"]),
        "Screen": _SCREENS.get(details["locked"]),
        "In front": app and ("Home screen" if app["home"] else foreign(app["name"])),
    }
    return {name: words for name, words in said.items() if words}
