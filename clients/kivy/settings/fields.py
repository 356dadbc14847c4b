"""Form fields for names, apps, phones and scopes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from pinky.client.person.desk import Values
from pinky.model.agents import Scope, app_list
from pinky.model.errors import PinkyError
from pinky_console.kit import (
    Checkbox,
    Child,
    Column,
    IconButton,
    MenuItem,
    Options,
    Row,
    TextField,
    View,
    Wrap,
    foreign,
    labelled,
    open_menu,
)
from pinky_console.settings import wording
from pinky_console.settings.remote import Feed, Remote

_SOME_APPS = "apps"


def filled(field: TextField, missing: str) -> str:
    if not field.value.strip():
        field.invalid = True
        field.focus()
        raise PinkyError(missing)
    return field.value.strip()


async def phone_names(remote: Remote) -> dict[str, str]:
    return _names(await remote.desk.call("phones.list"))


def with_phone_names(remote: Remote, build: Callable[[Mapping[str, str]], Child]) -> View:
    """Unlike the status, this names the phones that are away too."""
    return Feed(remote, "phones.list", lambda feed: feed.part(_names, build))


def _names(phones: list[Values]) -> dict[str, str]:
    return {each["id"]: each["name"] for each in phones if not each["removed"]}


class AppField(Row):
    """Typed, or chosen from the phones' apps. A choice gives the id, which no app can borrow."""

    def __init__(self, remote: Remote, apps: Iterable[str] = (), *, several: bool = False) -> None:
        hint = "Names or ids, with commas between" if several else "Its name or id"
        self.field = TextField(", ".join(apps), placeholder=hint, grow=1)
        self._remote, self._several = remote, several
        self._button = IconButton(
            "apps", "Choose an app", self._offer, "plain", width=36, height=36
        )
        super().__init__(self.field, remote.may("govern") and self._button, gap=6)

    @property
    def apps(self) -> list[str]:
        return list(app_list(self.field.value))

    async def _offer(self) -> None:
        apps = sorted(await self._remote.desk.call("apps.list"), key=lambda it: it["name"].lower())
        if not apps:
            raise PinkyError("No phone is attached to list its apps. Type the app's id.")
        items = [
            MenuItem(f"{foreign(it['name'])} · {foreign(it['id'])}", partial(self._take, it["id"]))
            for it in apps
        ]
        if self.mounted:
            open_menu(self._button, items)

    def _take(self, app: str) -> None:
        self.field.value = ", ".join(dict.fromkeys([*self.apps, app])) if self._several else app
        self.field.invalid = False


class Ticks(Wrap):
    """Any number of `options`."""

    def __init__(self, options: Mapping[str, str], ticked: Sequence[str] = ()) -> None:
        super().__init__(gap=2)
        self._options = options
        self.tick(ticked)

    @property
    def ticked(self) -> list[str]:
        return [option for option, box in self._boxes.items() if box.value]

    def tick(self, ticked: Sequence[str]) -> None:
        """One that is not among the options is added, so that saving cannot drop it."""
        self._boxes = {
            each: Checkbox(self._options.get(each) or foreign(each), each in ticked, width=220)
            for each in dict.fromkeys([*self._options, *ticked])
        }
        self.show(*self._boxes.values())


class PhonesField(Column):
    def __init__(self, names: Mapping[str, str], phones: Sequence[str] | None) -> None:
        self._some = Ticks({id: foreign(name) for id, name in names.items()}, phones or ())
        self._some.shown, self._some.padding = phones is not None, (28, 0, 0, 0)
        self._limit = Checkbox(
            "Only some phones", phones is not None, partial(setattr, self._some, "shown")
        )
        super().__init__(self._limit, self._some, gap=2, shown=bool(names or phones))

    def chosen(self) -> list[str] | None:
        """None is every phone."""
        if self._limit.value and not self._some.ticked:
            raise PinkyError("Choose at least one phone, or untick Only some phones.")
        return self._some.ticked if self._limit.value else None


def phone_terms(phones: Sequence[str] | None) -> dict[str, object]:
    return {"all": True} if phones is None else {"phones": phones}


def same_phones(one: Sequence[str] | None, other: Sequence[str] | None) -> bool:
    return (one and set(one)) == (other and set(other))


class ScopeField(Column):
    """Nothing is chosen for a new agent until the person chooses."""

    def __init__(self, remote: Remote, scope: str | None) -> None:
        limited = scope is not None and scope not in wording.SCOPES
        self._apps = AppField(remote, app_list(scope or "") if limited else (), several=True)
        apps = labelled("Apps", self._apps, shown=limited)
        self._kind = Options(
            {**wording.SCOPES, _SOME_APPS: ("Only some apps", "It acts in the apps you name.")},
            _SOME_APPS if limited else scope or "",
            lambda kind: setattr(apps, "shown", kind == _SOME_APPS),
        )
        super().__init__(labelled("Access", self._kind), apps, gap=12)

    def chosen(self) -> str:
        if not self._kind.value:
            raise PinkyError("Choose how much the agent may do.")
        if self._kind.value != _SOME_APPS:
            return self._kind.value
        scope = Scope.parse(filled(self._apps.field, "Name at least one app."))
        if scope.apps is None:  # The gateway would read "everything" as the widest scope.
            raise PinkyError("That names no app. Give the app's id, or choose a level above.")
        return str(scope)
