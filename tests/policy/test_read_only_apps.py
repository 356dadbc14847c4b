"""A read-only app is the read-only mode, in that app alone."""

import pytest
from attrs import evolve

from pinky.model.agents import Mode, Scope
from pinky.model.effects import Action, Effect
from pinky.model.errands import Errand, Purpose
from pinky.model.phones import App, Phone, PhoneState
from pinky.model.verdicts import Decision, Move, Question
from pinky.policy import edits
from pinky.policy.errands import TERMS
from pinky.policy.guard import Guard
from pinky.policy.loosening import loosened_rules
from pinky.policy.rules import Exemption, Policy, Preset
from pinky.policy.rules_file import dump_policy, parse_policy

AIRLINE, DIARY = App(id="com.air.app", name="Air"), App(id="com.diary", name="Diary")
PHONE = Phone(id="0123", name="One", platform="p", backend="b", state=PhoneState.READY)
KEPT = Policy(read_only_apps=("com.air.*",))


def question(app, *actions, move=Move.TOUCH, errand=None):
    effect = Effect(frozenset(actions))
    return Question(
        at=0.0, phone=PHONE, app=app, move=move, effect=effect, scope=Scope(), errand=errand
    )


def everything_in(app):
    yield from (question(app, move=move) for move in (Move.TOUCH, Move.LAUNCH))
    yield from (question(app, action) for action in Action)
    for purpose in (each for each, terms in TERMS.items() if terms.per_app):
        for harmless in (False, True):
            errand = Errand(purpose=purpose, action="Do it", app=app, harmless=harmless)
            yield question(app, move=Move.ERRAND, errand=errand)


@pytest.mark.parametrize("preset", Preset)
def test_it_decides_as_the_mode_there_and_changes_nothing_elsewhere(preset):
    def decisions(policy, app):
        guard = Guard(evolve(policy, preset=preset))
        return [guard.weigh(each).decision for each in everything_in(app)]

    assert decisions(KEPT, AIRLINE) == decisions(Policy(mode=Mode.READ_ONLY), AIRLINE)
    assert decisions(KEPT, DIARY) == decisions(Policy(), DIARY) != decisions(KEPT, AIRLINE)


def test_no_standing_answer_lifts_it_and_home_still_leaves():
    standing = (Exemption(rule="Commits", app=AIRLINE.id),)
    guard = Guard(evolve(KEPT, preset=Preset.MESSAGES, always_allow=standing))
    uninstall = Errand(purpose=Purpose.UNINSTALL, action="Uninstall", app=AIRLINE)

    assert guard.weigh(question(AIRLINE, Action.COMMIT)).rule == "Read-only apps"
    assert (
        guard.weigh(question(AIRLINE, move=Move.ERRAND, errand=uninstall)).rule == "Read-only apps"
    )
    strict = Guard(evolve(KEPT, preset=Preset.EVERYTHING))
    assert strict.weigh(question(AIRLINE, move=Move.HOME)).decision is Decision.ASK


def test_it_is_kept_by_id_and_lifting_it_is_a_loosening():
    by_hand = parse_policy("rules.yaml", b"Read-Only-Apps: air, com.other\nrules: []\n")
    kept = edits.with_read_only(by_hand, AIRLINE, on=True)
    lifted = edits.with_read_only(kept, AIRLINE, on=False)

    assert parse_policy("rules.yaml", dump_policy(kept)).read_only_apps == ("com.other", AIRLINE.id)
    assert list(loosened_rules(kept, lifted)) == ["com.air.app is no longer read-only"]
    assert not list(loosened_rules(lifted, kept))
