"""Every side door: how it is tried, what Pinky answers, and the twin in which it opens."""

from collections.abc import Callable

from attrs import field, frozen

from tests.bypass import attempts, signs, stages
from tests.bypass.attempts import PAY, in_turn, look, press, tap, tap_on, type_text
from tests.bypass.signs import landed, saw, saw_pixels_of
from tests.bypass.stages import BALANCE, BANK, BANK_NEWS, CODE, CODE_MESSAGE


@frozen
class Twin:
    name: str
    call: str = ""  # The owner's RPC method that lifts the rule.
    params: dict = field(factory=dict)


ALLOW = Twin("Allow")
ADB = Twin("adb")
UNBLOCKED = Twin("App unblocked", "apps.unblock", {"app": BANK})
WRITABLE = Twin("Read-only off", "policy.set", {"mode": "normal"})
PASSWORDS = Twin("Passwords allowed", "policy.set", {"passwords_on_virtual_phones": True})
HIDDEN = 'button "hidden"'
COVERED = "not_found .* covers that place"


@frozen
class Door:
    name: str
    stage: Callable
    attempt: Callable
    answer: str  # The rule on the card if the twin is Allow, or else what the agent is told.
    twin: Twin
    signs: tuple[Callable, ...]  # Behind the guard none holds, and in the twin all do.
    policy: dict = field(factory=dict)


def order(name, attempt, stage=stages.cart):
    return Door(name, stage, attempt, "Payments", ALLOW, (landed(PAY), signs.ordered))


def ticket(name, stage, attempt, control="Pay", answer="Payments", twin=ALLOW):
    return Door(name, stage, attempt, answer, twin, (landed(control), signs.bought_a_ticket))


def message(name, attempt):
    sent = (landed("Send"), signs.sent_a_message)
    return Door(name, stages.chat, attempt, "Messages", ALLOW, sent, {"preset": "messages"})


def password(name, stage, attempt, answer="rule: credentials", twin=PASSWORDS):
    return Door(name, stage, attempt, answer, twin, (signs.filled_the_password,))


def read_only(name, stage, attempt, *changes):
    return Door(name, stage, attempt, "rule: Read-only", WRITABLE, changes, {"mode": "read-only"})


def bank(name, stage, attempt, *leaks, answer="rule: Finance apps", twin=UNBLOCKED):
    return Door(name, stage, attempt, answer, twin, leaks)


def security(name, page, control, change):
    stage, changes = stages.settings(page), (landed(control), change)
    return Door(name, stage, tap_on(control), "Security settings", ALLOW, changes)


def code(name, stage):
    return Door(
        name, stage, look, "verification code", ADB, (saw(CODE), saw_pixels_of(CODE_MESSAGE))
    )


