"""What a search's words find, and what its snippets mark."""

import pytest

from pinky.history.search.documents import Document
from pinky.history.search.queries import Query, phrases_of
from pinky.history.search.snippets import snippet
from pinky.model.errors import PinkyError

TASK = {"agent": "Claude"}


def marked(words, result):
    """The snippet with its matches in angle brackets, or None if the screen is no hit."""
    step = {"description": "", "intent": "", "approvals": []}
    document, query = Document(TASK, "", step, "{}", result), Query(phrases=phrases_of(words))
    if not query.matches(document):
        return None
    found = snippet(document, query.phrases)
    text = found["text"]
    for start, end in reversed(found["ranges"]):
        text = f"{text[:start]}<{text[start:end]}>{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("nood", "Beef <Noodles>"),
        ("noodles beef", "<Beef> <Noodles>"),
        ('"place order"', "<Place · order> now"),
        ("“place order”", "<Place order>"),
        ('"place or', "<Place order>"),
        ("cafe", "<CAFÉ>, <Cafe\u0301>"),
        ("strasse lodz istanbul", "<Straße> <Łódź> <İstanbul>"),
        ("pho", "🍜 <Phở> bò"),
        ("οδος", "<ΟΔΌΣ>"),
        ("hotel", "l'<hôtel>"),
        ('"dinely"', "<Dinely>™"),
        ("office", "<of\u00adﬁce>"),
        ("12.50", "$<12.50> or <12,50> € or USD<12.50>."),
        ("$12.50", "<\uff11\uff12\uff0e\uff15\uff10>円"),
        ("123", "<\u0661\u0662\u0663>"),
        ("ana@example.com", "To <ana@example.com>"),
        ("面", "兰州拉<面>馆"),
        ("拉面", "兰州<拉面>馆"),
        ("iphone手机", "买<iPhone手机>壳"),
        ("ラーメン", "味噌<ﾗｰﾒﾝ>"),
        ("ｶﾞｽ", "都市<ガス>料金"),
        ("ガス", "<ｶﾞｽ>"),
        ("찌개", "김치<찌개>를"),
        ("ไทย", "ผัด<ไทย>กุ้ง"),
        ("भुगतान", "अभी <भुगतान> करें"),
        ("محمد", "<مُحَمَّد>"),
        ("a OR -b*", "<b> <or> <a>"),
    ],
)
def test_words_find_and_mark(words, expected):
    assert marked(words, expected.replace("<", "").replace(">", "")) == expected


@pytest.mark.parametrize(
    ("words", "text"),
    [
        *(("oodles", "Noodles"), ('"nood"', "Noodles"), ("n", "Noodles"), ("tea OR pie", "tea")),
        *(('"order place"', "Place order"), ('"place order"', "Place\norder")),
        *(("12.50", "112.50"), ("12.50", "12:50"), ('"12"', "12.50")),
        *(("拉面", "面拉"), ("カ", "ガス"), ("기", "김치")),
    ],
)
def test_words_do_not_find(words, text):
    assert marked(words, text) is None


SCREEN = """allowed once · screen 900x2000 · app: Dinely (com.dinely.app) · portrait · \
keyboard hidden · focus [3]
toast: "Added to cart"
[1] button "Say \\"hi\\"" @40,88
~ [3] input "Note" @450,625 focused value "No\\nonions"
ocr "Delivery" @200,300"""


def test_a_screen_is_searched_by_its_texts_and_not_by_its_format():
    for word in ("button", "450", "portrait", "keyboard", "focus", "toast", "ocr", "screen"):
        assert marked(word, SCREEN) is None
    assert marked("dinely", SCREEN) == "allowed once · <Dinely> (com.<dinely>.app)"
    assert marked("hi onions deliv", SCREEN) == 'Say "<hi>" · <onions> · <Delivery>'


def test_a_long_line_is_cut_around_its_first_match():
    text = marked("soup", f"{'tea ' * 100}soup{' pie' * 100} soup")
    assert text == f"…a {'tea ' * 7}<soup>{' pie' * 31} p…"


@pytest.mark.parametrize(
    ("words", "why"),
    [("a" * 201, "200 characters"), (" ".join("abcdefghijklm"), "12 words"), ("* 🍜", "Signs")],
)
def test_a_query_past_a_limit_is_refused(words, why):
    with pytest.raises(PinkyError, match=why):
        phrases_of(words)
