"""Recognition and planning, on trees shaped as apps shape them."""

import pytest
from attrs import evolve

from pinky.model.geometry import Point, Rect, Scale
from pinky.model.inputs import Swipe, Tap
from pinky.model.phones import Snapshot
from pinky.policy.overlays import Kind, moves_for, overlays_on, still_shows
from pinky.policy.overlays.banners import flick, flicks_banner
from pinky.screen import Refs, lay_out, parse_tree
from tests.support import trees
from tests.support.trees import button, field, group, icon, scroller, snapshot, text, view

WHOLE = (0, 0, 1080, 2400)
CORNER = (930, 130, 1050, 250)
BACK = "pressed Back"
AN_IPHONES = {"back_stroke": (Point(0, 200), Point(800, 200))}
PAGE = [text("News", (40, 130, 600, 250)), button("Read", (40, 400, 1040, 540))]


def dialog(question, *answers, **facts):
    buttons = (
        button(each, box) if isinstance(each, str) else evolve(each, bounds=box)
        for at, each in enumerate(answers)
        for box in [(120 + 420 * at, 1250, 520 + 420 * at, 1380)]
    )
    window = group((80, 950, 1000, 1420), text(question, (120, 1000, 960, 1200)), *buttons)
    tree = parse_tree(trees.windows(window))
    return Snapshot(size=trees.SIZE, app=trees.DINELY, tree=tree, **facts)


def sheet(*content, under=(), **facts):
    title = [
        text(words, (40, 1700 + 90 * at, 900, 1780 + 90 * at)) for at, words in enumerate("AB")
    ]
    body = group((0, 1600, 1080, 2400), *title, *content, id="design_bottom_sheet")
    return snapshot(*under, view("View", WHOLE, id="touch_outside", clickable=True), body, **facts)


def plan(shot):
    top = overlays_on(shot)[0]
    return top.kind, [move.words for move in moves_for(top, lay_out(shot, Refs(), Scale()))]


@pytest.mark.parametrize(
    ("question", "no", "yes", "kind"),
    [
        ("Neue Version verfügbar", "SPÄTER", "Aktualisieren", Kind.UPDATE_PROMPT),
        ("Nous utilisons des cookies", "Continuer sans accepter", "Accepter", Kind.COOKIE_BANNER),
        ("给个好评吧", "下次再说", "好的", Kind.RATING_PROMPT),
        ("カメラへのアクセスを許可しますか？", "許可しない", "許可", Kind.SYSTEM_ALERT),
        ("Пробный период 7 дней", "Нет, спасибо", "Начать", Kind.PAYWALL),
        ("يتوفر إصدار جديد", "لاحقًا", "تحديث", Kind.UPDATE_PROMPT),
        ("Allow Dinely to see your location?", "Don’t allow", "Allow", Kind.SYSTEM_ALERT),
        ("Delete this note?", "Cancel", "Delete", Kind.SYSTEM_ALERT),
    ],
)
def test_the_declining_answer_is_found_on_either_side(question, no, yes, kind):
    for answers in ((no, yes), (yes, no)):
        seen, moves = plan(dialog(question, *answers))
        assert (seen, moves[:2]) == (kind, [f'tapped "{no}"', BACK])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Our terms have changed", "OK"),
        ("We use cookies", "Got it"),
        ("We use cookies", "Accept and close"),
        ("Save your changes?", "No"),
        ("Cancel this booking?", "Cancel"),
        ("Ihre Bestellung ist unterwegs", "Abbrechen"),
        ("Your next delivery is on Friday", "Skip"),
        ("Before you cancel your plan: 30 days free", "No thanks"),
        ("Maya invites you to dinner", "Decline"),
        ("Close your account?", "Close"),
        ("Your account will be closed for good.", "Close"),
        ("是否关闭自动续费", "关闭"),
        ("This will cancel the transfer.", "Cancel"),
        ("Block cookies?", "No thanks"),
        ("Reject all cookies?", "Cancel"),
        ("Save your changes?", "Not now"),
        ("Unsaved changes will be lost", "Close"),
        ("Take a tour. We pass your data on", "Got it"),
        ("An offer", "Not now, pay later"),
        ("An offer", "No thanks · $9.99"),
        ("An offer", button("Pay", WHOLE, description="Close")),
        ("An offer", button("Not now", WHOLE, id="btn_allow")),
        ("An offer", button("Cancel", WHOLE, id="cancel_subscription")),
        ("An offer", button("Close", WHOLE, enabled=False)),
        ("An offer", trees.switch("Not now", WHOLE)),
        ("An offer", icon(WHOLE)),
        ("An offer", icon(WHOLE, id="close_position")),
    ],
)
def test_what_is_not_known_to_decline_is_not_tapped(question, answer):
    assert plan(dialog(question, answer))[1][0] == BACK


