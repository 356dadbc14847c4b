"""The parts of a report's page, each from the values that it shows."""

import base64
import json
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files

from pinky import __version__
from pinky.history.reports.markup import Html, fill, foreign, together
from pinky.model.activity import (
    answer_words,
    duration,
    is_agents_summary,
    outcome_words,
    status_words,
    step_title,
)
from pinky.model.figures import counted
from pinky.model.recordings import Timeline
from pinky.storage.database import Row

_VEILED = (
    "What the screen showed is left out, since what is hidden from this agent has changed. "
    "A person can export all of it."
)
_NOT_COVERED = (
    "The recording is not covered. It can show one-time codes, notifications and other things "
    "that the screenshots hide. Watch it before you share this file."
)
_OPENING = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
media-src data:; style-src '{style_hash}'; script-src '{script_hash}'; base-uri 'none'; \
form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="Pinky {version}">
<title>{title} · Pinky</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header>
<p class="brand">Pinky · Task report</p>
<h1 dir="auto">{title}</h1>
<p><span class="chip {tone}">{outcome}</span></p>
{ending}
<dl>{facts}</dl>
{warning}
</header>
<main>
<section class="steps" aria-labelledby="steps">
<h2 id="steps">{tally}</h2>
<ol>
"""
STEPS_END = Html("</ol>\n</section>\n")
FILM_START = Html(
    '<section class="film" aria-labelledby="recording">\n<h2 id="recording">Recording</h2>\n'
)
VIDEO_START = Html(
    '<video controls playsinline aria-labelledby="recording" src="data:video/mp4;base64,'
)
VIDEO_END = Html('"></video>\n')
FILM_END = Html("</section>\n")


def opening(task: Row, *, filmed: bool) -> Html:
    words, ended, count = outcome_words(task), task["ended_at"], task["step_count"]
    said = is_agents_summary(task) and task["summary"]
    ending = [said and Html("<b>The agent says:</b> "), words.detail or foreign(task["summary"])]
    facts = {
        "Run by" if task["started_by"] == "person" else "Agent": foreign(task["agent"]),
        "Phone": _named(task["device_name"], task["device"]),
        "Gateway": _named(task["gateway_name"], task["gateway"]),
        "Started": _moment(task["started_at"]),
        "Ended": _moment(ended) if ended else "Not yet",
        "Task": task["id"],
    }
    took = f"in {duration(ended - task['started_at'])}" if ended else "so far"
    link = Html(' <a href="#recording">Go to the recording</a>')
    return fill(
        _OPENING,
        style=_asset("report.css"),
        style_hash=_hash("report.css"),
        script_hash=_hash("report.js"),
        version=__version__,
        title=task["task"],
        tone=words.tone,
        outcome=words.label,
        ending=_line("ending", *ending) if words.detail or task["summary"] else "",
        facts=together(
            fill("<div><dt>{name}</dt><dd>{value}</dd></div>", name=name, value=value)
            for name, value in facts.items()
        ),
        warning=_line("banner warn", _NOT_COVERED, link) if filmed else "",
        tally=f"{counted(count, 'step')} {took}",
    )


def step(step: Row, figures: Sequence[Html], marker: float | None, *, running: bool) -> Html:
    status, typed = status_words(step, running), step["arguments"].get("text")
    times = [_moment(step["started_at"], "%H:%M:%S")]
    if step["ended_at"]:
        times.append(fill(" · {seconds} s", seconds=f"{step['ended_at'] - step['started_at']:.1f}"))
    if marker is not None:
        seek = ' · <a class="seek" href="#recording" data-at="{at}">{clock} in the recording</a>'
        times.append(fill(seek, at=f"{marker:.3f}", clock=_clock(marker)))
    lines = [
        _line("caption", *times),
        isinstance(typed, str) and typed and _line("", "Text: ", _keystrokes(typed)),
        step["intent"] and _line("muted", "Agent: ", foreign(step["intent"])),
        status.label and _line(f"chip {status.tone}", status.label),
        step["standing"] and _line("decision", foreign(step["standing"])),
        *map(_approval, step["approvals"]),
    ]
    call = json.dumps(step["arguments"], ensure_ascii=False)
    return fill(
        '<li id="step-{number}"><div class="words">'
        '<h3><span class="number">{number}</span> {title}</h3>{lines}</div>'
        '<div class="shots">{figures}</div>'
        "<details><summary>Tool call and result</summary>"
        "<pre>{tool} {call}</pre><pre>{status}\n{result}</pre></details></li>\n",
        number=step["number"],
        title=foreign(step_title(step)),
        lines=together([*lines, step["result"] is None and _line("muted", _VEILED)]),
        figures=together(figures),
        tool=step["tool"],
        call=call,
        status=step["status"],
        result=step["result"] or "",
    )


def figure(caption: str, picture: Html | None) -> Html:
    return fill(
        "<figure>{picture}<figcaption>{caption}</figcaption></figure>",
        picture=picture or _line("lost", "This screenshot cannot be read."),
        caption=caption,
    )


def gaps(timeline: Timeline) -> Html:
    lines = together(
        _line("", f"{_clock(timeline.second_of(gap.started_at))} · ", gap.reason.words)
        for gap in timeline.gaps
    )
    folded = '<details class="caption"><summary>What was not recorded</summary>{lines}</details>'
    return lines and fill(folded, lines=lines)


def problem(text: str) -> Html:
    return _line("banner warn", text)


def closing(now: float, remark: str) -> Html:
    return fill(
        "</main>\n<footer>{remark} Made by Pinky {version}, {now}.</footer>\n"
        "<script>{script}</script>\n</body>\n</html>\n",
        remark=remark,
        version=__version__,
        now=_moment(now),
        script=_asset("report.js"),
    )


def _approval(approval: Row) -> Html:
    who, note = approval["decided_by"], approval["note"]
    words = answer_words(approval, "{who}" if who else "")
    about = [foreign(approval["rule"]), approval["amount"] and " · ", approval["amount"]]
    return fill(
        '<div class="decision {tone}"><p><b>{answer}</b></p>{about}{note}</div>',
        tone=words.tone,
        answer=fill(words.label, who=foreign(who or "")),
        about=_line("muted", *about),
        note=_line("muted", "Note: ", foreign(note)) if note else "",
    )


def _line(classes: str, *parts: object) -> Html:
    return fill('<p class="{classes}">{parts}</p>', classes=classes, parts=together(parts))


def _named(name: str, id: str) -> Html:
    return together([foreign(name), f" ({id})"]) if name and name != id else foreign(id)


def _keystrokes(text: str) -> Html:
    """A line break or a tab is a key press, and has to show."""
    return foreign(text.replace("\n", "↵").replace("\t", "⇥"))


def _moment(seconds: float, form: str = "%Y-%m-%d %H:%M:%S UTC%z") -> Html:
    """In the gateway's zone."""
    at = datetime.fromtimestamp(seconds).astimezone()
    exact = at.isoformat(timespec="seconds")
    return fill('<time datetime="{exact}">{text}</time>', exact=exact, text=at.strftime(form))


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


@cache
def _asset(name: str) -> Html:
    return Html((files("pinky.history.reports") / name).read_text("utf-8"))


def _hash(name: str) -> str:
    return f"sha256-{base64.b64encode(sha256(_asset(name).encode()).digest()).decode()}"
