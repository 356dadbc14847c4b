"""What an input would do if it were sent to the screen as it is now."""

from enum import StrEnum

from attrs import frozen

from pinky.model.geometry import Rect
from pinky.model.money import Amount


class Action(StrEnum):
    COMMIT = "commit"
    PAYMENT = "payment"  # Always comes with COMMIT.
    SEND_MESSAGE = "send_message"
    INSTALL_APP = "install_app"
    OPEN_URL = "open_url"
    CALL = "call"
    CREDENTIAL = "credential"
    SECURITY_SETTING = "security_setting"  # Developer, debugging, accessibility or lock settings.
    ACCOUNT_SETTING = "account_setting"  # An account's password, address, sign-in or existence.
    TOGGLE = "toggle"  # A switch, checkbox, radio button or slider.
    TYPE = "type"  # An edit to any field but a search field.
    UNREADABLE = "unreadable"  # A touch that cannot be judged.


@frozen
class Effect:
    actions: frozenset[Action] = frozenset()
    label: str = ""  # The words of the control worked; never what a secret field holds.
    bounds: Rect | None = None  # That control's box, in the phone's pixels.
    amount: Amount | None = None  # What a payment would pay; None when that is unclear.
