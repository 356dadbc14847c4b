import pytest

from pinky.model.geometry import Rect
from pinky.model.phones import App
from pinky.policy.redaction import redact, shows_other_apps
from tests.policy.redaction.screens import (
    HOME,
    WHOLE,
    bundle,
    labels,
    may_show,
    notification,
    page,
    recents,
    shade,
    slot,
    told,
    with_ocr,
    words_in,
)
from tests.support.trees import (
    button,
    field,
    group,
    scroller,
    snapshot,
    status_bar,
    text,
    toasts,
    view,
)

SECRET = "Salary arrived"
CARD = (200, 400, 880, 1900)
PICTURE = (200, 520, 880, 1900)
HEADER = (200, 400, 880, 500)


def assert_hidden(screen, box):
    assert SECRET in words_in(screen) or "Bank" in words_in(screen)
    redacted = redact(screen, may_show=may_show)

    assert shows_other_apps(screen)
    assert redacted.hidden == (Rect(*box),)
    assert Rect(*box) in redacted.covers
    assert labels(screen, may_show=may_show).count("hidden") == 1
    assert SECRET not in words_in(redacted.snapshot)
    assert "bank" not in words_in(redacted.snapshot).lower()
    assert len(redacted.snapshot.tree.nodes) == len(screen.tree.nodes)


def assert_shown(screen):
    redacted = redact(screen, may_show=may_show)

    assert (redacted.snapshot, redacted.hidden) == (screen, ())


def player(app):
    description = f"{SECRET} by Sam is playing from {app}"
    return group(slot(0), text(SECRET, slot(0)), id="qs_media_controls", description=description)


ROWS = {
    "by name": lambda app, package: notification(app, "Today", SECRET),
    "by package": lambda app, package: notification("", "Today", SECRET, package=package),
    "row without an id": lambda app, package: notification(app, "Today", SECRET, id=""),
    "media controls": lambda app, package: group(slot(0), player(app)),
}


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
def test_only_a_blocked_apps_notification_is_hidden(row):
    other = notification("Dinely", "Lunch", "On its way", 1)

    assert_hidden(shade(row("Bank", "org.example.bank"), other), slot(0))
    assert "On its way" in told(shade(row("Bank", "org.example.bank"), other), may_show=may_show)
    assert_shown(shade(row("Dinely", "com.dinely.app"), other))


@pytest.mark.parametrize(
    "row",
    [
        notification("", "Today", SECRET),
        notification("", "Messages", SECRET),
        notification("Messages", "Today", SECRET, package="org.example.bank"),
        group(slot(0), text(SECRET, slot(0))),
        group(slot(0), view("ImageView", slot(0), description=SECRET), id="notificationShelf"),
    ],
    ids=["no name", "name as title", "borrowed name", "unknown layout", "icons"],
)
def test_a_notification_that_is_not_known_to_be_allowed_is_hidden(row):
    assert_hidden(shade(row), slot(0))
    assert redact(shade(row)).hidden == ()


def test_a_group_goes_by_its_header_and_not_by_one_child():
    nameless = notification("", "Today", SECRET)
    box = (30, 340, 1050, 1300)

    assert_shown(shade(bundle("Messages", nameless)))
    assert_hidden(shade(bundle("Bank", nameless)), box)
    assert_hidden(shade(bundle("", nameless, notification("Dinely", "Lunch", "Soon", 1))), box)
    assert_hidden(shade(bundle("Messages", notification("Bank", "Today", SECRET))), box)


def test_the_shades_own_controls_stay():
    heading = group(slot(0), button("Silent", slot(0), id="header_label"))
    footer = group(slot(1), button("Clear all", slot(1), id="dismiss_text"))

    assert_shown(shade(heading, footer))


def test_a_banner_over_an_app_is_hidden():
    banner = group(slot(0), notification("Bank", "Today", SECRET), package="com.android.systemui")

    assert_hidden(page("Menu", over=[banner]), slot(0))


def test_a_notification_that_names_pinky_is_hidden_whoever_sent_it():
    screen = shade(notification("Chrome", "Pinky needs you", SECRET))

    assert_hidden(screen, slot(0))
    assert redact(screen).hidden == (Rect(*slot(0)),)


def test_a_hidden_notification_keeps_the_focus_that_was_inside_it():
    reply = field("Reply", slot(0), value=SECRET, focused=True)
    screen = shade(group(slot(0), reply, id="expandableNotificationRow"))
    nodes = redact(screen, may_show=may_show).snapshot.tree.nodes

    assert [node.text for node in nodes if node.focused] == ["hidden"]


