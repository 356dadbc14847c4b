from importlib.resources import files

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from pinky.drivers.android.apps.names import name_of, well_known


@pytest.mark.parametrize(
    "package, name",
    [
        ("com.tencent.mm", "WeChat"),
        ("com.android.vending", "Play Store"),
        ("com.dinely.app", "Dinely"),
        ("com.northbank.mobile", "Northbank"),
        ("com.android.settings", "Settings"),
        ("com.google.android.apps.maps", "Maps"),
        ("uk.co.harbour.banking", "Harbour Banking"),
        ("com.td.android", "Td"),
        ("org.ferry.ferry_times", "Ferry Times"),
        ("com.android.app", "Android"),
    ],
)
def test_an_app_is_named_by_the_list_or_else_by_its_id(package, name):
    assert name_of(package) == name


@given(st.from_regex(r"[a-zA-Z0-9_.]{1,30}", fullmatch=True))
def test_every_id_gives_a_name(package):
    assert name_of(package).strip()


def test_no_id_is_listed_under_two_names():
    text = files("pinky.drivers.android.apps").joinpath("names.yaml").read_text()
    assert sum(map(len, yaml.safe_load(text).values())) == len(well_known())
