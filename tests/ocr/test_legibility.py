import pytest

from pinky.model.geometry import Rect
from pinky.ocr.legibility import Glyph, is_read, without_look_alikes
from pinky.screen.recognized import Line


def seen(text, **doubts):
    """Glyphs half a line's height apart. At `_` there is ink, but the model saw nothing."""
    glyphs = [
        Glyph(character, doubts.get(f"at{index}", 1.0), index / 2 + 0.25)
        for index, character in enumerate(text)
        if character != "_"
    ]
    return glyphs, [(index / 2 + 0.05, index / 2 + 0.45) for index in range(len(text))]


def trusted(*texts):
    lines = [Line(Rect(0, 100 * row, 200, 100 * row + 50), text) for row, text in enumerate(texts)]
    return [line.text for line in without_look_alikes(lines) if line.text]


@pytest.mark.parametrize("text", ["___", "__6,000", "600__", "Chuy_n"])
def test_ink_that_no_character_accounts_for_makes_a_line_illegible(text):
    assert is_read(*seen(text.replace("_", "x")))
    assert not is_read(*seen(text))


def test_one_long_stroke_needs_characters_all_along_it():
    assert is_read(seen("xxxx600")[0], [(0, 3.5)])
    assert not is_read(seen("____600")[0], [(0, 3.5)])


@pytest.mark.parametrize(("index", "read"), [(0, True), (5, False), (6, False)])
def test_digits_and_currency_signs_must_be_surer_than_letters(index, read):
    assert is_read(*seen("Total€49", **{f"at{index}": 0.78})) is read


def test_a_character_alone_must_be_all_but_certain():
    assert is_read(*seen("订"))
    assert not is_read(*seen("舎", at0=0.96))


def test_look_alikes_count_only_on_a_screen_that_is_otherwise_read():
    lines = ["au", "CTABKA", "舎", "Settings", "支付", "Pay $6", "120"]
    assert trusted(*lines) == lines
    assert trusted(*lines, "", "") == ["Settings", "支付", "Pay $6", "120"]


def test_cyrillic_spelt_with_digits_is_never_trusted():
    assert trusted("3AKA3ATb", "3aka3", "3D view", "3rd try", "3am") == [
        "3D view",
        "3rd try",
        "3am",
    ]


@pytest.mark.parametrize(("left", "text"), [(205, ""), (400, "60")])
def test_a_number_that_belongs_to_unread_words_is_unread_too(left, text):
    words, number = Line(Rect(0, 0, 200, 50), ""), Line(Rect(left, 0, left + 60, 50), "60")
    assert without_look_alikes([words, number])[1].text == text