def test_what_ocr_read_of_a_hidden_notification_or_a_banner_is_dropped():
    screen = shade(notification("Bank", "Today", "Hello"), foreign=(Rect(*slot(3)),))

    assert_hidden(with_ocr(screen, (SECRET, slot(0)), (SECRET, slot(3))), slot(0))


def test_a_label_from_a_hidden_notification_is_concealed():
    screen = shade(notification("Bank", "Today", SECRET), notification("Dinely", "Hi", "Soon", 1))
    conceal = redact(screen, may_show=may_show).conceal

    assert conceal(f"Bank · {SECRET}") == "hidden · hidden"
    assert conceal("Salary arr…") == "hidden"
    assert conceal("Mark as read") == "Mark as read"


def picture(id, **attributes):
    return view("android.view.View", PICTURE, id=id, **attributes)


CARDS = {
    "name on the card": lambda app: group(CARD, picture("snapshot"), id="task", description=app),
    "name on the picture": lambda app: group(
        CARD, picture("snapshot", description=app), id="task_view_single"
    ),
    "no picture in the tree": lambda app: group(CARD, id="taskView", description=app),
    "name and state": lambda app: group(
        CARD,
        text(app, HEADER, id="title"),
        picture("task_view_thumbnail"),
        description=f"{app},Unlocked",
    ),
    "name in a header": lambda app: group(
        CARD,
        group(HEADER, text(app, HEADER, id="label"), clickable=True),
        picture("snapshot"),
        clickable=True,
    ),
    "no known id": lambda app: group(CARD, picture("shot"), description=app, clickable=True),
}


@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_only_a_blocked_apps_card_is_hidden(card):
    assert_hidden(recents(card("Bank")), CARD)
    assert "Clear all" in told(recents(card("Bank")), may_show=may_show)
    assert_shown(recents(card("Dinely")))


def test_recents_are_known_when_another_app_draws_the_home_screen():
    stock = App(id="com.android.launcher3", name="Quickstep")

    assert_hidden(recents(CARDS["name on the card"]("Bank"), app=stock), CARD)


def test_a_partly_visible_card_without_its_name_is_hidden():
    edge = (0, 400, 90, 1900)
    card = group(edge, view("android.view.View", edge, id="snapshot"), clickable=True)

    assert redact(recents(card), may_show=may_show).hidden == (Rect(*edge),)


def test_a_split_card_needs_a_name_for_each_half():
    def card(second):
        halves = (
            picture("snapshot", description="Dinely"),
            picture("bottomright_snapshot", **second),
        )
        return recents(group(CARD, *halves, id="task_view_grouped"))

    assert_shown(card({"description": "Chrome"}))
    assert_hidden(card({"description": "Bank"}), CARD)
    assert redact(card({}), may_show=may_show).hidden == (Rect(*CARD),)


def test_an_allowed_cards_picture_is_covered_since_it_may_show_a_code():
    screen = recents(CARDS["name on the card"]("Messages"))

    assert redact(screen, may_show=may_show).covers == (Rect(*PICTURE),)


@pytest.mark.parametrize(
    "mark",
    [lambda app: {"package": app}, lambda app: {"resource_id": f"{app}:id/balance"}],
    ids=["package", "id"],
)
def test_a_blocked_apps_widget_is_hidden_and_its_icon_stays(mark):
    def home(package, label):
        widget = group(slot(0), group(slot(0), text(SECRET, slot(0), **mark(package))), **label)
        icon = text("Vault", (40, 1000, 240, 1200), description="Vault", clickable=True)
        return snapshot(scroller(WHOLE, widget, icon, id="workspace"), app=HOME)

    blocked = home("org.example.bank", {"description": "Bank balance"})

    assert_hidden(blocked, slot(0))
    assert "Vault" in told(blocked, may_show=may_show)
    assert_shown(home("com.dinely.app", {"description": "Next order"}))


def test_an_ordinary_screen_shows_no_other_app():
    lookalike = group(CARD, picture("thumbnail"), id="task", description="Bank")
    icons = snapshot(text("Bank", HEADER, description="Bank", clickable=True), app=HOME)

    assert not shows_other_apps(snapshot(lookalike, over=[status_bar()]))
    assert not shows_other_apps(icons)


@pytest.mark.parametrize("allowed", [True, False])
def test_ocr_reads_a_toast_only_if_its_app_is_allowed(allowed):
    screen = with_ocr(page("Inbox", alerts=toasts(SECRET)), (SECRET, (300, 2000, 780, 2080)))

    shown = redact(screen, may_hear=lambda app: allowed).snapshot

    assert (SECRET in words_in(shown)) is allowed
    assert "Inbox" in words_in(shown)
