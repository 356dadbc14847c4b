import pytest

from pinky.flows.finding import Missing, find
from pinky.flows.titles import shows
from pinky.flows.traces import Loss, Move, Sent, trace_of
from pinky.flows.values import Direction, Target
from pinky.model.geometry import Point
from pinky.model.inputs import Clear, Drag, Key, Pinch, Press, Swipe, Tap, Type, Waypoint
from pinky.model.tree import Role
from tests.flows.screens import listed, rows, screen
from tests.support.trees import button, field, group, icon, scroller, switch, text, view

BOX = (40, 300, 1040, 500)
ADD = Point(830, 370)  # Off the middle of the first row's button.


def trace(input, shown, **facts):
    return trace_of([Sent(input=input, screen=shown, **facts)], typing=False)


def chat(name, preview, top):
    return group(
        (0, top, 1080, top + 200),
        text(name, (40, top, 700, top + 90), id="name"),
        text(preview, (40, top + 100, 700, top + 190), id="snippet"),
        text("9:41", (900, top, 1040, top + 90)),
        clickable=True,
    )


@pytest.mark.parametrize(
    ("shown", "target"),
    [
        (screen(button("Place order · $12.80", BOX)), Target(label="Place order")),
        (listed(*rows("Soup", "Tea")), Target(label="Add", row=("Soup",))),
        (listed(*rows("Soup")), Target(label="Add", row=("Soup",))),
        (listed(*rows("Soup", action="Add Soup")), Target(label="Add Soup")),
        (listed(chat("Alice", "See you", 300), chat("Bob", "Alice", 500)), Target(label="Alice")),
        (
            screen(button("Top up $10", BOX), button("Top up $20", (40, 600, 1040, 800))),
            Target(label="Top up $10"),
        ),
        (
            screen(button("Alice", BOX), button("Alice · Work", (40, 600, 1040, 800))),
            Target(label="Alice", exact=True),
        ),
        (
            screen(text("Pay", (40, 100, 500, 200)), button("Pay", BOX)),
            Target(label="Pay", role=Role.BUTTON),
        ),
        (
            listed(text("Soup", (40, 240, 700, 330)), button("Add", (800, 350, 1040, 450))),
            Target(label="Add", row=("Soup",)),
        ),
    ],
)
def test_a_tap_by_coordinates_is_kept_by_what_it_meant(shown, target):
    assert trace(Tap(ADD), shown).target == target


def slot(when, title):
    return group(
        (0, 300, 1080, 500),
        text(when, (40, 320, 300, 480)),
        text(title, (320, 320, 780, 480)),
        button("Book", (800, 350, 1040, 450)),
    )


@pytest.mark.parametrize(
    ("make", "then", "now", "fits"),
    [
        (lambda it: screen(button(it, BOX)), "Book 7:30", "Book 8:00", False),
        (lambda it: screen(button(it, BOX)), "Yoga · 6:00 PM", "Yoga · 7:00 PM", False),
        (lambda it: screen(button(it, BOX)), "Tip $5", "Tip $8", False),
        (lambda it: screen(button(it, BOX)), "$2.50", "$3.50", False),
        (lambda it: screen(button(it, BOX)), "Delete 3 items", "Delete 300 items", False),
        (lambda it: screen(button(it, BOX)), "Park 30 min", "Park 90 min", False),
        (lambda it: listed(slot(it, "Terrace")), "7:30", "8:00", False),
        (lambda it: listed(slot("Today", it)), "Yoga at 18:00", "Yoga at 19:00", False),
        (lambda it: screen(button(it, BOX)), "Pay $12.80", "Pay $13.10", True),
        (lambda it: screen(button(it, BOX)), "Place order · $13", "Place order · $9", True),
        (lambda it: screen(button(it, BOX)), "Cart, 3 items", "Cart, 4 items", True),
        (lambda it: screen(button(it, BOX)), "Alice 5 min ago", "Alice 9 min ago", True),
    ],
)
def test_a_lone_choice_is_not_taken_for_another(make, then, now, fits):
    target = trace(Tap(ADD), make(then)).target
    assert not isinstance(find(target, make(then)), Missing)
    assert isinstance(find(target, make(now)), Missing) is not fits


