"""Refs on a screenshot: which are drawn, and where."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor, ImageDraw

from pinky.model.geometry import Rect, Scale, Size
from pinky.model.marks import Mark
from pinky.model.phones import ImageFormat, Picture
from pinky.screen import Refs, lay_out
from pinky.screen.marks import Marking, marking
from pinky.video.badges import COLOURS, draw_marks
from pinky.video.decoding import Decoder
from pinky.video.stills import develop
from tests.support.trees import button, snapshot


def rows(refs, *tops, **facts):
    buttons = (button(f"Row {n}", (0, top, 1080, top + 200)) for n, top in enumerate(tops))
    return lay_out(snapshot(*buttons, **facts), refs, Scale())


def test_only_what_the_picture_surely_shows_is_marked():
    refs, keyboard = Refs(), Rect(0, 1550, 1080, 2400)
    before = rows(refs, 100, 400, 700, 1400, 1800, keyboard_area=keyboard)
    after = rows(refs, 100, 400, 750, 1400, 1800, 1000, keyboard_area=keyboard)
    ref = {element.label: element.ref for element in after.elements}

    found = marking(before, after, foreign=[Rect(0, 0, 1080, 320)])

    assert found.marks == (
        Mark(ref["Row 1"], Rect(0, 400, 1080, 600)),
        Mark(ref["Row 3"], Rect(0, 1400, 1080, 1550)),
    )
    assert set(found.moved) == {ref["Row 2"], ref["Row 5"]}


def test_the_marks_are_those_of_the_listings_page():
    cells = [(n % 10 * 108, 100 + n // 10 * 100) for n in range(210)]
    buttons = (button(f"At {x} {y}", (x, y, x + 108, y + 100)) for x, y in cells)
    screen = lay_out(snapshot(*buttons), Refs(), Scale())
    for offset, refs in ((0, range(1, 201)), (200, range(201, 211))):
        assert [mark.ref for mark in marking(screen, screen, (), offset).marks] == [*refs]
    assert marking(screen, screen, (), 500) == Marking()


@pytest.mark.parametrize("paper, ink", [("white", "black"), ("black", "white")])
def test_on_a_dense_screen_no_number_hides_another_or_a_label(paper, ink):
    image, marks, labels = Image.new("RGB", (900, 2000), paper), [], []
    for n in range(200):
        x, y = n % 8 * 112, n // 8 * 80
        marks.append(Mark(1000 + n, Rect(x, y, x + 112, y + 80)))
        at = x + 4, y + (2, 30, 58)[n % 3]
        labels.append(Rect(*ImageDraw.Draw(image).textbbox(at, "Sandwiches", font_size=18)))
        ImageDraw.Draw(image).text(at, "Sandwiches", ink, font_size=18)

    badges = draw_marks(image, marks, Scale())

    assert all(badges[it.ref].intersection(it.box) == badges[it.ref] for it in marks)
    assert all(badge.intersection(it).empty for badge in badges.values() for it in labels)


def test_controls_on_one_spot_in_a_corner_each_get_a_place_in_the_picture():
    image, whole = Image.new("RGB", (400, 800)), Rect(0, 0, 400, 800)
    badges = draw_marks(image, [Mark(n, Rect(0, 0, 30, 30)) for n in range(1, 6)], Scale())
    assert all(badge.intersection(whole) == badge for badge in badges.values())
    assert all(one.intersection(other).empty for one, other in combinations(badges.values(), 2))


def test_marks_follow_the_scale_of_a_turned_screen_and_tell_nothing_of_what_is_covered():
    size, field = Size(2400, 1080), Rect(1200, 600, 1800, 720)

    def developed(secret_at):
        image, png = Image.new("RGB", (2400, 1080), "white"), BytesIO()
        ImageDraw.Draw(image).text((secret_at, 604), "483920", "black", font_size=40)
        image.save(png, "png", compress_level=0)
        picture = Picture(data=png.getvalue(), app_id=None)
        return develop(Decoder(), picture, size, [field], ImageFormat.JPEG, [Mark(7, field)])

    jpeg = developed(1204)
    assert jpeg == developed(1640)
    image = Image.open(BytesIO(jpeg))
    assert image.size == (2000, 900)
    around = image.crop((960, 460, 1540, 640)).getcolors(1 << 20)
    red = ImageColor.getrgb(COLOURS[0])
    reds = sum(n for n, it in around if max(abs(a - b) for a, b in zip(it, red, strict=True)) < 50)
    assert reds > 250
