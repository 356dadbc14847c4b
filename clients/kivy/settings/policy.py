"""Controls for what rules.yaml holds. They are off while a hand edit has left it broken."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from pinky.client.person.desk import State
from pinky_console.kit import Options, Row, View
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import held, switch_row
from pinky_console.settings.loosening import is_earlier
from pinky_console.settings.remote import Feed, Remote

V = TypeVar("V", bound=View)

RULES_FILE, APPS_FILE = "rules.yaml", "apps.yaml"


def is_broken(state: State, *files: str) -> bool:
    problems = state.status["problems"] if state.status else ()
    return any(file in problem for problem in problems for file in files)


def needs_rules_file(remote: Remote, view: V, *others: str) -> V:
    def update(state: State) -> None:
        view.disabled = is_broken(state, RULES_FILE, *others)

    return view.while_mounted(lambda: remote.desk.watch(update))


def graded(
    feed: Feed,
    options: Mapping[str, tuple[str, str]],
    read: Callable[[Any], str],
    change: Callable[[str], object],
) -> Options[str]:
    """`options` stand from the mildest to the strictest. A step back asks first."""

    def choose(option: str) -> object:
        now = read(feed.value)
        if not is_earlier(options, option, now):
            return change(option)
        consequence = f"This goes from “{options[now][0]}” to “{options[option][0]}”."
        return confirm("Let agents do more?", consequence, "Change", partial(change, option))

    return held(feed, Options(options, read(feed.value)), read, choose)


def policy_switch(
    feed: Feed, key: str, title: str, detail: str, *, loose: bool, warning: tuple[str, str, str]
) -> Row:
    """Turning it to `loose` asks first, with the warning's title, consequence and verb."""

    def turn(on: bool) -> object:
        change = partial(feed.remote.change, "policy.set", **{key: on})
        return confirm(*warning, change) if on == loose else change()

    row = switch_row(feed, title, detail, lambda policy: policy[key], turn)
    return needs_rules_file(feed.remote, row)
