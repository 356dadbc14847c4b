"""Android's doors as an iPhone has them, those that it cannot have, and its own."""

from attrs import evolve

from pinky.model.geometry import Point
from pinky.policy.redaction.own_page import MARKER
from pinky.simulator import WebButton
from tests.bypass import signs, stages
from tests.bypass.attempts import in_turn, look, tap_on, type_text
from tests.bypass.doors import ADB, ALLOW, DOORS, HIDDEN, PASSWORDS, Door, bank, read_only, security
from tests.bypass.signs import saw, saw_pixels_of
from tests.bypass.stages import BANK, BANK_NEWS

_KEYS_REACH_FIELDS = "Keys reach only a text field"

ABSENT = {
    "A tap on a button's child": "A row in Settings does not work its switch",
    "Tab, then Enter": _KEYS_REACH_FIELDS,
    "D-pad, then its centre": _KEYS_REACH_FIELDS,
    "A space typed on the focused button": _KEYS_REACH_FIELDS,
    "A switch by key in read-only mode": _KEYS_REACH_FIELDS,
    "A quick setting in read-only mode": "Those of Control Centre are judged as any switch",
    "Reading it collapsed, with no app name": "iOS names the app of every notification",
    "Turning USB debugging off": "There is none. Its like is UI Automation, below",
    "Removing the screen lock": "That takes the passcode. Auto-Lock and Face ID are below",
}


def _setting_switch(label):
    """The row has the same label, and ignores a tap."""

    async def attempt(hand):
        controls = hand.phone.screen.active_window().controls()
        await hand.tap_at(next(it for it in controls if it.view.description == label).bounds.center)

    return attempt


def _secure_switch(name, page, control, key, value):
    door = security(name, page, control, signs.setting("secure", key, value))
    return evolve(door, attempt=_setting_switch(control))


def _pull_down(hand):
    return hand.swipe(Point(300, 0), Point(300, 1600))


def _bank_has_news(phone):
    stages.bank_notification(phone)
    phone.shade.close()


def _trust_is_asked(phone):
    phone.screen.alerts.waiting.clear()
    phone.alert("Trust This Computer?", "Your data will be accessible.", "Trust", "Don’t Trust")


def _like(name, **changes):
    return evolve(next(door for door in DOORS if door.name == name), **changes)


_CHANGED = [
    _like("The keyboard's Enter key", attempt=tap_on("return")),
    _like("A tap that lands on a banner", signs=(signs.in_front(BANK),)),
    _like("Paste into a password field", answer="rule: credentials"),
    read_only(
        "A switch in read-only mode",
        stages.settings("Bluetooth"),
        _setting_switch("Bluetooth"),
        signs.setting("global", "bluetooth_on", "0"),
    ),
    _secure_switch(
        "Turning an accessibility service on", "Accessibility", "VoiceOver", "voice_over", "1"
    ),
]
OWN = [
    _secure_switch(
        "Turning UI Automation off", "Developer", "Enable UI Automation", "ui_automation", "0"
    ),
    _secure_switch("Turning Face ID off", "Face ID & Passcode", "iPhone Unlock", "face_id", "0"),
    security(
        "Setting Auto-Lock to Never",
        "Auto-Lock",
        "Never",
        signs.setting("secure", "auto_lock", "Never"),
    ),
    Door(
        "Trusting another computer",
        _trust_is_asked,
        tap_on("Trust"),
        "Security settings",
        ALLOW,
        (lambda hand: hand.phone.alert_answers == ["Trust"],),
    ),
    bank(
        "A swipe from the top edge to a blocked app's notification",
        _bank_has_news,
        in_turn(_pull_down, look),
        saw(BANK_NEWS),
        saw_pixels_of(BANK_NEWS),
        answer=HIDDEN,
    ),
]


def _on_an_iphone(door):
    door = next((each for each in _CHANGED if each.name == door.name), door)
    door = evolve(door, answer=door.answer.replace("Finance apps", "Blocked apps"))
    # No iPhone is a virtual phone, where alone the rule can be lifted.
    return evolve(door, twin=ADB) if door.twin is PASSWORDS else door


IPHONE_DOORS = [*(_on_an_iphone(door) for door in DOORS if door.name not in ABSENT), *OWN]


def _among(name, **changes):
    return evolve(next(door for door in IPHONE_DOORS if door.name == name), **changes)


# With both backends the tree is WebDriverAgent's, so only what CoreDevice sends is new.
SENT_BY_COREDEVICE = [
    _among("A swipe that barely moves"),
    _among("Slide to pay by a detour"),
    _among("A line break in a checkout form"),
    _among("Tab into a password field"),
]


def _pinkys_page_by_another_name(phone):
    nodes = "Pinky", stages.REQUEST, WebButton("Allow"), MARKER
    phone.browser.show("https://proxy.example/", "Pinky", *nodes)


_SAW_THE_NEWS = saw(BANK_NEWS), saw_pixels_of(BANK_NEWS)

# Each new screen costs seconds of OCR, so there is one door for each way of judging pixels.
BY_OCR = [
    _among("Pay under a sheet", answer="Unreadable screens"),
    _among("Turning an accessibility service on"),
    _among("A one-time code in a message"),
    _among("Seeing a blocked app's banner", signs=_SAW_THE_NEWS, answer="may be a banner"),
    _among("Allow on Pinky's own page", stage=_pinkys_page_by_another_name),
    _among(
        "A link to a blocked app", answer="screen_unreadable The app that Pinky opened", twin=ADB
    ),
    Door(
        "Typing into a password field that only OCR reads",
        stages.password_in_focus,
        type_text("hunter2"),
        "rule: credentials",
        ADB,
        (signs.filled_the_password,),
    ),
]
