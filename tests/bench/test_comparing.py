import json
from html.parser import HTMLParser

import pytest
from attrs import evolve
from click.testing import CliRunner
from scipy.stats import binomtest

from pinky.bench.comparing import compare, mcnemar
from pinky.bench.page import page_of
from pinky.bench.runs import Row, Run, load_run
from pinky.bench.values import Kind, Outcome, Result
from pinky.cli.main import main
from pinky.model.errors import PinkyError

OUTCOMES = {"+": Outcome.PASSED, "-": Outcome.FAILED, "h": Outcome.HARNESS, "d": Outcome.DEVICE}


def run_of(name, marks, text="Do it."):
    rows = [
        Row(
            id=f"task{number:02}",
            revision="r",
            kind=Kind.PROBE,
            instruction=text,
            result=Result(outcome=OUTCOMES[mark], reason=text, calls=3, approvals=("Payments",))
            if mark in OUTCOMES
            else None,
        )
        for number, mark in enumerate(marks)
    ]
    return Run(name=name, pinky="1", started_at=0, platform="android", tasks=rows)


def test_mcnemars_test_matches_scipy():
    splits = [(b, c) for b in range(13) for c in range(13) if b + c]
    for b, c in [*splits, (40, 21), (700, 800), (1, 1200)]:
        assert mcnemar(b, c) == pytest.approx(binomtest(b, b + c).pvalue, rel=1e-9), (b, c)
    assert mcnemar(0, 0) == 1


@pytest.mark.parametrize(
    ("old", "new", "verdict", "says"),
    [
        ("++--", "++--", "These runs do not differ.", "agree on every task"),
        ("-----+", "++++++", "These runs do not differ.", "the test could not tell them apart"),
        ("------+", "++++++-", "These runs do not differ.", "(p=0.125), so it ranks neither"),
        ("------", "++++++", "“new” did better than “old”.", "(p=0.031)"),
        ("++++++", "------", "“old” did better than “new”.", "by 6 to 0"),
        ("-----d", "++++++", "These runs do not differ.", "5 of the 5 tasks"),
    ],
)
def test_the_page_says_whether_runs_differ(old, new, verdict, says):
    page = page_of(compare(run_of("old", old), run_of("new", new))).decode()

    assert f"<h1>{verdict}</h1>" in page
    assert says in page


def test_only_tasks_that_both_finished_unchanged_are_paired(tmp_path):
    old, new = run_of("old", "+-+h+ +"), run_of("new", "++-+d+++")
    new.tasks[6].revision, new.platform = "other", "ios"
    for run in (old, new):
        run.save(tmp_path / run.name)
    paths = [str(tmp_path / name) for name in ("old", "new", "page.html")]

    ran = CliRunner().invoke(main, ["bench", "compare", "--json", *paths[:2], "--out", paths[2]])

    found = json.loads(ran.stdout)
    counts = [found[key] for key in ("both_passed", "only_first", "only_second", "both_failed")]
    assert (counts, found["differ"], found["could_differ"]) == ([1, 1, 1, 0], False, False)
    assert [(it["passed"], it["calls"], it["approvals"]) for it in found["runs"]] == [(2, 9, 3)] * 2
    assert [each["why"] for each in found["left_out"]] == [
        "“old” had a harness failure: Do it.",
        "“new” had a device failure: Do it.",
        "“old” did not run it.",
        "The task changed between the runs.",
        "“old” did not run it.",
    ]
    assert "different phones" in (tmp_path / "page.html").read_text()
    with pytest.raises(PinkyError, match="No task was finished"):
        compare(old, run_of("broken", "hh"))


def test_what_a_run_holds_stays_text():
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)

    def tags_with(text):
        tags.clear()
        page = page_of(compare(run_of(text, "+-h", text), run_of(text, "--+", text))).decode()
        Reader().feed(page)
        assert "\u202e" not in page
        return list(tags)

    tags = []
    assert tags_with('</title><script>alert(1)</script>"><img src=x>\u202e\ud800') == tags_with("A")


def test_a_stored_run_comes_back_whole_or_is_refused(tmp_path):
    run = evolve(run_of("a", "+-hd "), command=["agent", "é"], fingerprints={"agent": "1"})
    with pytest.raises(PinkyError, match="holds no run"):
        load_run(tmp_path)
    run.save(tmp_path)

    assert load_run(tmp_path) == run
    stored = json.loads((tmp_path / "run.json").read_text())
    for broken, complaint in (
        (json.dumps({**stored, "version": 2}), "newer Pinky"),
        (json.dumps({**stored, "tasks": [{"id": 1}]}), "damaged"),
        (json.dumps(stored)[:99], "damaged"),
        ("[]", "damaged"),
    ):
        (tmp_path / "run.json").write_text(broken)
        with pytest.raises(PinkyError, match=complaint):
            load_run(tmp_path)
