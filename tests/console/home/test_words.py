"""What cards say, without a window."""

import pytest

from pinky.client.person.desk import Outcome
from pinky.model.errors import PinkyError


@pytest.mark.parametrize(
    ("kind", "state", "by", "said"),
    [
        ("step", "spent", "Sam", "Pinky is sending it"),
        ("step", "uncertain", "Sam", "may have been sent"),
        ("step", "stale", "Sam", "the screen changed"),
        ("step", "expired", None, "Nobody answered"),
        ("step", "expired", "Sam", "did not come back"),
        ("step", "a newer gateway's", None, "may have been sent"),
        ("errand", "not_sent", "Sam", "but not done"),
        ("question", "expired", "Sam", "Not heard"),
        ("agent", "expired", "Sam", "Not let in"),
    ],
)
def test_an_outcome_claims_no_more_than_is_known(kind, state, by, said):
    from pinky_console.home.verdicts import verdict

    title, detail, tone, _ = verdict(Outcome(values={"kind": kind}, state=state, decided_by=by))
    assert said in f"{title} {detail}"
    assert tone != "good"


def test_a_list_of_apps_never_turns_into_every_app():
    from pinky_console.home.grants import chosen_scope

    assert chosen_scope("apps", " Dinely，微信, ") == "Dinely,微信"
    for apps in ("Everything", "Dinely, every-thing", " , "):
        with pytest.raises(PinkyError, match="app"):
            chosen_scope("apps", apps)


def test_an_answer_that_holds_less_far_than_asked_says_so():
    from pinky_console.home.grants import summary

    grant = {"scope": None, "asked": "always", "lift": "once"}
    assert summary({}, grant) == [
        "Pinky could not keep that answer. It holds for this one step only."
    ]


@pytest.mark.parametrize("target", [(0, 0, 9, 9), (0, 1900, 900, 2000), (0, 0, 900, 2000)])
def test_a_close_up_holds_the_target_and_stays_on_the_screen(target):
    from pinky_console.home.screenshot import around

    sides = dict(zip(("left", "top", "right", "bottom"), target, strict=True))
    left, top, right, bottom = around(
        {"screen": {"width": 900, "height": 2000}, "target": sides}, 1.7
    )
    assert 0 <= left <= target[0] < target[2] <= right <= 900
    assert 0 <= top <= target[1] < target[3] <= bottom <= 2000
