"""Agents, and how much of a phone each may use."""

from attrs import frozen

from pinky.model.errors import PinkyError
from pinky.model.phones import App

_EVERYTHING = "everything"
_READ_ONLY = "read-only"


@frozen(kw_only=True)
class Scope:
    read_only: bool = False
    apps: tuple[str, ...] | None = None  # Names or ids. None covers every app.

    @classmethod
    def parse(cls, text: str) -> "Scope":
        entries = tuple(filter(None, (entry.strip() for entry in text.split(","))))
        words = {entry.casefold().replace("_", "-").replace(" ", "-") for entry in entries}
        if words == {_EVERYTHING}:
            return cls()
        if words in ({_READ_ONLY}, {"readonly"}):
            return cls(read_only=True)
        if not entries or words & {_EVERYTHING, _READ_ONLY, "readonly"}:
            raise PinkyError(
                f"{text!r} is not a scope. Give {_EVERYTHING}, or {_READ_ONLY}, "
                "or apps with commas between them."
            )
        return cls(apps=entries)

    def covers(self, app: App) -> bool:
        return self.apps is None or app.home or any(map(app.goes_by, self.apps))

    def __str__(self) -> str:
        if self.apps is not None:
            return ",".join(self.apps)
        return _READ_ONLY if self.read_only else _EVERYTHING


@frozen(kw_only=True)
class Agent:
    id: str
    name: str
    scope: Scope
