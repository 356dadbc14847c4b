"""What the tray shows, whichever system draws it."""

from functools import cache, partial
from importlib.resources import files
from typing import Literal, Protocol

from attrs import field, frozen
from PIL import Image, ImageDraw

from pinky.client.person.desk import State, Values
from pinky_console.desktop.needs import Need, name_of, needs_of, shortened
from pinky_console.kit import Action

Mood = Literal["calm", "needed", "down"]

_MOST_ROWS = 8
_LONGEST_TASK = 48
_TIPS = {"calm": "Pinky", "needed": "Pinky needs you", "down": "Pinky is not connected"}


@frozen
class Item:
    """Without text it is a line, and without an action it is greyed."""

    key: str  # Stays with its meaning, so that a click on an outdated menu hits nothing else.
    text: str = ""
    action: Action | None = field(default=None, eq=bool)


@frozen
class Menu:
    mood: Mood = "down"
    items: tuple[Item, ...] = ()

    @property
    def tip(self) -> str:
        return _TIPS[self.mood]

    def action(self, key: str | None) -> Action | None:
        return next((item.action for item in self.items if item.key == key), None)


class Commands(Protocol):
    def open_need(self, need: Need) -> None: ...
    def open_window(self, device: str | None = None) -> None: ...
    async def stop_all(self) -> None: ...
    def lock(self) -> None: ...
    def quit(self) -> None: ...


def menu_of(state: State, commands: Commands) -> Menu:
    window = [
        Item("open", "Open Pinky", commands.open_window),
        *([Item("lock", "Lock", commands.lock)] if state.is_open else []),
        Item("quit", "Quit", commands.quit),
    ]
    if not state.is_linked:
        return Menu("down", (Item("down", "Not connected to the gateway"), Item("end"), *window))

    needs = needs_of(state)
    asks = [Item(f"need {it.id}", it.words, partial(commands.open_need, it)) for it in needs]
    tasks = [
        Item(
            f"phone {phone['id']}",
            f"{name_of(phone)}: {_task(state, phone)}",
            partial(commands.open_window, phone["id"]),
        )
        for phone in state.phones
        if phone["task"]
    ]
    items = [
        *(_section("Needs you", asks, "Nothing needs you") if state.may("answer") else ()),
        *_section("Tasks", tasks, "No task is running"),
        *(
            (Item("stop", "Stop all", commands.stop_all), Item("end"))
            if state.may("answer")
            else ()
        ),
        *window,
    ]
    return Menu("needed" if needs else "calm", tuple(items))


@cache
def icon(mood: Mood, side: int) -> Image.Image:
    """Grey while the gateway is out of reach, and with a dot while something waits."""
    with (files("pinky_web") / "icons/icon-192.png").open("rb") as file:
        image = Image.open(file).convert("RGBA")
    if mood == "down":
        image = image.convert("LA").convert("RGBA")
    if mood == "needed":
        ImageDraw.Draw(image).ellipse((96, 0, 191, 95), fill="#ffb020", outline="white", width=12)
    return image.resize((side, side), Image.Resampling.LANCZOS)


def _task(state: State, phone: Values) -> str:
    return shortened(phone["task"]["task"], _LONGEST_TASK) if state.is_open else "Working"


def _section(title: str, rows: list[Item], nothing: str) -> list[Item]:
    more = len(rows) - _MOST_ROWS
    rest = [Item(f"{title} more", f"and {more} more")] if more > 0 else []
    return [
        Item(title, title if rows else nothing),
        *rows[:_MOST_ROWS],
        *rest,
        Item(f"{title} end"),
    ]
