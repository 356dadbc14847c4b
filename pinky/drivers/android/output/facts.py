"""What `dumpsys battery`, `df -k` and `wm size` say."""

import re

from pinky.model.device import Battery, Storage

_CHARGING = "2"  # BatteryManager.BATTERY_STATUS_CHARGING.


def parse_battery(output: str) -> Battery | None:
    # Reversed, so that the first of a name counts: some makers append a history.
    fields = dict(reversed(re.findall(r"^ *(\w+): (\w{1,20})$", output, re.MULTILINE)))
    level, scale = fields.get("level", ""), fields.get("scale", "")
    if fields.get("present") == "false" or not (level.isdecimal() and scale.isdecimal()):
        return None
    percent = round(100 * int(level) / max(1, int(scale)))
    return Battery(percent, charging=fields.get("status") == _CHARGING)


def parse_storage(output: str) -> Storage | None:
    found = re.search(r"\s(\d{1,20}) +\d+ +(\d{1,20}) +\d+% ", output)
    if not found:
        return None
    return Storage(total_bytes=int(found[1]) * 1024, free_bytes=int(found[2]) * 1024)


def is_wide(wm_size: str) -> bool:
    """Whether the screen is landscape when it is not turned, as on most tablets."""
    sizes = re.findall(r"size: (\d{1,5})x(\d{1,5})\b", wm_size)  # An override comes last.
    return bool(sizes) and int(sizes[-1][0]) > int(sizes[-1][1])
