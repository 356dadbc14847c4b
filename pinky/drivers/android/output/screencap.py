"""What `screencap` prints, and which panel of a folding phone it should capture."""

import re

COMMAND = "screencap -p"
DISPLAYS_COMMAND = "dumpsys display"

_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_END = b"IEND\xaeB`\x82"


def extract_png(output: bytes) -> bytes | None:
    """None unless the output holds a whole picture."""
    start, end = output.find(_PNG_START), output.rfind(_PNG_END)
    return output[start : end + len(_PNG_END)] if 0 <= start < end else None


def guessed_the_panel(output: bytes) -> bool:
    """With several panels, screencap takes any one, even if that is the dark one."""
    return b"Multiple displays were found" in output


def parse_main_panel(displays: str) -> str | None:
    found = re.search(r"isActive=true, displayId=0,\s+uniqueId='local:(\d+)'", displays)
    return found[1] if found else None
