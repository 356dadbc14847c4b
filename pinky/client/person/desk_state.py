"""What a console knows, and how each piece of news changes it. No network and no clock."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from attrs import evolve, field, frozen

Values = Mapping[str, Any]  # An object of the protocol, as its JSON has it.

_KEPT_OUTCOMES = 3
_RECENT_SECONDS = 3600


class Connection(StrEnum):
    NO_IDENTITY = "no identity"
    CONNECTING = "connecting"
    LOCKED = "locked"
    OPEN = "open"
    LOST = "lost"
    REVOKED = "revoked"  # Or the identity has expired or is damaged.
    OUTDATED = "outdated"  # The gateway speaks another version of the protocol.


@frozen(kw_only=True)
class Card:
    """An open approval. `card["amount"]` reads its values."""

    values: Values
    deadline: float  # By this machine's clock.
    screenshot: bytes | None = field(default=None, repr=False)  # Empty if it could not be had.
    answered_here: bool = False

    @property
    def id(self) -> str:
        return str(self.values["id"])

    def __getitem__(self, key: str) -> Any:
        return self.values[key]


@frozen(kw_only=True)
class Outcome:
    """What became of a card: its state, then its delivery, or `unknown` after a lost link."""

    values: Values
    state: str
    decided_by: str | None = None
    answered_here: bool = False
    missed: bool = False  # It closed while this console was away.
    grant: Values | None = None  # The lift that was `asked`, the `lift` that holds, and `scope`.

    @property
    def id(self) -> str:
        return str(self.values["id"])

    @property
    def is_under_way(self) -> bool:
        """A step's Allow is spent before the phone is tried, so its delivery is still to come."""
        sending = self.state == "spent" and self.values["kind"] in ("step", "errand")
        return sending or self.state == "allowed"

    def __getitem__(self, key: str) -> Any:
        return self.values[key]


@frozen(kw_only=True)
class State:
    connection: Connection = Connection.CONNECTING
    why: str = ""  # A sentence, when the connection is not open.
    silent: bool = False  # The gateway is late to answer, but not yet given up on.
    status: Values | None = None  # The latest, kept while the connection is down.
    me: Values | None = None  # The latest `session.get`.
    cards: tuple[Card, ...] = ()  # The oldest first.
    outcomes: tuple[Outcome, ...] = ()  # The newest first.

    @property
    def is_open(self) -> bool:
        return self.connection is Connection.OPEN

    @property
    def is_linked(self) -> bool:
        """Whether the gateway answers, locked or not."""
        return self.connection in (Connection.OPEN, Connection.LOCKED)

    @property
    def phones(self) -> Sequence[Values]:
        """By name, since the gateway's order differs from start to start."""
        found = self.status["devices"] if self.status else ()
        return sorted(found, key=lambda each: (each["name"].casefold(), each["id"]))

    def phone(self, device: str | None) -> Values | None:
        return next((each for each in self.phones if each["id"] == device), None)

    def may(self, right: str) -> bool:
        """Whether this person may `watch`, `answer`, `manage` or `govern`."""
        return self.me is not None and right in self.me["rights"]

    def is_me(self, who: str | None) -> bool:
        """Whether a name in the gateway's records, such as `decided_by`, is this very client's."""
        me = self.me
        return me is not None and who == f"{me['person']['name']} ({me['client']['name']})"


def greeted(state: State, status: Values, me: Values) -> State:
    """What one person was shown is not for the next, nor for them once their phones change."""

    def viewer(it: Values) -> object:
        return it["client"]["id"], it["person"]["phones"]

    same = state.me is not None and viewer(state.me) == viewer(me)
    return evolve(state, status=status, me=me, outcomes=state.outcomes if same else ())


def listed(state: State, cards: Sequence[Values], now: float) -> State:
    ids = {card["id"] for card in cards}
    return evolve(
        state,
        connection=Connection.OPEN,
        why="",
        cards=tuple(_arrived(card, now) for card in cards),
        outcomes=tuple(each for each in state.outcomes if each.id not in ids),
    )


