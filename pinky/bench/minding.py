"""Stands in for the person during one attempt: answers cards, and notes what befalls the phone."""

from typing import Any

from twisted.internet.defer import Deferred

from pinky.bench.stage import Json, Stage, name_for, phone_in, trouble_with
from pinky.bench.values import QUESTIONS, Outcome, Spoiled, Task
from pinky.model.errors import PinkyError

_NO_HELP = "Nobody can help during this task."


class Minder:
    def __init__(self, stage: Stage, task: Task, device: str) -> None:
        self.cards: list[tuple[str, ...]] = []  # Of the agent's, the rules that asked.
        self.spoiled: Spoiled | None = None
        self._stage = stage
        self._device = device
        self._allowed = {rule.casefold() for rule in task.allow}
        self._agent, self._harness = name_for("agent", device), name_for("harness", device)
        self._left_to_person: set[str] = set()
        self._handing_back = False

    def hear(self, event: str, params: Json) -> None:
        if event == "status.changed":
            self._mind(phone_in(params, self._device))
        elif event == "approval.opened" and params["agent"] in (self._agent, self._harness):
            self._answer(params)
        elif event == "approval.changed" and params["id"] in self._left_to_person:
            self._left_to_person.remove(params["id"])
            if params["state"] in ("denied", "expired"):
                self._spoil(Outcome.HARNESS, "Nobody allowed a card that the task needs.")

    def _answer(self, card: Json) -> None:
        rules = (QUESTIONS,) if card["kind"] == "question" else (card["rule"], *card["along"])
        is_own = card["agent"] == self._harness
        if not is_own:
            self.cards.append(rules)
        if not (is_own or rules[0].casefold() in self._allowed):
            self._send("approvals.deny", id=card["id"])
        elif self._stage.phones.simulated:
            self._send("approvals.allow", id=card["id"])
        else:
            self._left_to_person.add(card["id"])
            self._stage.say(
                f"Waiting for you: {card['action']}. Answer in the console or on the page, or run "
                f"`pinky approvals allow {card['id']}` in another terminal."
            )

    def _mind(self, phone: Json) -> None:
        if why := trouble_with(phone):
            self._spoil(Outcome.DEVICE, why)
        elif phone["paused"] or phone["taken_over_by"]:
            self._spoil(Outcome.HARNESS, "A person paused the phone, or took it over.")
        elif phone["task"] and phone["task"]["agent"] not in (self._agent, self._harness):
            self._spoil(Outcome.DEVICE, "Another task had the phone.")
        elif not phone["needs"]:
            self._handing_back = False
        elif not self._handing_back and (phone["task"] or {}).get("agent") != self._harness:
            self._handing_back = True
            self._send("phones.resume", device=self._device, note=_NO_HELP)

    def _spoil(self, outcome: Outcome, reason: str) -> None:
        self.spoiled = self.spoiled or Spoiled(outcome, reason)

    def _send(self, method: str, **params: Any) -> None:
        # The agent may have withdrawn it meanwhile.
        sent = Deferred.fromCoroutine(self._stage.client.call(method, **params))
        sent.addErrback(lambda failure: failure.trap(PinkyError))
