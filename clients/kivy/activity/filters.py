"""The menus that narrow a search."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta

from pinky.model.history import Outcome
from pinky_console.activity.asked import Asked, days_between
from pinky_console.activity.outline import Outline
from pinky_console.activity.steps import outcome_words
from pinky_console.kit import (
    Checkbox,
    Dialog,
    Row,
    Select,
    TextField,
    Wrap,
    foreign,
    labelled,
)

Days = tuple[date | None, date | None]

_SPANS = {"Today": 0, "The last 7 days": 6, "The last 30 days": 29}
_OUTCOMES = {each.value: outcome_words({"outcome": each}).label for each in Outcome}
_OUTCOMES["done"] = "Done"  # By an agent's word, or as a flow.


class Filters(Wrap):
    """`change` is given the fields of `Asked` that the person changed."""

    def __init__(self, change: Callable[..., object]) -> None:
        self._change = change
        self._agent, self._outcome, self._gateway = map(self._menu, ("agent", "outcome", "gateway"))
        self._outcome.options = {"": "Any outcome", **_OUTCOMES}
        self._days: Days = None, None
        self._time = Select[Days | None]({}, self._days, self._choose_days, max_width=260)
        self._approvals = Checkbox(
            "Asked for approval", on_change=lambda it: change(approvals=it), height=36
        )
        super().__init__(self._agent, self._outcome, self._time, self._gateway, self._approvals)

    def reflect(self, asked: Asked, outline: Outline) -> None:
        self._agent.options = _options("Any agent", {it: it for it in outline.agents}, asked.agent)
        self._gateway.options = _options("Any gateway", outline.gateways, asked.gateway)
        self._gateway.shown = len(self._gateway.options) > 2
        self._days, today = (asked.first_day, asked.last_day), date.today()
        spans: dict[Days | None, str] = {(None, None): "Any time"}
        spans |= {(today - timedelta(days=back), None): name for name, back in _SPANS.items()}
        spans.setdefault(self._days, _in_words(*self._days))
        self._time.options = spans | {None: "Other days…"}
        self._agent.value, self._gateway.value = asked.agent, asked.gateway
        self._outcome.value, self._time.value = asked.outcome, self._days
        self._approvals.value = asked.approvals

    def _menu(self, name: str) -> Select[str]:
        return Select({}, "", lambda value: self._change(**{name: value}), max_width=220)

    def _choose_days(self, days: Days | None) -> None:
        if days:
            self._change(first_day=days[0], last_day=days[1])
            return
        self._time.value = self._days
        first, last = (TextField(str(it or ""), placeholder="YYYY-MM-DD") for it in self._days)
        Dialog(
            "Tasks that began on these days",
            Row(labelled("First day", first, grow=1), labelled("Last day", last, grow=1), gap=12),
            submit=lambda: self._choose_days(days_between(first.value, last.value)),
            confirm="Search",
        ).open()


def _options(anything: str, names: Mapping[str, str], chosen: str) -> dict[str, str]:
    """What was chosen stays, even if the history no longer has it."""
    known = {chosen: chosen, **names} if chosen and chosen not in names else names
    return {"": anything} | {value: foreign(name) for value, name in known.items()}


def _in_words(first: date | None, last: date | None) -> str:
    if first and last:
        return str(first) if first == last else f"{first} to {last}"
    return f"From {first}" if first else f"Until {last}"
