import pytest

from pinky.policy.detect import credential_fields
from pinky.policy.detect.lexicon import Lexicon, Sense
from tests.policy.detect.screens import COMMIT, MIDDLE, PAYMENT, pressing
from tests.support.trees import field, tree


def senses(lexicon, phrase):
    return {sense for entry, _ in lexicon.phrases(phrase.split()) for sense in entry.senses}


@pytest.mark.parametrize("label", ["Оплатите заказ", "Achitați", "Vendez"])
def test_a_polite_order_pays_as_the_plain_one_does(label):
    assert pressing(label).actions == PAYMENT


def test_a_cedilla_stands_for_a_comma_below():
    assert pressing("Şterge").actions == pressing("Șterge").actions == COMMIT


@pytest.mark.parametrize("hint", ["Parolayı girin", "Upišite lozinku", "Ange lösenordet"])
def test_a_password_is_secret_in_any_case_of_the_noun(hint):
    assert credential_fields(tree(field(hint, MIDDLE))) == {1}


def test_an_ending_goes_on_the_verb_of_a_phrase():
    lexicon = Lexicon([{"verb": "first", "verb_endings": ["er/ez"], "pay": ["valider panier"]}])
    assert senses(lexicon, "validez panier") == {Sense.PAY}
    assert senses(lexicon, "valider paniez") == set()


def test_a_made_form_is_never_short_and_never_changes_a_listed_word():
    made = {"verb": "first", "verb_endings": ["ar/e"], "pay": ["donar", "reservar"]}
    lexicon = Lexicon([made, {"verb": "first", "commit": ["reserve"]}])
    assert senses(lexicon, "done") == set()
    assert senses(lexicon, "reserve") == {Sense.COMMIT}
