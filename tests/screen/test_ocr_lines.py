from attrs import evolve

from pinky.model.geometry import Rect, Scale
from pinky.screen import Refs, lay_out, render, render_change, unchanged
from tests.screen.looking import band, with_ocr
from tests.support.trees import button, snapshot

GAME = snapshot(button("Pause", band(0)))


def seen(*found, refs=None, base=GAME):
    return lay_out(with_ocr(base, *found), refs or Refs(), Scale(0.5))


def test_a_line_is_quoted_has_no_ref_and_covers_nothing():
    assert render(seen(('Say "hi"\n[9] button', band(0)))).split("\n")[1:] == [
        '[1] button "Pause" @270,75',
        'ocr "Say \\"hi\\" [9] button" @270,75',
    ]


def test_lines_come_and_go_in_a_diff():
    refs, same = Refs(), ("A long line that stays where it is", band(5))
    before = seen(same, ("Score 1", band(2)), refs=refs)
    after = seen(same, ("Score 2", band(2)), refs=refs)
    assert render_change(before, before) == "no change"
    assert render_change(before, after).split("\n")[1:] == [
        '- ocr "Score 1" @270,175',
        '+ ocr "Score 2" @270,175',
    ]


def test_lines_count_towards_a_page():
    screen = seen(*((f"Line {number}", band(2)) for number in range(200)))
    assert render(screen).endswith("1 more: call phone_observe with offset: 200")
    assert render(screen, offset=200).endswith('ocr "Line 199" @270,175')


def test_illegible_writing_is_owned_up_to():
    blurred = evolve(GAME, illegible=(Rect(*band(3)),))
    assert "could not be read" in render_change(seen(), seen(base=blurred))
    assert not unchanged(GAME, blurred, 1)


def test_a_changed_line_makes_an_approval_stale():
    six = with_ocr(GAME, ("¥6.00", band(2)))
    assert unchanged(six, with_ocr(GAME, ("¥6.00", band(2))), 1)
    assert not unchanged(six, with_ocr(GAME, ("¥60.00", band(2))), 1)
