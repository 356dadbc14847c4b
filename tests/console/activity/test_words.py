"""The history in words and in pages, with no window."""

from datetime import date, datetime

import pytest

from pinky.model.errors import PinkyError
from pinky_console.activity.asked import Asked, days_between
from pinky_console.activity.feed import merged
from pinky_console.activity.steps import approval_words, outcome_words, step_words
from pinky_console.activity.times import day_of, duration
from pinky_console.kit import plain
from pinky_console.kit.words import foreign_marked

STEP = {"tool": "phone_tap", "arguments": {}, "description": "", "intent": "", "standing": ""}
STEP |= {"status": "settled", "ended_at": 1, "approvals": []}
APPROVAL = {"rule": "Payments", "amount": "$9", "state": "spent", "lift": "once"}
APPROVAL |= {"decided_by": "Sam"}


@pytest.mark.parametrize(
    ("changes", "running", "status"),
    [
        ({}, True, ""),
        ({"status": "uncertain", "ended_at": None}, True, "Under way"),
        ({"status": "uncertain", "ended_at": None}, False, "May have happened"),
        ({"status": "uncertain"}, True, "May have happened"),
        ({"status": "approval_pending", "ended_at": None}, True, "Waiting for an answer"),
        ({"status": "approval_pending", "ended_at": None}, False, "Never answered"),
        ({"status": "newly_made_up"}, False, "Newly made up"),
    ],
)
def test_a_step_is_under_way_only_while_its_task_runs(changes, running, status):
    assert step_words(STEP | changes, running).status == status


def test_a_standing_answer_does_not_read_like_one_given_just_then():
    def second_line(**changes):
        return plain(step_words(STEP | {"intent": "Pay"} | changes).second_line)

    assert second_line() == "Pay"
    assert second_line(standing="Always allowed: “Payments”") == "Always allowed: “Payments”"
    assert second_line(approvals=[APPROVAL]) == "Allowed once by Sam"


def test_an_agents_words_stay_on_their_line():
    words = step_words(STEP | {"intent": "a\n\u202eAllowed", "arguments": {"text": "hi\n"}})

    assert (words.intent, plain(words.typed)) == ("\u2068a Allowed\u2069", "hi↵")
    assert plain(words.title) == "Tap"
    assert outcome_words({"outcome": "done"}).label == "Agent says done"
    assert outcome_words({"outcome": "newly_made_up"}).label == "Newly made up"


@pytest.mark.parametrize(
    ("changes", "label"),
    [
        ({"lift": "always"}, "Always allowed by Sam"),
        ({"state": "denied"}, "Denied by Sam"),
        ({"state": "denied", "rule": "The agent's question"}, "Answered no by Sam"),
        ({"state": "stale"}, "Allowed once by Sam, but the screen changed, so it was not sent"),
        ({"state": "expired"}, "Allowed once by Sam, but the agent did not come back for it"),
        ({"state": "expired", "decided_by": None}, "Nobody answered in time"),
        ({"state": "withdrawn"}, "Asked, and then withdrawn"),
    ],
)
def test_an_approval_says_who_decided_what(changes, label):
    assert plain(approval_words(APPROVAL | changes).label) == label


def test_days_are_the_calendars():
    late, today = datetime(2025, 12, 31, 23, 59).timestamp(), date(2026, 1, 1)

    assert (day_of(late + 60, today), day_of(late, today)) == ("Today", "Yesterday")
    assert day_of(late, date(2026, 1, 2)) == "Wednesday, 31 December 2025"
    assert [duration(each) for each in (0.1, 59.7, 3725)] == ["1 s", "1 min", "1 h 2 min"]


def test_a_page_keeps_those_that_tie_with_its_last():
    tasks, deeds = [{"started_at": at} for at in (9, 7, 2)], [{"at": at} for at in (8, 7)]

    page = merged(tasks, deeds, size=3)

    assert ([each["at"] for each in page.entries], page.earlier) == ([9, 8, 7, 7], 7)
    assert merged(tasks, deeds, size=5).earlier is None


@pytest.mark.parametrize(
    ("arguments", "intent", "place", "rest"),
    [
        ({"flow": "a.b"}, "Flow “a.b”, step 2 of 5", "Flow “a.b”, step 2 of 5", ""),
        ({"flow": "a"}, "Flow “a”, step 2 of 5: to pay", "Flow “a”, step 2 of 5", "to pay"),
        ({}, "Flow “a”, step 2 of 5", "", "Flow “a”, step 2 of 5"),
    ],
)
def test_an_intent_alone_does_not_make_a_step_a_flows(arguments, intent, place, rest):
    words = step_words(STEP | {"arguments": arguments, "intent": intent})

    assert (plain(words.place), plain(words.intent)) == (place, rest)


def test_a_highlight_stays_on_its_word_whatever_is_taken_out_before_it():
    text, ((start, end),) = foreign_marked("\u202e😀\n\t 拉面", [[5, 7]], "Note: ")

    assert text[start:end] == "拉面"
    assert not {"\u202e", "\n"} & set(text)


def test_a_span_of_days_includes_its_last():
    first, last = days_between("2026-3-1", " 2026-03-02 ")

    assert Asked(first_day=first, last_day=last).parameters == {
        "since": datetime(2026, 3, 1).timestamp(),
        "before": datetime(2026, 3, 3).timestamp(),
    }
    for wrong in (("yesterday", ""), ("", "9999-12-31"), ("2026-03-02", "2026-03-01")):
        with pytest.raises(PinkyError):
            days_between(*wrong)
