"""Where the shell mounts Flows: all of them, or one with its steps."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from pinky.client.person.desk import Values
from pinky.model.figures import counted
from pinky_console.console import Console
from pinky_console.flows.editing import ask_to_edit, ask_to_remove, ask_to_write
from pinky_console.flows.runs import Runs
from pinky_console.flows.starting import ask_to_run
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    Loaded,
    Row,
    Scroll,
    View,
    Wrap,
    banner,
    emblem,
    empty_state,
    foreign,
    list_row,
    loop,
    one_line,
    page,
    panel,
    rows,
    section,
    spacer,
)

_POLL_SECONDS = 3  # No event tells of a change to a flow's file.
_A_PAGE = 50


def screen(console: Console, name: str | None = None) -> View:
    return _all(console) if name is None else _one(console, name)


def _polled(fetch: Callable[[], Awaitable[Any]], build: Callable[[Any], Child]) -> Loaded[Any]:
    view = Loaded(fetch, build, gap=20)
    return view.while_mounted(
        lambda: loop.every(_POLL_SECONDS, lambda: view.reload() if loop.visible else None)
    )


def _all(console: Console) -> View:
    state, most = console.desk.state, _A_PAGE

    async def fetch() -> tuple[Sequence[Values], int]:
        return await console.desk.call("flows.list"), most

    def show_more() -> None:
        nonlocal most
        most += _A_PAGE
        listing.reload()

    def build(fetched: tuple[Sequence[Values], int]) -> Child:
        flows, shown = fetched
        if flows:
            more = len(flows) > shown and Button("More", show_more, icon="chevron_down")
            listed = rows(_row(console, each) for each in flows[:shown])
            return section("Saved", listed), more
        how = "An owner can save one from a finished task."
        if state.may("govern"):
            how = "Open a finished task in Activity, and choose Save as flow."
        detail = f"A flow does a task again with no agent. {how}"
        return Column(empty_state("replay", "No flows yet", detail), height=320)

    listing = _polled(fetch, build)
    new = state.may("govern") and Button("New…", partial(ask_to_write, console))
    return page("Flows", Runs(console), listing, actions=new)


def _row(console: Console, flow: Values) -> View:
    show = partial(console.go, "flows", name=flow["name"])
    if flow["problem"]:
        detail, sign, start = foreign(flow["problem"]), emblem("alert_outline", "danger", 32), None
    else:
        detail, sign, start = _about(flow), emblem("replay", size=32), _starter(console, flow)
    return list_row(foreign(flow["name"]), detail, start, leading=sign, on_press=show)


def _about(flow: Values) -> str:
    task = flow["task"] and foreign(flow["task"])
    return " · ".join(filter(None, (task, counted(flow["step_count"], "step"))))


def _starter(console: Console, flow: Values, kind: Any = "plain") -> Child:
    may_run = console.desk.state.may("answer") and not flow["problem"]
    return may_run and Button("Run…", partial(ask_to_run, console, flow), kind, small=True)


def _one(console: Console, name: str) -> View:
    desk, actions, runs = console.desk, Wrap(gap=6), Runs(console, name)

    def build(flow: Values) -> Child:
        edit = Button("Edit…", partial(ask_to_edit, desk, flow, body.reload), small=True)
        remove = Button("Remove…", partial(ask_to_remove, console, flow), small=True)
        actions.show(
            desk.state.may("govern") and [edit, remove], _starter(console, flow, "primary")
        )
        title = Label(foreign(flow["name"]), "title", lines=2)
        if problem := flow["problem"]:
            return (
                title,
                banner(one_line(problem), "danger", title="It cannot run"),
                runs,
                _file(flow),
            )
        return [
            Column(title, Label(_about(flow), color="muted", lines=4), gap=4),
            runs,
            flow["parameters"] and section("Parameters", rows(map(_parameter, flow["parameters"]))),
            section("Steps", panel(map(_step, enumerate(flow["steps"], 1)), gap=8)),
            _file(flow),
        ]

    body = _polled(lambda: desk.call("flows.get", name=name), build)
    body.max_width = 760
    back = partial(console.go, "flows")
    leave = Button("Flows", back, "quiet", icon="chevron_left", padding=(4, 0, 12, 0))
    return Column(
        Row(leave, spacer(), actions, padding=(18, 16, 22, 6)),
        Scroll(Column(body, align="center"), padding=(28, 4, 28, 24), grow=1),
        gap=0,
    )


def _parameter(parameter: Values) -> View:
    default, about = parameter["default"], parameter["about"]
    value = "Each run gives it" if default is None else f"By default “{foreign(default)}”"
    return list_row(parameter["name"], f"{foreign(about)} · {value}" if about else value)


def _step(numbered: tuple[int, Values]) -> View:
    number, step = numbered
    return Row(
        Label(str(number), color="muted", align="end", width=26),
        Label(foreign(step["text"]), lines=4, grow=1),
        gap=12,
        align="start",
    )


def _file(flow: Values) -> Child:
    """Folded, unless its steps cannot be listed."""
    text = "\n".join(line[:400] for line in flow["text"].splitlines())
    holder = Column()

    def unfold() -> None:
        holder.show(section("File", Label(text, "code", fill="sunken", radius=10, padding=14)))

    if flow["problem"]:
        unfold()
    else:
        holder.show(Button("Show the file", unfold, "link", small=True, padding=0))
    return text and holder
