"""Safety: all that the rules file holds."""

from pinky_console.kit import Child, View, rows, section
from pinky_console.settings import (
    always,
    blocked,
    rate_limits,
    read_only,
    rules,
    rules_file,
    wording,
)
from pinky_console.settings.policy import graded, needs_rules_file, policy_switch
from pinky_console.settings.remote import Feed, Remote


def tab(remote: Remote) -> Child:
    return Feed(remote, "policy.get", _sections)


def _sections(feed: Feed) -> Child:
    def choice(key: str, options: dict[str, tuple[str, str]]) -> View:
        def change(value: str) -> object:
            return feed.remote.change("policy.set", **{key: value})

        return needs_rules_file(feed.remote, graded(feed, options, lambda it: it[key], change))

    passwords = policy_switch(
        feed,
        "passwords_on_virtual_phones",
        "Allow passwords on virtual phones",
        "For testing sign-ins with test accounts. Real phones still refuse.",
        loose=True,
        warning=(
            "Let agents type passwords?",
            "On emulators, agents can then type passwords, codes and card numbers themselves.",
            "Allow",
        ),
    )
    return [
        rules_file.trouble(feed.remote),
        section("When should agents ask you?", choice("preset", wording.PRESETS)),
        always.allowed(feed),
        rules.editor(feed),
        blocked.apps(feed),
        read_only.apps(feed),
        rate_limits.limits(feed),
        section(
            "On every phone",
            choice("mode", wording.MODES),
            rows(passwords),
            about="A phone's own mode or an agent's access can be stricter.",
        ),
    ]