def heard(state: State, event: str, news: Values, now: float) -> State:
    if event == "status.changed":
        return evolve(state, status=news)
    if event == "history.wiped":
        kept = (each for each in state.outcomes if each.id not in news["approvals"])
        return evolve(state, outcomes=tuple(kept))
    if not state.is_open:  # The list, which is still to come, covers it.
        return state
    match event:
        case "approval.opened":
            return evolve(state, cards=(*state.cards, _arrived(news, now)))
        case "approval.changed":
            return _changed(state, news)
        case "approval.delivered":
            return with_outcome(state, news["id"], state=news["delivery"])
        case "approval.extended":
            for card in state.cards:
                if card.id == news["id"]:
                    deadline = now + news["seconds_left"]
                    values = {**card.values, **news}
                    return with_card(state, card.id, values=values, deadline=deadline)
    return state


def recalled(state: State, closed: Sequence[Values], now: float) -> State:
    """Add what closed while the console was away. A gateway that restarted recalls nothing."""
    known = {each.id: each for each in state.outcomes}
    doubted = {each.id for each in state.outcomes if each.state == "unknown"}
    outcomes = []
    for card in closed:
        end, who = card["delivery"] or card["state"], card["decided_by"]
        if outcome := known.pop(card["id"], None):
            outcomes.append(evolve(outcome, state=end, decided_by=who))
        elif now - card["closed_at"] < _RECENT_SECONDS:
            mine = state.is_me(who)
            outcomes.append(
                Outcome(values=card, state=end, decided_by=who, answered_here=mine, missed=True)
            )
    return evolve(state, outcomes=_worth_keeping([*outcomes, *known.values()], doubted))


def disconnected(state: State, connection: Connection, why: str) -> State:
    """What was under way may have happened, and no event will say."""
    answered = [
        Outcome(values=card.values, state="unknown", answered_here=True)
        for card in state.cards
        if card.answered_here
    ]
    rest = [evolve(it, state="unknown") if it.is_under_way else it for it in state.outcomes]
    outcomes = (*answered, *rest)
    return evolve(state, connection=connection, why=why, silent=False, cards=(), outcomes=outcomes)


def wiped(state: State, left: Sequence[Values]) -> State:
    ids = {card["id"] for card in left}
    kept = (each for each in state.outcomes if each.is_under_way or each.id in ids)
    return evolve(state, outcomes=tuple(kept))


def with_card(before: State, /, id: str, **changes: Any) -> State:
    cards = (evolve(each, **changes) if each.id == id else each for each in before.cards)
    return evolve(before, cards=tuple(cards))


def with_outcome(before: State, /, id: str, **changes: Any) -> State:
    outcomes = (evolve(each, **changes) if each.id == id else each for each in before.outcomes)
    return evolve(before, outcomes=tuple(outcomes))


def answering(state: State, id: str, here: bool) -> State:
    """Set before the call, since the event overtakes the reply; cleared if the call fails."""
    return with_outcome(with_card(state, id, answered_here=here), id, answered_here=here)


def _arrived(card: Values, now: float) -> Card:
    return Card(values=card, deadline=now + card["seconds_left"])


def _changed(state: State, news: Values) -> State:
    end = {"state": news["state"], "decided_by": news["decided_by"]}
    for card in state.cards:
        if card.id == news["id"]:
            outcome = Outcome(values=card.values, answered_here=card.answered_here, **end)
            return evolve(
                state,
                cards=tuple(each for each in state.cards if each is not card),
                outcomes=_worth_keeping([outcome, *state.outcomes], set()),
            )
    return with_outcome(state, news["id"], **end)


def _worth_keeping(outcomes: Sequence[Outcome], doubted: set[str]) -> tuple[Outcome, ...]:
    return tuple(
        each
        for age, each in enumerate(outcomes)
        if age < _KEPT_OUTCOMES or each.is_under_way or each.id in doubted
    )