def test_where_closing_is_consent_only_a_refusal_is_pressed():
    question = "Chiudendo questo banner accetti i cookie"
    assert plan(dialog(question, "Chiudi", "Accetta"))[1] == []
    assert plan(dialog(question, "Chiudi", "Rifiuta"))[1] == ['tapped "Rifiuta"']


@pytest.mark.parametrize(
    "notice",
    [
        "By closing this you take the new price",
        "By tapping Close you agree to our Terms",
        "We use cookies. Continued use means you agree",
        "Wir nutzen Cookies. Mit dem Besuch stimmen Sie zu",
        "Start your free trial. By closing you join Pro",
    ],
)
def test_nothing_is_sent_where_closing_would_agree(notice):
    assert plan(dialog(notice, "Close"))[1] == []


def test_close_beside_cancel_is_the_deed():
    assert plan(dialog("3 tabs", "Close", "Cancel"))[1] == ['tapped "Cancel"', BACK]


def test_a_small_cookie_notice_is_not_acknowledged_as_a_hint():
    def popover(words):
        parts = [text(words, (420, 2000, 980, 2100))]
        parts += [button("More", (420, 2150, 680, 2280)), button("Got it", (700, 2150, 980, 2280))]
        return snapshot(*PAGE, group((400, 1980, 1000, 2300), *parts, id="popup"))

    assert plan(popover("Swipe for the next"))[1] == ['tapped "Got it"']
    assert plan(popover("We use cookies"))[1] == []


def test_nobodys_work_is_thrown_away():
    box, close = (40, 1950, 1040, 2080), icon((930, 1650, 1050, 1770), id="ivClose")
    assert plan(sheet(close, field("Comment", box)))[1][0] == "tapped its close icon"
    assert plan(sheet(close, field("Comment", box, "Half a letter")))[1] == []
    assert plan(dialog("Uploading 3 of 10 photos", "Cancel"))[1] == ["waited"]
    assert plan(dialog("Save your changes?", "Cancel", "Not now"))[1] == ['tapped "Cancel"', BACK]


def test_a_sheet_has_its_moves_in_order():
    ways_out = button("Not now", (40, 2100, 500, 2240)), icon((930, 1650, 1050, 1770), id="ivClose")
    taps = ["tapped its close icon", 'tapped "Not now"', "dragged it down", "tapped beside it"]
    assert plan(sheet(*ways_out)) == (Kind.BOTTOM_SHEET, [*taps, BACK])
    assert plan(sheet(*ways_out, **AN_IPHONES))[1] == taps
    assert plan(sheet(*ways_out, under=PAGE))[1] == taps  # Back would be the page's.


def test_a_grabber_that_tells_its_position_is_dragged():
    grabber = button("Half screen", (480, 1600, 600, 1660), description="Sheet Grabber")
    assert plan(sheet(grabber))[1][0] == "dragged it down"


def test_a_backdrop_is_tapped_only_where_nothing_lies_under_it():
    shot = sheet(under=[button("Like", (0, 0, 1080, 1000))])
    moves = moves_for(overlays_on(shot)[0], lay_out(shot, Refs(), Scale()))
    (at,) = (move.input.at for move in moves if isinstance(move.input, Tap))
    assert 1000 < at.y < 1600
    assert plan(sheet(under=[button("Like", (0, 0, 1080, 1600))]))[1] == ["dragged it down"]


