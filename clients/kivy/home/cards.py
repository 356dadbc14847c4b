"""The Needs you card, for the right panel and the floating one."""

from typing import Any

from pinky.client.person.desk import Outcome, State
from pinky_console.console import Console
from pinky_console.home.answers import why_closed
from pinky_console.home.approval import Approval
from pinky_console.home.needs import needs, open_card, outcome_of
from pinky_console.home.wait import wait
from pinky_console.kit import Child, Live
from pinky_console.kit.control import hold_all


class NeedsCard(Live[object]):
    """It follows the state, and once it no longer waits, shows only what became of it."""

    def __init__(self, console: Console, id: str, *, floating: bool) -> None:
        super().__init__(
            console, self._select, self._build, fill="surface", radius=14, padding=(14, 14, 14, 10)
        )
        self._console, self._id, self._floating = console, id, floating
        self._approval: Approval | None = None
        self._armed = False

    def key(self, name: str, modifiers: set[str]) -> bool:
        """Only a floating one that has been clicked takes Return and Esc."""
        if len(name) <= 1 or name == "spacebar":  # Whoever types believes that it goes elsewhere.
            self.disarm()
        chord = modifiers - {"numlock", "capslock"}
        if not (self._armed and self._approval and name in ("enter", "escape")) or chord:
            return False
        (self._approval.yes if name == "enter" else self._approval.no).press()
        return True

    def disarm(self) -> None:
        self._armed = False

    def hold(self) -> None:
        """For when its window has appeared or moved."""
        self.disarm()
        hold_all(self)

    def on_touch_down(self, touch: Any) -> bool:
        if self._floating and self._approval and touch.button == "left":
            # A click that comes too soon to press a button was not meant for this card.
            self._armed = self.collide_point(*touch.pos) and self._approval.no.ready
        return super().on_touch_down(touch)

    def _select(self, state: State) -> tuple[bool, Outcome | None] | None:
        return None if self._id in needs(state) else (state.is_open, outcome_of(state, self._id))

    def _build(self, closed: object) -> Child:
        state, self._approval, self._armed = self._console.desk.state, None, False
        self.border = "line" if closed else "amber"
        if closed:
            return why_closed(state, self._id)
        if found := open_card(state, self._id):
            self._approval = Approval(self._console, found.values, floating=self._floating)
        return self._approval or wait(self._console, self._id)


def card(console: Console, id: str, *, floating: bool = False) -> NeedsCard:
    """Of any id in `needs.needs`. A floating one adds the screenshot."""
    return NeedsCard(console, id, floating=floating)
