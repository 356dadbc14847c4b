"""What a rules file holds."""

import unicodedata
from collections.abc import Iterable
from enum import StrEnum

from attrs import frozen

from pinky.model.agents import Mode
from pinky.model.effects import Action, Effect
from pinky.model.graded import Graded
from pinky.model.money import Amount
from pinky.model.phones import App, Phone
from pinky.model.verdicts import Decision, Lift


class Preset(Graded):
    """What asks, from the least to the most."""

    PAYMENTS = "payments"
    MESSAGES = "messages"
    EVERYTHING = "everything"


class Period(StrEnum):
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"

    @property
    def seconds(self) -> int:
        return {"minute": 60, "hour": 3600, "day": 86400}[self]


def fold(text: str) -> str:
    """Without case, width, invisible characters or extra spaces."""
    normal = unicodedata.normalize("NFKC", text).casefold()
    return " ".join("".join(c for c in normal if unicodedata.category(c) != "Cf").split())


def names_app(entries: Iterable[str], app: App) -> bool:
    """An entry is a name, an id, or the start of an id and a `*`."""
    app_id, names = app.id.casefold(), tuple(map(fold, app.names))
    return any(
        app_id.startswith(entry[:-1]) if entry.endswith("*") else entry in (app_id, *names)
        for entry in map(fold, entries)
    )


@frozen(kw_only=True)
class Match:
    """Holds when each condition that it states does. A condition holds for any of its values."""

    apps: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()
    words: tuple[str, ...] = ()

    def holds(self, app: App | None, categories: frozenset[str], effect: Effect) -> bool:
        return (
            (not self.actions or not effect.actions.isdisjoint(self.actions))
            and (not self.categories or not categories.isdisjoint(self.categories))
            and (not self.apps or (app is not None and names_app(self.apps, app)))
            and (not self.words or any(fold(word) in fold(effect.label) for word in self.words))
        )

    def includes(self, other: "Match") -> bool:
        """Whether it surely holds whenever `other` does."""
        return all(
            not mine or (bool(theirs) and set(theirs) <= set(mine))
            for mine, theirs in (
                (self.apps, other.apps),
                (self.categories, other.categories),
                (self.actions, other.actions),
                (self.words, other.words),
            )
        )


@frozen
class Rule:
    name: str
    match: Match
    decision: Decision
    lift: Lift = Lift.ALWAYS


@frozen(kw_only=True)
class Exemption:
    """An Always allow answer. It covers a payment only within both limits."""

    rule: str
    along: tuple[str, ...] = ()  # The rules that asked with it.
    app: str  # Its id, or its name when the phone reports none.
    app_name: str = ""
    each: Amount | None = None
    daily: Amount | None = None
    # An errand's is for one agent on one phone, by their ids. Its app may be empty.
    agent: str = ""
    phone: str = ""
    signer: str = ""

    def is_for(self, app: App) -> bool:
        """Never by name where there is an id, since any app can take a name."""
        return fold(self.app) == fold(app.id or app.name)


@frozen(kw_only=True)
class RateLimit:
    app: str
    most: int
    per: Period
    actions: tuple[Action, ...] = ()  # Counts every input when empty.

    @property
    def match(self) -> Match:
        return Match(apps=(self.app,), actions=self.actions)

    def __str__(self) -> str:
        return f"{self.most} {' or '.join(self.actions) or 'inputs'} per {self.per}"


@frozen(kw_only=True)
class Policy:
    preset: Preset = Preset.PAYMENTS
    mode: Mode = Mode.NORMAL
    phones: tuple[tuple[str, Mode], ...] = ()  # By id or name.
    mask_codes: bool = True
    passwords_on_virtual_phones: bool = False
    blocked_apps: tuple[str, ...] = ()
    read_only_apps: tuple[str, ...] = ()
    rate_limits: tuple[RateLimit, ...] = ()
    always_allow: tuple[Exemption, ...] = ()
    rules: tuple[Rule, ...] = ()

    def modes_of(self, phone: Phone) -> set[Mode]:
        known_as = (fold(phone.id), fold(phone.name), fold(phone.own_name))
        return {self.mode, *(mode for name, mode in self.phones if fold(name) in known_as)}

    def keeps_read_only(self, app: App | None) -> bool:
        return app is not None and names_app(self.read_only_apps, app)
