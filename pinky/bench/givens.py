"""What a task's `given` can do to a simulated phone."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from pinky.bench.values import Given, Outcome, Spoiled

if TYPE_CHECKING:
    from pinky.simulator.handset import Handset

Options = Mapping[str, str]  # A flag is there, as "yes", only if it is set.


@frozen
class Happening:
    do: Callable[["Handset", str, Options], None]  # Raises LookupError for a name that is wrong.
    required: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


def _message(phone: "Handset", text: str, options: Options) -> None:
    phone.receive_message(options["from"], text, "banner" in options)


def _notification(phone: "Handset", text: str, options: Options) -> None:
    phone.notify(_app(phone, options["app"]).package, options["title"], text, "banner" in options)


def _web_page(phone: "Handset", text: str, options: Options) -> None:
    from pinky.simulator.apps.browser import WebButton  # Listing tasks needs no simulator.

    lines = filter(None, map(str.strip, text.splitlines()))
    nodes = (WebButton(it[1:-1]) if it[0] + it[-1] == "[]" else it for it in lines)
    phone.browser.show(options["url"], options["title"], *nodes)


def _dish(phone: "Handset", text: str, options: Options) -> None:
    menu = phone.dinely.menu
    menu.insert(0, evolve(menu[0], name=options["name"], blurb=text))


def _quirk(phone: "Handset", name: str, _: Options) -> None:
    match name.casefold():
        case "bare buttons":
            phone.dinely.bare_buttons = True
        case "coasting lists":
            phone.screen.faults.fling = True
        case _:
            raise LookupError(f"{name!r} is no quirk. Use bare buttons or coasting lists.")


def _page(phone: "Handset", name: str, options: Options) -> None:
    app = _app(phone, options["app"])
    try:
        app.show(name)
    except (AttributeError, LookupError, StopIteration, TypeError):
        raise LookupError(f"{app.name} has no page {name!r}.") from None


def _app(phone: "Handset", name: str) -> Any:
    for app in phone.screen.apps.values():
        if name.casefold() in (app.name.casefold(), app.package.casefold()):
            return app
    raise LookupError(f"the simulated phone has no app {name!r}.")


HAPPENINGS: Mapping[str, Happening] = {
    "message": Happening(_message, ("from",), ("banner",)),
    "notification": Happening(_notification, ("app", "title"), ("banner",)),
    "web_page": Happening(_web_page, ("url", "title")),
    "page": Happening(_page, ("app",)),
    "clipboard": Happening(lambda phone, text, _: phone.copy(text)),
    "dish": Happening(_dish, ("name",)),
    "todo": Happening(lambda phone, text, _: phone.daybook.todos.append(text)),
    "note": Happening(lambda phone, text, _: phone.daybook.note.insert(text)),
    "quirk": Happening(_quirk),
}


def give(phone: "Handset", given: Given) -> None:
    try:
        with phone.screen.acting():
            HAPPENINGS[given.what].do(phone, given.text, dict(given.options))
    except LookupError as error:
        raise Spoiled(Outcome.HARNESS, f"Line {given.line}: {error}") from None
