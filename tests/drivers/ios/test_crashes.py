import json

import pytest

from pinky.drivers.ios.apps.crashes import summary_of

APP = "com.example.jotter"
HEADER = {
    "bundleID": APP,
    "bug_type": "309",
    "timestamp": "1970-01-01 02:00:10.00 +0200",
    "app_version": "1.2",
    "build_version": "3",
}


def test_a_report_gives_its_cause_and_only_the_thread_that_crashed():
    frame = {"imageIndex": 0, "symbol": "save()", "sourceFile": "Note.swift", "sourceLine": 7}
    body = {
        "pid": 41,
        "exception": {"type": "EXC_CRASH", "signal": "SIGABRT"},
        "lastExceptionBacktrace": [{"imageIndex": 9, "imageOffset": 255}],
        "faultingThread": 1,
        "threads": [{"frames": [{"symbol": "idle"}]}, {"frames": [frame]}],
        "usedImages": [{"name": "Jotter"}],
    }

    lines = summary_of(f"{json.dumps(HEADER)}\n{json.dumps(body, indent=2)}", APP, now=70)

    assert {(line.age, line.process) for line in lines} == {(60, 41)}
    assert [line.text for line in lines] == [
        f"Crash of {APP} 1.2 (3)",
        "Exception: EXC_CRASH (SIGABRT)",
        "Last exception backtrace:",
        "0 ??? +0xff",
        "Thread 1 crashed:",
        "0 Jotter save() (Note.swift:7)",
    ]


@pytest.mark.parametrize(
    "header", [HEADER | {"bundleID": "com.other.jotter"}, HEADER | {"bug_type": "298"}, {}, []]
)
def test_what_is_not_this_apps_crash_gives_nothing(header):
    assert summary_of(f"{json.dumps(header)}\n{{}}", APP, now=70) == ()


def test_a_report_that_is_cut_short_still_counts():
    lines = summary_of(f'{json.dumps(HEADER)}\n{{"pid": 4', APP, now=70)

    assert "cannot be read" in lines[-1].text
