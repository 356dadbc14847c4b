"""What crosses the panel's pipe: one card going out, and what that card offers coming back."""

import base64
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from attrs import asdict, evolve
from twisted.internet.defer import Deferred

from pinky.client.person.desk import Card, Connection, Desk, Home, Outcome, State
from pinky.model.errors import PinkyError
from pinky_console.desktop.needs import Need
from pinky_console.desktop.pipe import Message

_ON_THE_CARD = {"approvals.allow", "approvals.deny"}
_ON_ITS_PHONE = {"phones.take_over"}
_ON_A_WAITING_PHONE = {
    *_ON_ITS_PHONE,
    "phones.resume",
    "phones.unlock",
    "phones.connect",
    "tasks.stop",
}


def is_offered(state: State, need: Need, method: str, params: Mapping[str, Any]) -> bool:
    is_card = any(card.id == need.id for card in state.cards)
    if method in _ON_THE_CARD:
        return is_card and params.get("id") == need.id
    offered = _ON_ITS_PHONE if is_card else _ON_A_WAITING_PHONE
    return method in offered and need.device is not None and params.get("device") == need.device


def narrowed(state: State, need: Need) -> State:
    """Only what this need's card shows."""
    assert state.status is not None
    status = {
        **state.status,
        "devices": [phone for phone in state.phones if phone["id"] == need.device],
        "waiting": [each for each in state.status["waiting"] if each["id"] == need.id],
        "notices": [],
        "problems": [],
    }
    cards = tuple(card for card in state.cards if card.id == need.id)
    outcomes = tuple(each for each in state.outcomes if each.id == need.id)
    return evolve(state, status=status, cards=cards, outcomes=outcomes)


def packed(state: State) -> Message:
    def pack(card: Card) -> Message:
        picture = None if card.screenshot is None else base64.b64encode(card.screenshot).decode()
        return {
            "values": card.values,
            "deadline": card.deadline,
            "screenshot": picture,
            "answered_here": card.answered_here,
        }

    return {
        "status": state.status,
        "me": state.me,
        "cards": [pack(each) for each in state.cards],
        "outcomes": [asdict(each) for each in state.outcomes],
    }


def unpacked(message: Message) -> State:
    def unpack(card: Message) -> Card:
        picture = None if card["screenshot"] is None else base64.b64decode(card["screenshot"])
        return Card(**{**card, "screenshot": picture})

    return State(
        connection=Connection.OPEN,
        status=message["status"],
        me=message["me"],
        cards=tuple(map(unpack, message["cards"])),
        outcomes=tuple(Outcome(**each) for each in message["outcomes"]),
    )


class RelayedDesk(Desk):
    """The panel's desk. It has no connection and no passphrase, and asks the console instead."""

    def __init__(self, reactor: Any, home: Home, send: Callable[[Message], None]) -> None:
        super().__init__(reactor, home)
        self._send = send
        self._numbers = count()
        self._asked: dict[int, Deferred[Any]] = {}

    def become(self, state: State) -> None:
        self._become(state)

    def answered(self, reply: Message) -> None:
        asked = self._asked.pop(reply["reply"])
        if "problem" in reply:
            asked.errback(PinkyError(reply["problem"]))
        else:
            asked.callback(reply["result"])

    async def call(self, method: str, /, **params: object) -> Any:
        number = next(self._numbers)
        self._asked[number] = asked = Deferred[Any]()
        self._send({"call": number, "method": method, "params": params})
        return await asked

    async def allow(self, id: str, **terms: object) -> None:
        await self.call("approvals.allow", id=id, **terms)

    async def deny(self, id: str, note: str = "") -> None:
        await self.call("approvals.deny", id=id, note=note)
