"""Sets the wheels of one picker, or else puts them back and says what they have."""

from collections.abc import Sequence

from pinky.screen.pickers.parts import Ending, Moves, Outcome, Wheels
from pinky.screen.pickers.sharing_out import Share
from pinky.screen.pickers.spinning import Spinner
from pinky.screen.pickers.turning import Search, counts_evenly, seam_of
from pinky.screen.pickers.wording import value_of
from pinky.screen.quoting import quote

_ROUNDS = 3  # One wheel may move another that was set before it.
_MOST_LISTED = 60
_LONGEST_ROW = 40


def set_wheels(picker: Wheels, shares: Sequence[Share], slop: int) -> Moves[Wheels, Outcome]:
    hand = _Hand(picker, slop)
    failed = yield from hand.set(shares)
    if failed is None:
        return Outcome(Ending.SET)
    spinner = hand.spinners[failed.index]
    wheel = spinner.wheel
    name = quote(wheel.name[:_LONGEST_ROW]) if wheel.name else wheel.unit or "wheel"
    name = f"The {name}" + " wheel" * (name != "wheel")
    if not spinner.responds and spinner.moves:
        outcome = Outcome(Ending.STUCK, f"{name} does not respond.")
    elif failed in hand.undone:
        outcome = Outcome(Ending.STUCK, f"{name} does not stay at {quote(failed.text)}.")
    else:
        has = _contents(spinner)
        outcome = Outcome(Ending.LACKING, f"{name} showed no {quote(failed.text)}. It has {has}.")
    order = dict.fromkeys([*(it.index for it in shares), *range(len(picker.wheels))])
    yield from hand.set([Share(at, picker.wheels[at].value) for at in order], every=True)
    return outcome


class _Hand:
    def __init__(self, picker: Wheels, slop: int) -> None:
        self.spinners = [Spinner(picker, index, slop) for index in range(len(picker.wheels))]
        self.undone: list[Share] = []
        self._picker = picker

    def set(self, shares: Sequence[Share], *, every: bool = False) -> Moves[Wheels, Share | None]:
        """Returns the first that it could not set. With `every`, it goes on to the others."""
        for _ in range(_ROUNDS):
            failed = []
            for share in shares:
                spinner = self.spinners[share.index]
                if spinner.picker != self._picker:
                    spinner.forget_rows()  # Another wheel may have changed its rows.
                    spinner.see(self._picker)
                found = yield from Search(spinner, value_of(share.text), share.cycle).run()
                self._picker = spinner.picker
                if not found and not every:
                    return share
                failed += [share] * (not found)
            if not (unmet := self._unmet(shares)) or unmet == failed:
                return next(iter(unmet), None)
        self.undone = unmet
        return unmet[0]

    def _unmet(self, shares: Sequence[Share]) -> list[Share]:
        wheels = self._picker.wheels
        return [it for it in shares if not value_of(it.text).is_shown_by(wheels[it.index].value)]


def _contents(spinner: Spinner) -> str:
    """An ellipsis stands for rows that were not reached."""
    beside = spinner.beside
    if counts_evenly(spinner) and spinner.step:
        seen = sorted(spinner.seen, key=lambda row: value_of(row).numbers, reverse=spinner.step < 0)
        before, after = (
            not seam_of(spinner) and beside.get(end, "") is not None
            for end in ((seen[0], -1), (seen[-1], 1))
        )
        steps = f" in steps of {float(abs(spinner.step)):g}" * (abs(spinner.step) != 1)
        return f"{'… ' * before}{_shown(seen[0])} to {_shown(seen[-1])}{' …' * after}{steps}"
    rows = list(dict.fromkeys([*spinner.run(-1)[::-1], spinner.value, *spinner.run(1)]))
    more_before = (rows[0], -1) not in beside
    more_after = (rows[-1], 1) not in beside or len(rows) > _MOST_LISTED
    return ", ".join([*["…"] * more_before, *map(_shown, rows[:_MOST_LISTED]), *["…"] * more_after])


def _shown(row: str) -> str:
    return quote(row[:_LONGEST_ROW])
