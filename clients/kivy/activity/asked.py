"""What a person looks for in the history."""

from datetime import date, datetime, time, timedelta

from attrs import evolve, frozen

from pinky.model.errors import PinkyError


@frozen(kw_only=True)
class Asked:
    query: str = ""
    device: str = ""
    agent: str = ""
    outcome: str = ""
    gateway: str = ""
    first_day: date | None = None
    last_day: date | None = None
    approvals: bool = False

    @property
    def is_search(self) -> bool:
        """The list by day can be narrowed to a phone, and to nothing else."""
        return evolve(self, device="") != Asked()

    @property
    def is_filtered(self) -> bool:
        return evolve(self, query="", device="") != Asked()

    @property
    def parameters(self) -> dict[str, object]:
        """Those of `history.search`."""
        given = {
            "query": self.query,
            "device": self.device,
            "agent": self.agent,
            "outcome": self.outcome,
            "gateway": self.gateway,
            "since": self.first_day and _midnight(self.first_day),
            "before": self.last_day and _midnight(self.last_day + timedelta(days=1)),
            "asked": self.approvals,
        }
        return {name: value for name, value in given.items() if value}


def days_between(first: str, last: str) -> tuple[date | None, date | None]:
    """Either may be blank."""
    begin, end = _day(first), _day(last)
    if begin and end and end < begin:
        raise PinkyError("The last day comes before the first. Swap them.")
    return begin, end


def _day(text: str) -> date | None:
    if not text.strip():
        return None
    try:
        day = datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        day = date.min
    if not 2000 <= day.year < 3000:
        raise PinkyError(f"Write a day as its year, month and day, such as {date.today()}.")
    return day


def _midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp()
