"""The running tasks: the selected phone's with its steps, and the others a row each."""

from functools import partial

from pinky.client.person.desk import State, Values
from pinky_console.console import Console
from pinky_console.developer import entry as developer
from pinky_console.home import handling
from pinky_console.home.progress import Progress
from pinky_console.home.wording import GOES_ON, phone_state
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Control,
    Icon,
    Label,
    Live,
    Row,
    Tone,
    View,
    chip,
    divider,
    dot,
    foreign,
    panel,
)


def tasks(console: Console) -> View:
    idle = Label("No task is running.", "small", "muted")
    listed = Column(gap=8)

    def update(state: State) -> None:
        running = [
            (phone["id"], phone["task"]["id"], phone["id"] == console.selected)
            for phone in state.phones
            if phone["task"]
        ]
        running.sort(key=lambda each: not each[2])
        listed.sync(running, lambda each: each, lambda each: _task(console, *each))
        idle.shown, listed.shown = not running, bool(running)

    return Column(idle, listed).while_mounted(lambda: console.watch(update))


def controls(console: Console, device: str) -> View:
    """The ways to halt a phone and to pass it back and forth. Each is new when it changes."""

    def select(state: State) -> tuple[bool, ...] | None:
        phone = state.phone(device)
        if not (phone and state.may("answer")):
            return None
        held = phone["paused"], phone["handed_over"], phone["yielded"]
        return phone["state"] == "ready", *held, bool(phone["task"])

    def build(selected: tuple[bool, ...] | None) -> Child:
        if selected is None:
            return None
        ready, paused, handed_over, yielded, working = selected
        button = partial(Button, small=True, steady=True, grow=1, padding=(4, 0))
        if handed_over:
            passing = button("Hand back", partial(handling.hand_back, console, device), "primary")
        else:
            take = partial(handling.take_over, console, device)
            passing = button("Take over", take, disabled=not ready)
        if yielded:
            halting = button("Keep it", partial(handling.take_over, console, device))
        elif paused:  # Hand back ends a pause too, and Resume would end the takeover.
            resume = partial(handling.resume, console, device)
            halting = button("Resume", resume, disabled=handed_over)
        else:
            halting = button("Pause", partial(handling.pause, console, device))
        stop = working and button("Stop", partial(console.stop, device), "danger")
        note = yielded and Label(f"In use by hand. {GOES_ON}", "small", "muted", lines=3)
        return [note, Row(passing, halting, stop, gap=6)]

    return Live(console, select, build, gap=6)


def _task(console: Console, device: str, task: str, expanded: bool) -> View:
    def select(state: State) -> tuple[Values, str, tuple[str, Tone]] | None:
        phone = state.phone(device)
        if not (phone and phone["task"]):
            return None
        return phone["task"], phone["name"], phone_state(state, phone)

    if not expanded:
        words = Live(console, select, lambda it: it and _line(*it), gap=1, grow=1)
        look = partial(Control, fill="surface", border="line", radius=12, padding=(14, 9, 8, 9))
        return look(words, Icon("chevron_right"), on_press=partial(console.select, device))
    return panel(
        Live(console, select, lambda it: it and _heading(*it), gap=4),
        controls(console, device),
        Progress(console, task),
        _details(console, device),
        padding=14,
    )


def _line(task: Values, name: str, state: tuple[str, Tone]) -> Child:
    words, tone = state
    return [
        Label(f"“{foreign(task['task'])}”", "strong", lines=1),
        Row(dot(tone), Label(f"{words} · {foreign(name)}", "small", "muted", lines=1), gap=6),
    ]


def _heading(task: Values, name: str, state: tuple[str, Tone]) -> Child:
    who = f"{foreign(task['agent'])} on {foreign(name)}"
    return [
        Label(f"“{foreign(task['task'])}”", "strong", lines=3),
        Row(Label(who, "small", "muted", lines=1, grow=1), chip(*state)),
    ]


def _details(console: Console, device: str) -> View:
    unfolded = False

    def toggle() -> None:
        nonlocal unfolded
        unfolded = not unfolded
        console.changed()

    def build(selected: tuple[bool, bool]) -> Child:
        is_developer, shown = selected
        icon = "chevron_down" if shown else "chevron_right"
        return is_developer and [
            divider(),
            Button("Details", toggle, "quiet", icon=icon, small=True, padding=(2, 0, 10, 0)),
            shown and developer.details(console, device),
        ]

    return Live(console, lambda _: (console.preferences.get("developer"), unfolded), build, gap=6)
