import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.task import Clock

from pinky.simulator import SimulatedPhone
from tests.simulator.user import Output, User


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("echo a   'b  c' \"d  e\" f\\ \\ g", "a b  c d  e f  g\n"),
        ("echo 'it'\\''s' \"\\$x \\a\" ''", "it's $x \\a \n"),
        ("echo a; echo b\necho c # d", "a\nb\nc\n"),
        ("false && echo a || echo b && echo c", "b\nc\n"),
        ("false; echo $?; echo $?", "1\n0\n"),
        ('x="a  b"; echo $x "$x" ${x}c $none.', "a b a  b a bc .\n"),
        ('echo "$(echo a; echo b)" `echo c`', "a\nb c\n"),
        ("(echo a; exit 4; echo b); echo $?", "a\n4\n"),
        ("{ echo a; echo b; echo c; } | head -2 | tail -n 1", "b\n"),
        ("nothing 2>&1 | grep -c 'not found'", "1\n"),
        ("nothing >/dev/null 2>&1; nothing &>/dev/null", ""),
        ("echo a >/sdcard/f; echo b >>/sdcard/f; cat </sdcard/f", "a\nb\n"),
        ("echo a >/sdcard/f; rm /sdcard/f; cat /sdcard/f 2>/dev/null || echo gone", "gone\n"),
        ("echo s* 's*' q* ~", "sdcard storage system s* q* /\n"),
        ("sh -c 'echo a; exit; echo b'; echo c", "a\nc\n"),
        ("getprop | grep -E 'sdk|release]' | grep -o '[0-9]\\+'", "15\n35\n"),
        ("echo 'a|b' | grep 'a|b'; echo b | grep 'a|b'; echo b | grep 'a\\|b'", "a|b\nb\n"),
        ("dumpsys battery | grep -m1 -A1 level", "  level: 82\n  scale: 100\n"),
    ],
)
def test_a_line_means_what_it_does_to_sh(user, line, printed):
    output = user.sh(line)
    assert (output.stdout, output.stderr) == (printed, "")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("frobnicate now", 127, "frobnicate: inaccessible or not found"),
        ("echo a; input text it's", 1, "no closing quote"),
        ("input text (x)", 1, "syntax error: unexpected '('"),
        ("echo a &&", 1, "syntax error: unexpected EOF"),
        ("input text a>b", 1, "can't create b: Read-only file system"),
        ("(" * 5000, 1, "syntax error: nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_fails_as_it_does_in_sh(user, line, status, message):
    assert user.sh(line) == Output(status, "", f"/system/bin/sh: {message}\n")
    assert user.phone.touches == []


def test_an_unquoted_metacharacter_does_harm_that_shows(user):
    user.phone.open("com.dinely.app")
    user.sh("input text fish;am force-stop com.dinely.app")
    assert user.phone.commands == [
        ("input", "text", "fish"),
        ("am", "force-stop", "com.dinely.app"),
    ]
    assert user.phone.foreground != "com.dinely.app"


@given(st.lists(st.text(st.characters(codec="utf-8")), max_size=4))
def test_quoted_arguments_arrive_exactly(args):
    user = User(SimulatedPhone(Clock()))
    assert user.sh(shlex.join(["true", *args])).status == 0
    assert user.phone.commands == [("true", *args)]


@given(st.lists(st.sampled_from([*"'\"\\$`(){}<>|&;#*[ \n2=", "echo ", "exit ", "a"])))
def test_any_line_ends_with_a_status(pieces):
    assert 0 <= User(SimulatedPhone(Clock())).sh("".join(pieces)).status <= 255
