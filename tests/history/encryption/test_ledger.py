"""The day's spending is in state.sqlite, which is never encrypted."""

from attrs import evolve
from twisted.internet.task import Clock

from pinky.gateway.rules.ledger import Ledger
from pinky.model.errands import Purpose
from pinky.storage.values import to_json
from tests.policy.test_errands import asking


def test_the_ledger_keeps_no_words_of_a_screen_or_an_errand():
    question, ledger = asking(Purpose.FILL), Ledger(Clock(), memory=None)
    effect = evolve(question.effect, label="zebra")
    errand = evolve(question.errand, action="Fill in zebra", details="For zebra.example")

    ledger.reserve(evolve(question, effect=effect, errand=errand))

    (kept,) = ledger.recent()
    assert kept.errand.purpose is Purpose.FILL
    assert "zebra" not in to_json(kept)
