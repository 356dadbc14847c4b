"""Agents, and how much of a phone each may use."""

from difflib import get_close_matches

from attrs import frozen

from pinky.model.errors import PinkyError
from pinky.model.graded import Graded
from pinky.model.phones import App


class Mode(Graded):
    NORMAL = "normal"
    READ_ONLY = "read-only"
    WATCH_ONLY = "watch-only"


# The agents' clients whose files Pinky can write, by their programs' names.
KNOWN_CLIENTS = {"claude": "Claude Code", "codex": "Codex", "cursor": "Cursor"}

# MCP's error for a resource that does not exist. From 2026-07-28 on it is "invalid params".
OLDER_RESOURCE_NOT_FOUND = -32002

_EVERYTHING = "everything"
_WORDS = {_EVERYTHING: Mode.NORMAL, "readonly": Mode.READ_ONLY, "watchonly": Mode.WATCH_ONLY}


@frozen(kw_only=True)
class Scope:
    mode: Mode = Mode.NORMAL
    apps: tuple[str, ...] | None = None  # Names or ids. None covers every app.

    @classmethod
    def parse(cls, text: str) -> "Scope":
        entries = app_list(text)
        words = {"".join(filter(str.isalpha, entry.casefold())) for entry in entries}
        if entries and not any(get_close_matches(word, _WORDS, 1, 0.85) for word in words):
            return cls(apps=entries)
        if len(words) == 1 and words <= _WORDS.keys():
            return cls(mode=_WORDS[words.pop()])
        raise PinkyError(
            f"{text!r} is not a scope. Give one of {_EVERYTHING}, {Mode.READ_ONLY} and "
            f"{Mode.WATCH_ONLY}, or apps with commas between them."
        )

    def covers(self, app: App) -> bool:
        return self.apps is None or app.home or any(map(app.goes_by, self.apps))

    def __str__(self) -> str:
        if self.apps is not None:
            return ",".join(self.apps)
        return _EVERYTHING if self.mode is Mode.NORMAL else self.mode


@frozen(kw_only=True)
class Agent:
    id: str
    name: str
    scope: Scope
    handle: str = ""  # Keeps apart the tasks of conversations that share its credential.
    phones: tuple[str, ...] | None = None  # The ids of those it may use. None is every phone.
    local: bool = False  # This call came from the gateway's own machine.

    @property
    def conversation(self) -> tuple[str, str]:
        """What a lease belongs to."""
        return self.id, self.handle


@frozen(kw_only=True)
class Newcomer:
    """An agent that enrolled without a scope. It can only ask a person for one."""

    id: str
    name: str
    phones: tuple[str, ...] | None = None


def app_list(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (entry.strip() for entry in text.split(","))))
