import shlex

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pinky.drivers.android.plain.input_commands import commands_for
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point
from pinky.model.inputs import Clear, CursorToEnd, Swipe, Type

ANDROID_8, ANDROID_12, ANDROID_13 = 26, 32, 33
AWKWARD = st.text(
    st.sampled_from("%s '\"\\$`;-") | st.characters(min_codepoint=32, max_codepoint=126)
)


def typed_by(lines):
    """What Android types: one argument for each command, with "%s" as a space."""
    text = ""
    for line in lines:
        program, verb, argument = shlex.split(line)
        assert (program, verb) == ("input", "text")
        text += argument.replace("%s", " ")
    return text


def after_keys(lines, text, cursor):
    """What a multi-line field holds after the keys."""
    for key in (key for line in lines for key in shlex.split(line)[2:]):
        if key == "KEYCODE_MOVE_END":
            cursor = (text + "\n").index("\n", cursor)
        elif key == "KEYCODE_FORWARD_DEL":
            text = text[:cursor] + text[cursor + 1 :]
        elif key == "KEYCODE_DEL" and cursor:
            text, cursor = text[: cursor - 1] + text[cursor:], cursor - 1
    return text


@given(AWKWARD)
@example("100%sure, 5% s, %%s")
@example("x" * 249 + "%s")
def test_any_printable_ascii_is_typed_exactly(text):
    assert typed_by(commands_for(Type(text), ANDROID_8)) == text


@pytest.mark.parametrize("input", [Type("'" * 16_384), Type(" " * 16_384), Clear(16_384)])
def test_no_command_is_longer_than_the_smallest_adb_packet(input):
    assert max(map(len, commands_for(input, ANDROID_8))) < 4000


@pytest.mark.parametrize(
    "character, kind",
    [(each, "non-ASCII") for each in "é绿🍵’\u00a0\ud83d"]
    + [(each, "control") for each in "\n\r\t\0\x1b\x7f"],
    ids=ascii,
)
def test_what_cannot_be_typed_is_refused_by_kind_and_not_repeated(character, kind):
    with pytest.raises(Refusal, match=kind) as refusal:
        commands_for(Type(f"hunter{character}"), ANDROID_13)
    assert refusal.value.status is Status.UNSUPPORTED
    assert "hunter" not in str(refusal.value)


@given(st.text("ab\n", max_size=200), st.integers(0, 200), st.sampled_from([ANDROID_8, ANDROID_12]))
def test_old_android_clears_every_line_wherever_the_cursor_is(text, cursor, sdk):
    lines = commands_for(Clear(len(text)), sdk)
    assert after_keys(lines, text, min(cursor, len(text))) == ""


def test_shortcuts_are_used_only_where_android_holds_ctrl_down():
    assert commands_for(CursorToEnd(), ANDROID_12) == ["input keyevent KEYCODE_MOVE_END"]
    assert commands_for(Clear(9000), ANDROID_13) == [
        "input keycombination KEYCODE_CTRL_LEFT KEYCODE_A",
        "input keyevent KEYCODE_DEL",
    ]


def test_an_empty_field_gets_no_delete_that_could_remove_its_neighbour():
    assert commands_for(Clear(0), ANDROID_13) == []


def test_a_swipe_that_would_outlast_its_command_is_refused():
    with pytest.raises(Refusal, match="10000 ms"):
        commands_for(Swipe(Point(1, 1), Point(9, 9), 30_000), ANDROID_13)