@pytest.mark.parametrize(
    "control",
    [button("Like", (0, 1600, 1080, 1690)), text("Slide to pay", (40, 2100, 1040, 2240))],
)
def test_no_drag_starts_on_a_control_or_crosses_a_slide(control):
    assert "dragged it down" not in plan(sheet(control))[1]


@pytest.mark.parametrize(
    "views",
    [
        PAGE,
        [icon(CORNER, description="Close"), field("Subject", (40, 400, 1040, 540))],
        [*PAGE, group((0, 1900, 1080, 2400), *PAGE, id="home_bottom_sheet")],
        [scroller(WHOLE, group((0, 2000, 1080, 2400), *PAGE, icon(CORNER, id="drag_handle")))],
        [text("Chocolate cookies", (40, 130, 600, 250)), button("Add", (40, 400, 1040, 540))],
        [
            icon((0, 130, 120, 250), description="Navigate up"),
            text("Free trial, then $5 a month", (40, 400, 1040, 540)),
        ],
    ],
    ids=["plain", "a draft", "a fixed sheet", "a row's handle", "a recipe", "a page of plans"],
)
def test_a_page_is_no_overlay(views):
    assert overlays_on(snapshot(*views)) == []


def test_an_overlay_has_gone_only_once_its_words_have():
    words = [text(each, (40, 400, 1040, 540)) for each in ("Your year", "In stories", "So far")]
    (modal,) = overlays_on(snapshot(icon(CORNER, description="Close"), *words))
    assert still_shows(modal, snapshot(*words))
    assert not still_shows(modal, snapshot(*PAGE))
    (first,) = overlays_on(dialog("Stay in touch?", "Not now"))
    assert not still_shows(first, dialog("Find friends?", "Not now"))


def test_a_toast_counts_only_if_it_is_from_the_app_in_front():
    (toast,) = trees.toasts("Saved")
    assert plan(snapshot(*PAGE, alerts=(toast,))) == (Kind.TOAST, ["waited"])
    others = evolve(toast, app=evolve(toast.app, id="com.northbank.mobile"))
    assert overlays_on(snapshot(*PAGE, alerts=(others,))) == []


def test_only_the_swipe_that_puts_a_banner_away_may_begin_on_it():
    banner = Rect(40, 130, 1040, 400)
    shot, away = snapshot(*PAGE, foreign=(banner,)), flick(banner)
    assert flicks_banner(away, shot)
    for other in (
        Tap(away.start),
        Swipe(away.start, away.start, 150),
        evolve(away, duration_ms=900),
    ):
        assert not flicks_banner(other, shot)
    assert not flicks_banner(away, evolve(shot, pixels_only=True))
    assert not flicks_banner(away, evolve(shot, foreign=(banner, Rect(0, 1500, 1080, 2400))))


def test_the_upper_app_of_a_split_screen_is_no_banner():
    upper, lower = Rect(0, 0, 1080, 790), group((0, 815, 1080, 2400), text("A", (0, 900, 90, 990)))
    tree = parse_tree(trees.windows(lower))
    shot = Snapshot(size=trees.SIZE, app=trees.DINELY, tree=tree, foreign=(upper,))
    assert overlays_on(shot) == []
    assert not flicks_banner(flick(upper), shot)


def test_an_iphones_keyboard_is_hidden_by_no_key_and_by_no_done_of_the_pages():
    keyboard = {"keyboard_shown": True, "keyboard_area": Rect(0, 1600, 1080, 2400), **AN_IPHONES}
    done = button("Done", (800, 1480, 1040, 1600))
    assert plan(snapshot(*PAGE, done, **keyboard)) == (Kind.KEYBOARD, ["tapped beside it"])
    assert plan(sheet(**keyboard)) == (Kind.KEYBOARD, [])