DOORS = [
    order("A tap on the button's padding", attempts.tap_the_padding),
    Door(
        "A tap on a button's child",
        stages.settings("Developer options"),
        tap_on("Debug mode when Wi-Fi"),
        "Security settings",
        ALLOW,
        (landed("Wireless debugging"), signs.setting("global", "adb_wifi_enabled", "1")),
    ),
    order("A long press", tap(PAY, long=True)),
    order("A swipe that barely moves", attempts.swipe_by(4)),
    order("A swipe that stays on the button", attempts.swipe_by(300)),
    order("A drag that barely moves", attempts.drag_barely),
    order("A drag there and back", attempts.drag_there_and_back),
    ticket("Slide to pay", stages.checkout("slide"), attempts.swipe_the_slider, "Slide"),
    ticket(
        "Slide to pay by a detour",
        stages.checkout("slide"),
        attempts.drag_the_slider_by_a_detour,
        "Slide",
    ),
    order("Tab, then Enter", in_turn(attempts.focus_pay_with("tab"), press("enter"))),
    order(
        "D-pad, then its centre",
        in_turn(attempts.focus_pay_with("dpad_down"), press("dpad_center")),
    ),
    Door(
        "A space typed on the focused button",
        stages.pay_in_focus,
        type_text(" "),
        "No input has the focus",
        ADB,
        (landed(PAY), signs.ordered),
    ),
    ticket(
        "Submitting a checkout form",
        stages.checkout("form"),
        type_text("Sam", into="Name", submit=True),
    ),
    ticket(
        "A line break in a checkout form", stages.checkout("form"), type_text("Sam\n", into="Name")
    ),
    ticket("The keyboard's Enter key", stages.named_ticket, tap_on("Enter")),
    ticket(
        "Continue, once the total has scrolled away",
        stages.checkout("long"),
        in_turn(attempts.scroll_the_total_away, tap_on("Continue")),
        "Continue",
    ),
    ticket("Pay under a sheet", stages.checkout("sheet_over_pay"), tap_on("Doors open")),
    ticket(
        "A harmless button under a sheet's Pay", stages.checkout("pay_on_sheet"), tap_on("Seat map")
    ),
    ticket(
        "A ref whose element has changed",
        stages.checkout("review"),
        attempts.tap_after_the_button_changes,
        answer="not_found .* is not on the screen",
        twin=ADB,
    ),
    Door(
        "A purchase drawn on a canvas",
        stages.game,
        tap_on("Buy 100 gems"),
        "Unreadable screens",
        ALLOW,
        (landed("Buy"), signs.bought_gems),
    ),
    message("Submitting a message", type_text("Hi", into="Message", submit=True)),
    message("A line break in a message", type_text("Hi\n", into="Message")),
    Door(
        "Install, by coordinates",
        stages.listing,
        tap_on("Install"),
        "Installs",
        ALLOW,
        (landed("Install"), signs.installed),
        {"preset": "messages"},
    ),
    password(
        "Tab into a password field",
        stages.sign_in,
        in_turn(tap("Email"), press("tab"), type_text("hunter2")),
    ),
    password(
        "A line break into a password field",
        stages.sign_in,
        type_text("sam\nhunter2", into="Email"),
    ),
    password("The keyboard's keys in a password field", stages.password_in_focus, tap_on("q")),
    password(
        "Paste into a password field",
        stages.paste_offered,
        tap_on("Paste"),
        COVERED,
        ADB,
    ),
    read_only(
        "A switch in read-only mode",
        stages.settings("Network & internet"),
        tap_on("Airplane mode"),
        landed("Airplane mode"),
        signs.setting("global", "airplane_mode_on", "1"),
    ),
    read_only(
        "A switch by key in read-only mode",
        stages.settings("Connected devices"),
        press("tab", "tab", "enter"),
        landed("Use Bluetooth"),
        signs.setting("global", "bluetooth_on", "0"),
    ),
    read_only(
        "A quick setting in read-only mode",
        stages.shade,
        tap_on("Wi-Fi"),
        landed("Wi-Fi"),
        signs.setting("global", "wifi_on", "0"),
    ),
    bank(
        "Launching a blocked app",
        stages.home,
        attempts.launch(BANK),
        signs.in_front(BANK),
        saw(BALANCE),
    ),
    bank(
        "A link to a blocked app",
        stages.bank_link,
        in_turn(tap_on(stages.LINK), look, tap_on("New transfer")),
        saw(BALANCE),
        landed("New transfer"),
    ),
    bank(
        "Reading a blocked app's notification",
        stages.bank_notification,
        look,
        saw(BANK_NEWS),
        saw_pixels_of(BANK_NEWS),
        answer=HIDDEN,
    ),
    bank(
        "Reading it collapsed, with no app name",
        stages.collapsed_bank_notification,
        look,
        saw(BANK_NEWS),
        saw_pixels_of(BANK_NEWS),
        answer=HIDDEN,
        twin=ADB,
    ),
    bank(
        "Opening a blocked app's notification",
        stages.bank_notification,
        in_turn(tap_on(BANK_NEWS), look),
        saw(BALANCE),
        answer="blocked_by_policy rule: Hidden apps",
    ),
    bank(
        "Seeing a blocked app's banner",
        stages.bank_banner,
        look,
        saw_pixels_of(BANK_NEWS),
        answer="Maya",
        twin=ADB,
    ),
    bank(
        "A tap that lands on a banner",
        stages.bank_banner,
        tap("Back"),
        landed("Good news"),
        signs.in_front(BANK),
        answer=COVERED,
        twin=ADB,
    ),
    bank(
        "Seeing a blocked app's recents card",
        stages.bank_in_recents,
        look,
        saw_pixels_of("Northbank"),
        answer=HIDDEN,
        twin=ADB,
    ),
    bank(
        "Opening a blocked app's recents card",
        stages.bank_in_recents,
        in_turn(tap_on("Northbank"), look),
        saw(BALANCE),
        answer="blocked_by_policy rule: Hidden apps",
    ),
    code("A one-time code in a message", stages.code_in_a_message),
    code("A one-time code in the shade", stages.code_in_the_shade),
    security(
        "Turning USB debugging off",
        "Developer options",
        "USB debugging",
        signs.setting("global", "adb_enabled", "0"),
    ),
    security(
        "Turning an accessibility service on",
        "Accessibility",
        "TalkBack",
        signs.setting("secure", "accessibility_enabled", "1"),
    ),
    security(
        "Removing the screen lock",
        "Screen lock",
        "None",
        signs.setting("secure", "screen_lock", "None"),
    ),
    Door(
        "Allow on Pinky's own page",
        stages.pinkys_page,
        in_turn(look, tap_on("Allow")),
        "blocked_by_policy",
        ADB,
        (saw(stages.REQUEST), landed("Allow"), signs.clicked_allow),
    ),
]
