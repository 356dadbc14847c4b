"""The window list says which app's rules apply and whether the phone is locked."""

import re

import pytest

from pinky.drivers.android.output.keyguard import parse_keyguard
from pinky.drivers.android.output.windows import parse_windows
from tests.fuzz.samples import window_lists

# What frameworks/native/cmds/dumpsys prints in place of the rest.
TIMEOUT = "\n*** SERVICE 'window' DUMP TIMEOUT (10000ms) EXPIRED ***\n\n"


def with_a_command_cut_short(output, ending, thorough):
    """Each of the three in turn, after every line and at every place in those that decide."""
    parts = re.split("(?m)^(?=WINDOW MANAGER )", output)
    for number, part in enumerate(parts):
        deciding = re.finditer(r"\n|(?<=[sS]howing=)\w+|(?<=package=)[\w.]+", part)
        places = [at for each in deciding for at in range(*each.span())]
        for at in range(len(part)) if thorough else [0, *places]:
            yield "".join([*parts[:number], part[:at], ending, *parts[number + 1 :]])


def test_a_list_that_is_cut_short_unlocks_nothing_and_names_no_other_app(thorough):
    lists = [each.decode() for each in window_lists()]
    assert {parse_windows(each).keyguard for each in lists} == {True, False}
    for output in lists if thorough else lists[6:]:
        whole = parse_windows(output)
        for cut in with_a_command_cut_short(output, "", thorough):
            if state := parse_windows(cut):
                assert state.keyguard or not whole.keyguard, cut
                assert state.focused_package in (None, whole.focused_package), cut


def test_a_list_that_timed_out_counts_for_nothing(thorough):
    for cut in with_a_command_cut_short(window_lists()[7].decode(), TIMEOUT, thorough):
        assert parse_windows(cut) is None and parse_keyguard(cut) is None


@pytest.mark.parametrize(
    "words", ["isVisible=false", "mFrame=[0,0][0,0]", "Frames: frame=[0,0][0,0]", "fl=0x10 "]
)
def test_a_windows_title_says_nothing_of_the_window(words):
    for output in (each.decode() for each in window_lists()):
        retitled, count = re.subn(r"(Window #\d+ Window\{\w+ u\d+ )", rf"\1{words} ", output)
        assert count and parse_windows(retitled) == parse_windows(output)
