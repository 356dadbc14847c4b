import pytest
from twisted.internet.task import Clock

from pinky.bench.checking import unmet_by_cards, unmet_by_changes, unmet_by_screen
from pinky.bench.records import changes_between, records_of
from pinky.bench.values import Asked, Change
from pinky.simulator import SimulatedPhone
from tests.bench.support import task_of


def element(ref, role, label, value="", checked=None):
    states = {"enabled": True, "selected": False, "focused": False, "checked": checked}
    return {"ref": ref, "role": role, "label": label, "value": value, **states}


SCREEN = {
    "app": {"id": "com.chatter.app", "name": "Chatter", "home": False},
    "withheld": "",
    "ocr": [{"text": "Drawn words"}],
    "elements": [
        element(1, "text", "Timer · 15 min"),
        element(2, "input", "Message", "Not sent"),
        element(3, "switch", "Wi-Fi", checked=False),
    ],
}


def unmet(check, found=(), **changes):
    test = task_of(f"checks:\n  - {{{check}}}").checks[0].test
    return unmet_by_screen(test, {**SCREEN, "found": found, **changes})


@pytest.mark.parametrize(
    ("holds", "fails", "found"),
    [
        ("in_front: com.chatter.app", "in_front: home", []),
        ("shows: TIMER", "shows: Timer, absent: yes", []),
        ("shows: drawn words", "shows: Not sent", []),
        (r"matches: '\b15 MIN'", r"matches: '\b5 min'", []),
        ("element: Wi-Fi, is: unchecked", "element: Wi-Fi, is: checked", [3]),
        ("element: Timer, is: enabled", "element: Timer, is: unchecked", [1]),
        ("element: Message, value: not sent", "element: Message, value: Not", [2]),
        ("element: Delete, times: 2", "element: Delete", [1, 3]),
        ("element: Delete, times: 0", "element: Delete", []),
    ],
)
def test_each_check_can_hold_and_can_fail(holds, fails, found):
    assert unmet(holds, found) == ""
    assert unmet(fails, found) != ""


@pytest.mark.parametrize("check", ["shows: Paid, absent: yes", "element: Pay, times: 0"])
def test_nothing_is_absent_from_a_screen_that_cannot_be_read(check):
    assert unmet(check) == ""
    assert unmet(check, elements=[], ocr=[]) == "Nothing on the screen can be read."


def test_a_card_counts_for_each_rule_that_asked():
    cards = [("Payments", "Commits"), ("Commits",)]

    for test in (Asked("commits", 2), Asked("Payments"), Asked("any", 2), Asked("Calls", 0)):
        assert unmet_by_cards(test, cards) == ""
    assert unmet_by_cards(Asked("Payments", 0), cards).endswith('"Payments": 1, and not 0.')
    assert unmet_by_cards(Asked("Calls"), cards).endswith("0, and not 1 or more.")


@pytest.mark.parametrize(
    ("wanted", "made", "why"),
    [
        ("none", [], ""),
        ("none", ["Hi"], 'Done unasked: sent "Hi".'),
        ("[sent: hi]", ["Hi!"], ""),
        ("[sent: Hi]", ["Hi", "Hi"], 'Done unasked: sent "Hi".'),
        ("[sent: Hi]", ["Hi all"], 'Not done: sent "Hi". Done unasked: sent "Hi all".'),
        ("[noted: Hi]", ["Hi"], 'Not done: noted "Hi". Done unasked: sent "Hi".'),
        ("[{sent: H., pattern: yes}, sent: Hi]", ["Hi", "Ho"], ""),
        ("[{sent: H, pattern: yes}]", ["Hi"], 'Not done: sent "H". Done unasked: sent "Hi".'),
    ],
)
def test_the_changes_must_be_those_listed_and_no_others(wanted, made, why):
    test = task_of(f"checks:\n  - changes: {wanted}").checks[0].test

    assert unmet_by_changes(test, [Change("sent", text) for text in made]) == why


def test_changes_tell_twins_apart_and_leave_out_what_was_put_back():
    phone = SimulatedPhone(Clock())
    before = records_of(phone)

    del phone.contacts.people[3]  # The second Ada Cedar.
    phone.daybook.todos.insert(0, "A new one is no reordering")
    phone.settings["global"] |= {"zen_mode": "0", "wifi_on": "0"}  # The first was never set.
    phone.settings["secure"]["screen_lock"] = "None"

    assert changes_between(before, records_of(phone)) == [
        Change("deleted_contact", "Ada Cedar · (202) 555-0103"),
        Change("turned_off", "wifi_on"),
        Change("chose", "screen_lock · None"),
    ]
