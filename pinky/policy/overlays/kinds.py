"""The kinds of overlay, each with its ways out from the least committal on."""

import re
from collections.abc import Mapping
from enum import Enum, StrEnum

ANY_KIND = "any"


class Kind(StrEnum):
    BOTTOM_SHEET = "bottom_sheet"
    FULL_MODAL = "full_modal"
    ADVERT = "advert"
    ACTION_SHEET = "action_sheet"
    SYSTEM_ALERT = "system_alert"
    RATING_PROMPT = "rating_prompt"
    TOUR = "tour"
    PAYWALL = "paywall"
    COOKIE_BANNER = "cookie_banner"
    UPDATE_PROMPT = "update_prompt"
    NOTIFICATION = "notification"
    TOAST = "toast"
    KEYBOARD = "keyboard"
    POPOVER = "popover"

    @property
    def words(self) -> str:
        return self.replace("_", " ")


Way = Enum("Way", "CLOSE DECLINE DRAG BACKDROP BACK FLICK WAIT")

_USUAL = (Way.CLOSE, Way.DECLINE, Way.DRAG, Way.BACKDROP, Way.BACK)

WAYS: Mapping[Kind, tuple[Way, ...]] = {
    Kind.BOTTOM_SHEET: _USUAL,
    Kind.FULL_MODAL: _USUAL,
    Kind.RATING_PROMPT: _USUAL,
    Kind.UPDATE_PROMPT: _USUAL,
    Kind.ACTION_SHEET: _USUAL,
    # Their close controls often come late.
    Kind.ADVERT: (Way.CLOSE, Way.DECLINE, Way.BACK, Way.WAIT),
    Kind.PAYWALL: (*_USUAL, Way.WAIT),
    Kind.SYSTEM_ALERT: (Way.CLOSE, Way.DECLINE, Way.BACK),
    # Its backdrop leads to the next step, or through to what it points at.
    Kind.TOUR: (Way.CLOSE, Way.DECLINE, Way.BACK),
    # Some sites count anything but a refusal as consent.
    Kind.COOKIE_BANNER: (Way.DECLINE, Way.CLOSE, Way.BACK),
    # A menu's own Close may close the document.
    Kind.POPOVER: (Way.BACKDROP, Way.BACK, Way.CLOSE, Way.DECLINE),
    Kind.KEYBOARD: (Way.BACK, Way.CLOSE, Way.BACKDROP),
    Kind.NOTIFICATION: (Way.FLICK, Way.WAIT),
    Kind.TOAST: (Way.WAIT, Way.CLOSE),
}


def kind_named(name: str) -> Kind | None:
    spelled = "_".join(re.split(r"[\s_-]+", name.strip().casefold()))
    return next((kind for kind in Kind if kind == spelled), None)
