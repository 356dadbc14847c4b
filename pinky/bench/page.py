"""A comparison as one HTML file, with no script. Whatever a run holds stays text."""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

from twisted.web.template import Tag, flattenString, tags

from pinky.bench.comparing import ALPHA, Comparison, Pair
from pinky.bench.values import Outcome, Result
from pinky.model.figures import counted

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
# Controls, half characters, and marks that would reorder the words around them.
_UNSHOWN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FIGURES = {
    "passed": "Passed",
    "calls": "Calls",
    "characters": "Characters read",
    "images": "Screenshots",
    "seconds": "Seconds",
    "approvals": "Approvals asked",
}


def page_of(comparison: Comparison) -> bytes:
    first, second = map(_text, comparison.names)
    head = tags.head(
        tags.meta(charset="utf-8"),
        tags.meta(name="viewport", content="width=device-width, initial-scale=1"),
        Tag("meta", attributes={"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        tags.title(f"{first} and {second} · Pinky bench"),
        tags.style((files(__package__) / "page.css").read_text(encoding="utf-8")),
    )
    apart = [pair for pair in comparison.pairs if len(set(pair.passes)) == 2]
    alike = [pair for pair in comparison.pairs if len(set(pair.passes)) == 1]
    left_out = [[tags.code(_text(id)), _text(why)] for id, why in comparison.left_out]
    body = tags.body(
        tags.p("Pinky bench · ", tags.bdi(first), " and ", tags.bdi(second), class_="muted"),
        tags.header(
            tags.h1(_text(comparison.verdict)),
            tags.p(comparison.explanation),
            [tags.p(_text(each), class_="caution") for each in comparison.cautions],
        ),
        tags.div(_outcomes(comparison), _figures(comparison), class_="columns"),
        _tasks("Where they disagree", comparison, apart),
        _tasks("Where they agree", comparison, alike),
        _section(f"Left out ({len(left_out)})", ["Task", "Why"], left_out),
        tags.footer(
            f"McNemar's exact test, two-sided, at the {ALPHA:.0%} level. Only the tasks on which "
            "the runs disagree count. The phone graded each, and no agent's own word was taken."
        ),
    )
    flat: list[bytes] = []
    flattenString(None, tags.html(head, body, lang="en")).addCallback(flat.append)
    return b"<!doctype html>\n" + flat[0]


def _outcomes(comparison: Comparison) -> Any:
    first, second = map(_text, comparison.names)
    rows: list[list[Any]] = [
        ["Both passed", str(comparison.count(True, True))],
        [["Only ", tags.bdi(first), " passed"], str(comparison.split[0])],
        [["Only ", tags.bdi(second), " passed"], str(comparison.split[1])],
        ["Both failed", str(comparison.count(False, False))],
    ]
    return _section("Task by task", ["", "Tasks"], rows, "figures")


def _figures(comparison: Comparison) -> Any:
    sides = comparison.sides
    rows = [[label, *(f"{it[key]:,.0f}" for it in sides)] for key, label in _FIGURES.items()]
    return _section("Over those tasks", ["", *comparison.names], rows, "figures")


def _tasks(title: str, comparison: Comparison, pairs: Sequence[Pair]) -> Any:
    rows = [
        [
            [tags.code(_text(it.task.id)), tags.p(_text(it.task.instruction), dir="auto")],
            _result(it.first),
            _result(it.second),
        ]
        for it in pairs
    ]
    return _section(f"{title} ({len(pairs)})", ["Task", *comparison.names], rows, "tasks")


def _result(result: Result) -> Any:
    tone = "good" if result.outcome is Outcome.PASSED else "bad"
    return [
        tags.span(result.outcome.words.capitalize(), class_=f"chip {tone}"),
        tags.p(f"{counted(result.calls, 'call')} · {result.seconds:.0f} s", class_="muted"),
        tags.p(_text(result.reason), class_="muted") if result.reason else "",
    ]


def _section(
    title: str, heads: Iterable[str], rows: Sequence[Sequence[Any]], kind: str = ""
) -> Any:
    table = tags.table(
        tags.thead(tags.tr([tags.th(tags.bdi(_text(head)), scope="col") for head in heads])),
        tags.tbody([tags.tr([tags.td(cell) for cell in row]) for row in rows]),
        class_=kind,
    )
    return tags.section(tags.h2(title), table) if rows else ""


def _text(text: str) -> str:
    return _UNSHOWN.sub(" ", text)
