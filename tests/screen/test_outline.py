import pytest

from tests.screen.looking import band, labelled, lines, look
from tests.support.trees import button, field, group, icon, scroller, status_bar, switch, text, view


def test_a_row_is_one_line_and_its_controls_keep_their_own():
    words = group(band(0), text("Soup", band(0, 0, 300)), text("$4.50", band(0, 400, 600)))
    row = group(band(0), group(band(0), words), button("Add", band(0, 900)), clickable=True)
    assert lines(row) == ['[1] button "Soup · $4.50" @540,150', '[2] button "Add" @990,150']


def test_a_button_that_is_not_marked_clickable_can_still_be_reached():
    assert lines(text("Book", band(0))) == ['[1] text "Book" @540,150']


def test_a_clickable_page_does_not_swallow_its_texts():
    page = group((0, 0, 1080, 2400), text("Room", band(0)), text("Book", band(9)), clickable=True)
    assert lines(page) == ['[1] text "Room" @540,150', '[2] text "Book" @540,1050']


@pytest.mark.parametrize(
    ("description", "texts", "label"),
    [
        ("Soup, $4.50", ["Soup", "$4.50"], "Soup, $4.50"),
        ("Total $12", ["1"], "Total $12 · 1"),
        ("Payment", ["Pay"], "Payment · Pay"),
        ("", ["2", "2"], "2 · 2"),
        ("", ["\ue823", " Two\n lines\u200e "], "Two lines"),
        ("cart_row_exposure", ["Soup"], "Soup"),
    ],
)
def test_a_label_says_everything_once(description, texts, label):
    inside = [text(words, band(i)) for i, words in enumerate(texts)]
    row = group((0, 100, 1080, 300), *inside, description=description, clickable=True)
    assert [element.label for element in look(row).elements] == [label]


def test_a_price_in_parts_is_one_text_but_a_stepper_is_three():
    price = [text("¥", band(0, 0, 30)), text("310", band(0, 30, 120))]
    stepper = [text(words, band(1, i * 80, i * 80 + 80)) for i, words in enumerate("−1+")]
    assert [element.label for element in look(*price, *stepper).elements] == ["¥310", "−", "1", "+"]


@pytest.mark.parametrize(
    ("control", "label"),
    [
        (icon(band(0), id="ib_send"), "send"),
        (icon(band(0), id="shareButton", text="\ue001"), "share"),
        (icon(band(0), id="ib_send", description="Post"), "Post"),
        (group(band(0), view("ImageView", band(0), id="iv_trash"), clickable=True), "trash"),
        (group(band(0), icon(band(0)), description="Menu"), "Menu"),
        (icon(band(0), id="0_resource_name_obfuscated"), ""),
    ],
)
def test_an_icon_is_named_by_what_the_app_calls_it(control, label):
    assert [element.label for element in look(control).elements] == [label]


def test_controls_stacked_on_each_other_are_one_line():
    compose = group(band(0), text("Send", band(0)), view("Button", band(0, 9, 99)), clickable=True)
    wrapped = group(band(1), button("Pay", band(1)), clickable=True)
    assert lines(compose, wrapped) == ['[1] button "Send" @540,150', '[2] button "Pay" @540,250']


def test_a_settings_row_shows_the_state_of_its_switch():
    def row(i, name, **options):
        toggle = switch("", band(i, 900), checked=True, **options)
        return group(band(i), text(name, band(i, 0, 500)), toggle, clickable=True)

    assert lines(row(0, "NFC", clickable=False), row(1, "Wi-Fi")) == [
        '[1] switch "NFC" @540,150 checked',
        '[2] button "Wi-Fi" @540,250',
        '[3] switch "Wi-Fi" @990,250 checked',
    ]


def test_an_input_shows_its_label_and_exactly_what_it_holds():
    assert lines(field("Note", band(0)), field("Name", band(1), value=" Al\n")) == [
        '[1] input "Note" @540,150',
        '[2] input "Name" @540,250 value " Al\\n"',
    ]


def test_a_password_is_nowhere_in_an_element():
    digits = [text(digit, band(0, i * 99, i * 99 + 50)) for i, digit in enumerate("7788")]
    secret = view(
        "EditText", band(0), *digits, text="7788", description="PIN 7788", hint="PIN", password=True
    )
    [element] = look(secret).elements
    assert (element.label, element.value, element.password) == ("PIN", "", True)


def test_the_status_bar_and_what_is_out_of_sight_are_left_out():
    assert lines(
        scroller(band(0), text("Seen", band(0)), text("Scrolled away", band(1))),
        text("Off screen", (1080, 0, 2000, 100)),
        text("No area", (0, 0, 0, 0)),
        icon((0, 500, 1080, 502)),
        over=[status_bar()],
    ) == ["[1] list scrollable", '[2] text "Seen" @540,150']


def test_a_focused_input_is_listed_even_without_area():
    screen = look(field("Code", (0, 0, 0, 0), focused=True))
    assert screen.focus == labelled(screen, "Code")
    assert screen.focus.covered


def test_an_element_is_found_by_its_ref_and_names_its_node():
    screen = look(text("Total", band(0)), button("Pay", band(1), enabled=False))
    pay = screen.find(2)
    assert (screen.snapshot.tree.nodes[pay.node].text, pay.enabled) == ("Pay", False)
    assert screen.find(3) is None


def test_the_parts_of_a_secret_field_do_not_describe_the_secret():
    parts = (
        group(band(0, 0, 99), description="k"),
        icon(band(0, 100, 199), description="Digit 7"),
        icon(band(0, 900), description="Show"),
    )
    screen = look(view("EditText", band(0), *parts, hint="Code", password=True))
    assert [element.label for element in screen.elements] == ["Code", "", "Show"]
