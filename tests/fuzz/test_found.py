"""Inputs that once got the better of a parser, so that no seed has to find them again."""

import json
from io import BytesIO

import pytest

from pinky.drivers.ios.pipe import frames
from pinky.gateway.tools import definitions
from pinky.gateway.tools.arguments import read_arguments
from pinky.model.errors import Refusal
from tests.fuzz.targets import PARSERS

HUGE = b"9" * 5000


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("windows", b"cur="),
        ("windows", b"\n    mDisplayId="),
        ("keyguard", b"mCurrentUserId="),
        ("battery", b"level: "),
        ("screen-size", b"size: "),
        ("package", b"Id="),
        ("logcat", b".250 "),
        ("adb-transports", b"transport_id:"),
        ("sdk-screen", b"screen "),
        ("sdk-screen", b"\n["),
        ("sdk-screen", b" @"),
    ],
)
def test_a_number_that_python_would_refuse_is_not_taken_for_one(name, before):
    parser = PARSERS[name]
    sample = parser.samples()[0]
    assert before in sample
    assert HUGE.decode()[:30] not in repr(parser.read(sample.replace(before, before + HUGE)))


@pytest.mark.parametrize(
    ("name", "run"),
    [("windows", b"Frames: "), ("touchscreens", b"\n"), ("adb-transports", b" product: model:")],
)
def test_a_run_that_made_a_pattern_search_again_and_again(name, run, trying):
    parser = PARSERS[name]
    sample = parser.samples()[0].rstrip()
    with trying(data := sample + b"\na device" + run * (1_000_000 // len(run)) + b"!"):
        assert parser.read(data) == parser.read(sample)


def test_a_workers_frame_that_is_nested_without_end_is_no_frame():
    with pytest.raises(ValueError, match="nested too deep"):
        frames.read(BytesIO((50_000).to_bytes(4) + bytes(4) + b"[" * 50_000))


def test_an_apps_name_with_half_a_character_can_be_told():
    parser = PARSERS["companion-tree"]
    app, *_ = parser.read(parser.samples()[5].replace(b'"label": "', rb'"label": "\ud83d'))
    assert app.name == "\ufffdDinely"


def test_a_crash_report_with_half_a_character_or_an_endless_pid_can_be_told():
    parser = PARSERS["crash-report"]
    (report,) = parser.samples()
    halved = parser.read(report.replace(b"Fatal error", rb"\ud83d"))
    assert any("\ufffd: Index out of range" in line.text for line in halved)
    endless = parser.read(report.replace(b'"pid": ', b'"pid": 1e999, "was": '))
    assert "cannot be read" in endless[-1].text


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (json.dumps([{"tool": "type", "text": "\ud83d"}]), "half of a character"),
        ('[{"tool": ' + "[" * 500 + "]" * 500 + "}]", "limit of 32 levels"),
    ],
    ids=["half", "deep"],
)
def test_an_argument_that_is_sent_as_text_is_checked_like_any_other(steps, words):
    with pytest.raises(Refusal, match=words):
        read_arguments(definitions.BATCH.schema, {"steps": steps})


def test_the_sdk_passes_over_a_line_with_broken_quoting():
    screen = PARSERS["sdk-screen"].read(b'settled app: A\n+ [1] text "\\x"\n+ [2] text "\\u00e9"')
    assert [each.label for each in screen.elements] == ["é"]
