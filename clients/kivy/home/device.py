"""A phone's device card: what it is, how it is reached, and who holds it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pinky.client.person.desk import State, Values
from pinky.client.person.vitals import LOCKED, vitals
from pinky.model.figures import counted
from pinky_console.console import Console
from pinky_console.home import handling
from pinky_console.home.tasks import controls
from pinky_console.home.wording import phone_advice, phone_state
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Dialog,
    IconButton,
    Label,
    Live,
    Row,
    View,
    Wrap,
    banner,
    chip,
    foreign,
    loop,
    one_line,
    panel,
    run,
)

_TICK_SECONDS = 2
_TICKS_AT_REST = 8
_NAMES = 76  # The width of their column.
_MODES = {"read-only": "Read-only", "watch-only": "Watch-only"}


def device_card(console: Console, device: str) -> View:
    def about(build: Callable[[Values], Child]) -> View:
        return Live(console, lambda state: state.phone(device), lambda it: it and build(it), gap=5)

    def is_ready(state: State) -> bool:
        return (state.phone(device) or {}).get("state") == "ready"

    def is_idle(state: State) -> bool:
        """Otherwise its task's card has the controls."""
        phone = state.phone(device)
        return bool(phone and not phone["task"] and (is_ready(state) or phone["handed_over"]))

    def heading(state: State) -> object:
        phone = state.phone(device)
        return phone and (phone["name"], phone_state(state, phone))

    return panel(
        Live(console, heading, partial(_heading, console, device)),
        about(_conditions),
        Column(
            Live(console, is_ready, lambda ready: ready and _Vitals(console, device)),
            about(partial(_standing, console)),
            gap=5,
        ),
        Live(console, is_idle, lambda idle: idle and controls(console, device)),
        about(partial(_actions, console)),
        padding=14,
    )


class _Vitals(Column):
    """No event tells of these. It asks now and then, and sooner after a step or other news."""

    def __init__(self, console: Console, device: str) -> None:
        super().__init__(Label("Asking the phone…", "small", "muted"), gap=5)
        self._desk, self._device = console.desk, device
        self._unlock = partial(handling.unlock, console, device, self._ask_soon)
        self._ticks_left = _TICKS_AT_REST
        self._asking = False
        self.while_mounted(self._refresh)
        self.while_mounted(lambda: loop.every(_TICK_SECONDS, self._tick))
        self.while_mounted(partial(self._desk.listen, "step.changed", self._heard_of_step))
        self.while_mounted(partial(self._desk.listen, "status.changed", self._ask_soon))

    def _heard_of_step(self, news: Values) -> None:
        task = (self._desk.state.phone(self._device) or {}).get("task")
        if task and task["id"] == news["task"]:
            self._ask_soon()

    def _ask_soon(self, _: object = None) -> None:
        self._ticks_left = 0

    def _tick(self) -> None:
        self._ticks_left -= 1
        if self._ticks_left <= 0 and loop.visible and not self._asking:
            self._refresh()

    def _row(self, name: str, words: str) -> View:
        """With no task there is no card to unlock the phone from."""
        if name == "Screen" and words == LOCKED and self._desk.state.may("answer"):
            return _fact(
                name, words, Button("Unlock…", self._unlock, "link", small=True, height=18)
            )
        return _fact(name, words)

    def _refresh(self) -> Callable[[], None]:
        async def fetch() -> None:
            details = await self._desk.call("phones.details", device=self._device)
            facts = vitals(details, foreign).items()
            self.sync(facts, lambda each: each, lambda each: self._row(*each))

        def failed(why: str) -> None:
            self.show(Label(why, "small", "muted", lines=4))

        def finished() -> None:
            self._asking = False

        self._asking, self._ticks_left = True, _TICKS_AT_REST
        return run(fetch, failed=failed, finished=finished)


def _heading(console: Console, device: str, selected: Any) -> Child:
    if not selected:
        return None
    name, state = selected
    settings = partial(console.go, "settings", section="phones", device=device)
    return Row(
        Label(foreign(name), "strong", lines=1, grow=1),
        chip(*state),
        console.desk.state.may("manage") and IconButton("cog_outline", "Phone settings", settings),
        gap=4,
    )


def _conditions(phone: Values) -> Child:
    """The set-up step that it waits for, and what bounds its tasks."""
    advice, apps = phone_advice(phone), ", ".join(map(foreign, phone["task_apps"] or ()))
    # A task may have fallen back to the phone's own screen.
    background = phone["in_background" if phone["task"] else "background"]
    chips = [
        phone["mode"] in _MODES and chip(_MODES[phone["mode"]], icon="shield_outline"),
        apps and chip(f"Task's apps: {apps}", icon="shield_outline"),
        background and chip("Background mode", icon="layers_outline"),
    ]
    return [
        advice and banner(advice, "warn" if phone["state"] == "needs_setup" else "calm"),
        any(chips) and Wrap(chips, gap=4),
    ]


def _standing(console: Console, phone: Values) -> Child:
    task, taker, fallbacks = phone["task"], phone["taken_over_by"], phone["fallbacks"]
    waiting = ", ".join(foreign(each["agent"]) for each in phone["queue"])

    def explain() -> None:
        each = [
            Label(one_line(it), code=True, fill="sunken", radius=10, padding=12) for it in fallbacks
        ]
        Dialog("What this phone does without", each, confirm="Close").open()

    in_use = f"{counted(len(fallbacks), 'fallback')} in use"
    return [
        phone["backend"] and _fact("Backend", phone["backend"]),
        phone["backend_reason"]
        and Label(phone["backend_reason"], "small", "muted", padding=(_NAMES + 8, 0, 0, 0)),
        fallbacks
        and Row(
            Button(in_use, explain, "link", small=True, height=22), padding=(_NAMES - 2, 0, 0, 0)
        ),
        _fact("Held by", foreign(task["agent"]) if task else "No agent"),
        waiting and _fact("Waiting", waiting),
        taker
        and not phone["yielded"]
        and _fact("In control", "You" if console.desk.state.is_me(taker) else foreign(taker)),
    ]


def _actions(console: Console, phone: Values) -> Child:
    may, device = console.desk.state.may, phone["id"]
    change: Callable[[Console, str], object]
    name, change = "Pause connection", handling.disconnect
    if phone["state"] == "disconnected":
        name, change = "Connect", handling.connect
    button = partial(Button, small=True, grow=1, padding=(4, 0))
    buttons = [
        may("answer")
        and phone["task"]
        and button("Revoke lease", partial(handling.revoke, console, device)),
        # Connecting asks nothing first.
        may("manage") and button(name, partial(change, console, device), steady=name == "Connect"),
    ]
    return any(buttons) and Row(buttons, gap=6)


def _fact(name: str, words: str, action: Child = None) -> View:
    term = Label(name, "small", "muted", width=_NAMES)
    return Row(term, Label(words, "small", lines=2, grow=1), action, align="start")