def test_a_step_that_would_fit_any_screen_keeps_its_title():
    def page(label, **facts):
        views = scroller((0, 600, 1080, 2400), *rows("Soup", "Tea", top=600)), button(label, BOX)
        return screen(*views, text("Your cart", (40, 100, 600, 200)), **facts)

    def dialog(label, title="Rate us"):
        return text(title, (40, 150, 1040, 280)), button(label, BOX)

    for label, title in ("OK", "Your cart"), ("Weiter", "Your cart"), ("Vouchers", ""):
        assert trace(Tap(ADD), page(label)).title == title
    assert trace(Press(Key.ENTER), page("Vouchers")).title == "Your cart"
    assert trace(Tap(ADD), screen(*dialog("Five stars"))).title == "Rate us"

    assert shows("Your cart", page("OK"))
    over = group((0, 0, 1080, 2400), *dialog("OK"), clickable=True)
    assert not shows("Your cart", page("OK", over=[over]))


def test_the_only_line_of_a_cart_is_not_taken_for_another_dishs():
    def cart(*dishes):
        card = group(
            (0, 220, 1080, 300 + 200 * len(dishes)),
            text("Golden Ladle", (40, 220, 700, 290)),
            *rows(*dishes, action="Remove"),
        )
        return listed(card, text("Total", (40, 1500, 700, 1600)))

    target = trace(Tap(ADD), cart("Soup")).target
    assert isinstance(find(target, cart("Tea")), Missing)
    assert find(target, cart("Tea", "Soup")).point.y == 600


def test_a_card_that_is_half_scrolled_away_keeps_its_button():
    def card(name, left, right, *, add=True):
        inside = [text(name, (left, 300, right, 380))]
        inside += [button("Add", (left, 400, left + 100, 500))] * add
        return group((left, 300, right, 700), *inside, clickable=True)

    def shelf(add):
        cards = card("Soup", 0, 700, add=add), card("Tea", 720, 1080)
        return listed(group((0, 300, 1080, 700), *cards))

    target = trace(Tap(Point(50, 450)), shelf(add=True)).target
    assert target == Target(label="Add", row=("Soup",))
    assert isinstance(find(target, shelf(add=False)), Missing)


def test_a_switch_is_kept_with_the_state_that_it_was_given():
    tapped = trace(Tap(ADD), screen(switch("Wi-Fi ON", BOX, checked=True)))
    assert (tapped.target, tapped.turn) == (Target(label="Wi-Fi"), False)


@pytest.mark.parametrize(
    ("input", "shown", "loss"),
    [
        (Tap(ADD), None, Loss.UNREADABLE),
        (Tap(ADD), screen(), Loss.UNREADABLE),
        (Tap(ADD), screen(icon(BOX)), Loss.UNREADABLE),
        (Tap(ADD), screen(button("hidden", BOX)), Loss.UNREADABLE),
        (Tap(ADD), screen(button("Go", BOX), button("Go", (40, 600, 1040, 800))), Loss.TWINS),
        (Tap(ADD), screen(button("Map", (0, 0, 1080, 2000))), Loss.PLACE),
        (Tap(ADD), screen(view("SeekBar", BOX, description="Volume")), Loss.PLACE),
        (Swipe(Point(900, 330), Point(100, 330), 300), listed(*rows("Soup")), Loss.PLACE),
    ],
)
def test_a_touch_that_words_cannot_give_is_kept_as_lost(input, shown, loss):
    assert trace(input, shown).loss is loss


def test_nothing_is_kept_of_a_secret_but_the_name_of_its_field():
    key = trace(Tap(ADD), screen(button("7", BOX)), secret=True)
    assert (key.target, key.loss) == (None, Loss.SECRET)

    form = screen(field("Password", BOX, password=True, focused=True))
    clear = Sent(input=Clear(1), screen=form, secret=True)
    for input, kept in (
        (Type("hunter2"), (None, Loss.SECRET)),
        (Type("hunter2", secret=True), (Target(label="Password"), None)),
    ):
        typed = trace_of([clear, Sent(input=input, screen=None, secret=True)], typing=True)
        assert (typed.target, typed.loss) == kept


def test_gestures_and_keys_are_kept():
    chats = listed(chat("Alice", "Hi", 300), chat("Bob", "Hi", 500))
    alice, bob = Target(label="Alice"), Target(label="Bob")
    scroll = trace(Swipe(Point(500, 1800), Point(500, 400), 300), chats)
    assert (scroll.move, scroll.direction) == (Move.SCROLL, Direction.UP)
    archive = trace(Swipe(Point(900, 600), Point(100, 600), 300), chats)
    assert (archive.move, archive.direction, archive.target) == (Move.SWIPE, Direction.LEFT, bob)
    drag = trace(Drag(ADD, 600, (Waypoint(Point(500, 650), 0),), 500), chats)
    assert (drag.target, drag.to) == (alice, bob)
    fingers = ((Point(440, 400), Point(340, 400)), (Point(640, 400), Point(740, 400)))
    assert trace(Pinch(fingers, 600), chats).target == alice
    assert trace(Press(Key.BACK), None).key is Key.BACK
