"""The screenshot of phone_observe, with the listing's refs on it if they are asked for."""

from pinky.gateway.looking.sight import Shot
from pinky.screen.marks import Marking, marking

_MOST_NAMED = 20


def marking_of(shot: Shot, offset: int) -> Marking:
    """Empty if either read was withheld, for which the picture is refused as well."""
    if shot.before.screen is None or shot.after.screen is None:
        return Marking()
    return marking(shot.before.screen, shot.after.screen, shot.picture.foreign, offset)


def note_on(marking: Marking) -> str:
    if not (moved := marking.moved):
        return ""
    which = ", ".join(map(str, moved)) if len(moved) <= _MOST_NAMED else f"{len(moved)} refs"
    return f"\nnot drawn, since they changed during the screenshot: {which}"
