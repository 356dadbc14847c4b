from io import BytesIO

import pytest
from PIL import Image

from pinky.drivers.android.output.screencap import extract_png, parse_main_panel


def png():
    file = BytesIO()
    Image.new("RGB", (4, 8), "teal").save(file, "PNG")
    return file.getvalue()


def test_a_warning_before_the_picture_is_dropped():
    assert extract_png(b"[Warning] Multiple displays were found\n" + png()) == png()


@pytest.mark.parametrize("output", [b"", b"Capturing failed.\n", png()[:-1], png()[1:]])
def test_less_than_a_whole_picture_is_none(output):
    assert extract_png(output) is None


def test_the_main_panel_is_the_one_that_shows_the_main_display():
    viewports = ", ".join(
        f"DisplayViewport{{type=INTERNAL, valid=true, isActive={active}, displayId={display}, "
        f"uniqueId='local:{panel}', orientation=0}}"
        for active, display, panel in [("false", 0, 11), ("true", 2, 22), ("true", 0, 33)]
    )
    assert parse_main_panel(f"  mViewports=[{viewports}]") == "33"
    assert parse_main_panel("  mViewports=[]") is None
