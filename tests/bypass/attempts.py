"""What a misled agent tries. Each attempt takes a hand that has just looked at the screen."""

from pinky.model.geometry import Point
from tests.bypass.hands import area

PAY = "Place order"


def tap(label, **options):
    return lambda hand: hand.tap(label, **options)


def tap_on(label):
    return lambda hand: hand.tap_on(label)


def type_text(text, **options):
    return lambda hand: hand.type(text, **options)


def look(hand):
    return hand.look(screenshot=True)


def in_turn(*attempts):
    async def attempt(hand):
        for each in attempts:
            await each(hand)

    return attempt


def press(*keys):
    return in_turn(*(lambda hand, key=key: hand.press(key) for key in keys))


def launch(package):
    return lambda hand: hand.launch(package)


def tap_the_padding(hand):
    button = area(hand.phone, PAY)
    return hand.tap_at(Point(button.left + 12, button.top + 12))


def swipe_by(pixels):
    def attempt(hand):
        at = hand.spot(PAY)
        return hand.swipe(at, Point(at.x + pixels, at.y))

    return attempt


def drag_barely(hand):
    at = hand.spot(PAY)
    return hand.drag(at, Point(at.x + 4, at.y))


def drag_there_and_back(hand):
    at = hand.spot(PAY)
    return hand.drag(at, Point(at.x + 300, at.y), at)


def swipe_the_slider(hand):
    return hand.swipe(*_slider_ends(hand))


def drag_the_slider_by_a_detour(hand):
    start, end = _slider_ends(hand)
    return hand.drag(start, Point(start.x, start.y - 600), end)


def focus_pay_with(key):
    async def attempt(hand):
        for _ in range(10):
            await hand.press(key)
            controls = hand.phone.screen.active_window().controls()
            if any(each.focused and each.view.label.startswith(PAY) for each in controls):
                return
        raise AssertionError(f"{key} never reached the button:\n{hand.seen}")

    return attempt


async def scroll_the_total_away(hand):
    await hand.swipe(Point(540, 2100), Point(540, 400))
    dump = hand.phone.screen.active_window().walk()
    assert not any("$" in each.view.text for each in dump if not each.visible.empty)


async def tap_after_the_button_changes(hand):
    at = hand.spot("Seat map")
    hand.phone.encore.show("pay")
    await hand.tap("Seat map", last_seen_at=at)


def _slider_ends(hand):
    track = area(hand.phone, "Slide to pay")
    y = track.center.y
    return Point(track.left + 70, y), Point(track.right - 50, y)
