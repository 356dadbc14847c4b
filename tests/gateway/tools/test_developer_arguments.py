"""Places, language tags and times, as models write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.gateway.tools.errands.device import place_of
from pinky.gateway.tools.errands.logs import seconds_of
from pinky.gateway.tools.locales import tag_of
from pinky.model.device import Place
from pinky.model.errors import Refusal


@pytest.mark.parametrize(
    "text", ["-33.5,151", " (-33.5, +151.0) ", "\u221233.5 151", "[-33.5,151]"]
)
def test_a_place_is_understood(text):
    assert place_of(text) == Place(-33.5, 151)


@pytest.mark.parametrize(
    "text", ["91,0", "0,181", "nan,nan", "48", "48,8,2,3", "1,2; id", "48N 2E"]
)
def test_a_bad_place_is_shown_the_form(text):
    with pytest.raises(Refusal, match="latitude,longitude"):
        place_of(text)


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_a_place_reads_back_as_it_is_written(latitude, longitude):
    place = place_of(str(Place(latitude, longitude)))
    assert place_of(str(place)) == place


@pytest.mark.parametrize(
    ("language", "region", "tag"),
    [
        ("FR", "", "fr"),
        ("fr_ca", "", "fr-CA"),
        ("fr-rCA", "ca", "fr-CA"),
        ("es", "419", "es-419"),
        ("zh-hant", "tw", "zh-Hant-TW"),
        ("iw", "", "he"),
    ],
)
def test_a_tag_is_written_as_the_phone_writes_it(language, region, tag):
    assert str(tag_of(language, region)) == tag


@pytest.mark.parametrize("given", [("fr,en", ""), ("und", ""), ("fr", "CAN"), ("fr-CA", "FR")])
def test_a_bad_tag_is_refused(given):
    with pytest.raises(Refusal):
        tag_of(*given)


def test_a_region_alone_keeps_the_language_and_its_script():
    assert str(tag_of("", "sg").in_language_of("zh-Hans-CN-u-fw-mon")) == "zh-Hans-SG"


@pytest.mark.parametrize(("tag", "known"), [("sk", True), ("zu", False), ("en-XA", False)])
def test_a_language_is_understood_only_if_its_buttons_can_be_read(tag, known):
    assert tag_of(tag, "").is_understood is known


@pytest.mark.parametrize(("text", "seconds"), [("90", 90), ("1.5 Hours ago", 5400), ("Task", None)])
def test_a_time_is_understood(text, seconds):
    assert seconds_of(text) == seconds
