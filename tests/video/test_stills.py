import random
from io import BytesIO

import pytest
from PIL import Image

from pinky.model.errors import Refusal
from pinky.model.geometry import Rect, Size
from pinky.model.phones import ImageFormat, Picture
from pinky.video.stills import develop


def picture(image):
    data = BytesIO()
    image.save(data, "png", compress_level=0)
    return Picture(data=data.getvalue(), app_id="app")


@pytest.mark.parametrize("format", ImageFormat)
def test_a_large_noisy_screen_fits_the_limits(format):
    noise = Image.frombytes("RGB", (1440, 3200), random.Random(1).randbytes(1440 * 3200 * 3))

    data = develop(picture(noise), Size(1440, 3200), [], format)

    image = Image.open(BytesIO(data))
    assert (image.size, image.format.lower()) == ((900, 2000), format)
    assert len(data) <= 700_000


def test_a_cover_is_scaled_with_the_picture():
    screen = Image.new("RGB", (1080, 2400), "white")
    screen.paste("red", (120, 1200, 600, 1320))

    data = develop(
        picture(screen), Size(1080, 2400), [Rect(120, 1200, 600, 1320)], ImageFormat.WEBP
    )

    red, green, _ = Image.open(BytesIO(data)).split()
    assert max(r - g for r, g in zip(red.tobytes(), green.tobytes(), strict=True)) < 20
    assert red.getpixel((450, 500)) > 250


def test_a_picture_that_is_cut_short_or_turned_is_refused():
    whole = picture(Image.new("RGB", (240, 108)))

    with pytest.raises(Refusal, match="damaged"):
        develop(Picture(data=whole.data[:500], app_id="app"), Size(240, 108), [], ImageFormat.JPEG)
    with pytest.raises(Refusal, match="turned"):
        develop(whole, Size(108, 240), [], ImageFormat.JPEG)
