"""What the mirror says about a phone."""

from attrs import frozen

from pinky.client.media.live import Reception
from pinky.client.person.desk import State
from pinky_console.home.wording import GOES_ON, phone_advice
from pinky_console.kit import Tone, foreign, one_line

NOT_LIVE = "The picture is not live, so nothing was sent."
SILENT = "The gateway is not answering."
ONLY_WATCHING = "You can watch this phone, but not use it."


@frozen
class Words:
    icon: str
    title: str
    detail: str
    tone: Tone = "calm"


def absence(state: State, device: str) -> Words | None:
    """Why there can be no picture, if so."""
    if not state.is_open:
        return Words("lan_disconnect", "Not live", state.why)
    phone = state.phone(device)
    if phone is None:
        return Words("cellphone_off", "This phone is gone", "It was removed, or is out of reach.")
    match phone["state"]:
        case "ready":
            return None
        case "disconnected":
            return Words("pause_circle_outline", "Connection paused", phone_advice(phone))
        case "needs_setup":
            return Words("cellphone_cog", "Needs setup", phone_advice(phone), "warn")
    return Words("cellphone_off", "Offline", phone_advice(phone))


def lapse(reception: Reception, *, has_picture: bool) -> Words | None:
    if reception.showing:
        return None
    why = one_line(reception.problem or reception.no_video) or "Connecting to the phone…"
    if has_picture:
        return Words("video_off_outline", "Not live", why, "warn")
    return Words("cellphone", "No picture yet", why)


def holder(state: State, device: str) -> Words | None:
    """Who has the phone, unless its agent does."""
    phone = state.phone(device)
    if not (phone and (by := phone["taken_over_by"])):
        return None
    if phone["yielded"]:
        return Words("hand_back_right_outline", "In use by hand", GOES_ON, "warn")
    task, detail = phone["task"], "Agents wait."
    if task and phone["needs"]:
        detail = f"{foreign(task['agent'])} asks: {foreign(phone['needs'])}"
    elif task:
        detail = f"{foreign(task['agent'])} waits: {foreign(task['task'])}"
    if state.is_me(by):
        return Words("hand_back_right_outline", "You're in control", detail, "warn")
    return Words("hand_back_right_outline", f"Taken over by {foreign(by)}", detail)
