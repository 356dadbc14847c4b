"""A key, or a button such as "OK", fits any screen. Its screen's title says which one was meant."""

from pinky.flows.describing import is_passing, name_of
from pinky.flows.finding import is_among
from pinky.flows.parameters import escaped
from pinky.flows.surroundings import Surroundings, Thing
from pinky.flows.values import LONGEST_LABEL, Target
from pinky.model.tree import Role
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.reading import read
from pinky.screen import Screen

_MOST_IN_A_DIALOG = 6


def title_for(target: Target | None, around: Surroundings) -> str:
    """Blank if the target says enough, or the screen has no title."""
    showing = _showing(around)
    if target and not _fits_anywhere(target, showing):
        return ""
    texts = (it for it in showing if it.role is Role.TEXT and it.element and it.named)
    titles = (name_of(it) for it in texts if not (is_passing(it) or around.scrolls(it)))
    return next((it for it in titles if len(escaped(it)) <= LONGEST_LABEL), "")


def shows(title: str, screen: Screen) -> bool:
    return is_among(title, _showing(Surroundings(screen)))


def _fits_anywhere(target: Target, showing: list[Thing]) -> bool:
    if target.row or target.under:
        return False
    reading = read(target.label)
    is_bare = bool(reading.alone) or Sense.DECLINE in reading.mentioned
    return is_bare or not target.label or len(showing) <= _MOST_IN_A_DIALOG


def _showing(around: Surroundings) -> list[Thing]:
    return [it for it in around.things if not it.covered]
