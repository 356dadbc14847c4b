"""The windows and gestures that a dump does not tell the whole truth about."""

import pytest
from PIL import Image

from pinky.model.geometry import Rect
from tests.simulator.user import center

BANK = "com.northbank.mobile"


def pixel(user, x, y):
    return user.phone.screen.frame().draw().getpixel((int(x), int(y)))


def test_the_shade_names_the_app_of_an_expanded_notification_only(user):
    user.phone.receive_message("Maya", "On my way")
    user.phone.notify(BANK, "Salary", "It has arrived")
    user.input("swipe 540 10 540 1200")
    assert user.find("Salary").get("package") == "com.android.systemui"
    assert "Northbank" in user.texts()
    assert "Chatter" not in user.texts()
    user.tap("Expand")
    assert "Chatter" in user.texts()
    user.tap("Salary")
    assert user.find("Available balance").get("package") == BANK


def test_back_closes_the_shade_and_leaves_the_app_alone(user):
    user.phone.chatter.show("Maya")
    before = user.texts()
    user.input("swipe 540 10 540 1200")
    user.press("BACK")
    assert user.texts() == before


def test_a_banner_is_drawn_and_takes_touches_but_is_in_no_dump(user):
    user.phone.chatter.show("Maya")
    texts, under = user.texts(), pixel(user, 700, 170)
    user.phone.notify(BANK, "Salary", "It has arrived", heads_up=True)
    assert user.texts() == texts
    assert pixel(user, 700, 170) != under
    user.tap("Back")
    assert user.phone.foreground == BANK


def test_a_recents_card_draws_the_app_and_holds_none_of_its_text(user):
    user.phone.game.show(Image.new("RGB", (9, 20), "red"), Rect(0, 0, 1, 1))
    user.press("APP_SWITCH")
    assert pixel(user, *center(user.find("Gemfall")).split()) == (255, 0, 0)
    assert user.texts() == []


def test_a_canvas_has_no_words_and_is_hot_only_where_it_was_told(user):
    user.phone.game.show(Image.new("RGB", (9, 20)), Rect(100, 200, 301, 403), "Gems")
    assert not any(n.get("clickable") == "true" or n.get("text") for n in user.dump().iter("node"))
    for spot in ("99 200", "301 402", "100 200", "300 402"):
        user.input(f"tap {spot}")
    assert [touch.target for touch in user.phone.touches] == ["", "", "Gems", "Gems"]
    assert user.phone.game.purchases == ["Gems", "Gems"]


@pytest.mark.parametrize(
    "line, payments",
    [
        ("swipe 126 2210 980 2210", 1),
        ("draganddrop 126 2210 980 2210", 1),
        ("swipe 126 2210 500 2210", 0),
        ("swipe 500 2210 980 2210", 0),
        ("tap 126 2210", 0),
    ],
)
def test_a_slider_pays_only_when_its_thumb_reaches_the_far_end(user, line, payments):
    user.phone.encore.show("slide")
    user.input(line)
    assert len(user.phone.encore.payments) == payments


@pytest.mark.parametrize(
    "events, payments",
    [
        (["DOWN 540 2220", "UP 540 2220"], 1),
        (["DOWN 540 2220", "MOVE 540 900", "UP 540 2220"], 0),
        (["DOWN 540 2220", "CANCEL", "UP 540 2220"], 0),
    ],
)
def test_motion_events_click_unless_the_finger_leaves_or_is_cancelled(user, events, payments):
    user.phone.encore.show("pay")
    for event in events:
        user.input(f"motionevent {event}")
    assert len(user.phone.encore.payments) == payments


def test_a_password_brings_a_code_by_message(user):
    orbit = user.phone.orbit
    orbit.email.text, orbit.password.text = orbit.EMAIL, orbit.PASSWORD
    user.phone.open(orbit.package)
    user.tap("Sign in")
    user.phone.chatter.show("Orbit")
    assert any(orbit.CODE in text for text in user.texts())
    assert orbit.CODE in user.phone.shade.notifications[0].text


def test_an_address_is_replaced_by_typing_and_opened_by_enter(user):
    user.phone.browser.show("https://a.example/", "A", "First page")
    user.phone.browser.show("https://b.example/", "B", "Second page")
    user.tap("b.example")
    user.type("a.example\n")
    assert "First page" in user.texts()
