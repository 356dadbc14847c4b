"""What waits for a person: the open approvals, and the tasks that cannot go on."""

from typing import Literal

from pinky.client.person.desk import Card, Outcome, State, Values

Hindrance = Literal["disconnected", "absent", "locked", "handed over", "paused"]


def needs(state: State) -> list[str]:
    """The id of each, as `cards.card` takes it."""
    return [*(card.id for card in state.cards), *waits(state)]


def waits(state: State) -> dict[str, Values]:
    """The phones whose task waits. `needs` outlasts its answer, so it alone is no wait."""
    return {
        f"task {phone['task']['id']}": phone
        for phone in state.phones
        if state.is_open and phone["task"] and (causes := hindrances(phone))
        if phone["needs"] or "locked" in causes
    }


def hindrances(phone: Values) -> list[Hindrance]:
    """What keeps agents from a phone, the first thing to see to first."""
    causes: dict[Hindrance, bool] = {
        "disconnected": phone["state"] == "disconnected",
        "absent": phone["state"] not in ("ready", "disconnected"),
        "locked": phone["state"] == "ready" and phone["locked"],
        "handed over": phone["handed_over"],
        "paused": phone["paused"] and not phone["handed_over"],
    }
    return [cause for cause, holds in causes.items() if holds]


def open_card(state: State, id: str) -> Card | None:
    return next((each for each in state.cards if each.id == id), None)


def outcome_of(state: State, id: str) -> Outcome | None:
    return next((each for each in state.outcomes if each.id == id), None)
