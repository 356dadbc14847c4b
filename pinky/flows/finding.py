"""Finds the one element that a target means. In doubt it finds none."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from heapq import nlargest

from attrs import frozen

from pinky.flows.surroundings import Surroundings, Thing
from pinky.flows.texts import is_name, parts_of, plain, says
from pinky.flows.values import Target
from pinky.model.tree import AREAS, Role
from pinky.screen import Screen, quote

_MOST_CANDIDATES = 200
_MOST_NAMED = 3
_LONGEST_NAMED = 80
_LEAST_LIKENESS = 0.5


@frozen
class Missing:
    nearest: tuple[str, ...] = ()  # In words, with a screen's texts quoted.
    covered: bool = False  # It is there, under the keyboard or something else.


@frozen
class Ambiguous:
    candidates: tuple[str, ...]
    count: int


def find(target: Target, screen: Screen) -> Thing | Missing | Ambiguous:
    around = Surroundings(screen)
    fitting = matches(target, around)
    best = preferred(fitting)
    if len(best) == 1:
        return best[0]
    if best:
        return Ambiguous(tuple(_named(it, around) for it in best[:_MOST_NAMED]), len(best))
    if fitting:
        return Missing(covered=True)
    return Missing(tuple(_named(it, around) for it in _nearest(target, around)))


def matches(target: Target, around: Surroundings) -> list[Thing]:
    alike = _alike(target, around.things)
    if len(alike) > _MOST_CANDIDATES:
        return alike
    return [it for it in alike if _lies_in(it, target, around)]


def preferred(fitting: Sequence[Thing]) -> list[Thing]:
    """A control rather than a title with the same words, and only what a finger can reach."""
    controls = [it for it in fitting if it.wheel or it.role not in (Role.TEXT, Role.IMAGE, *AREAS)]
    return [it for it in controls or fitting if not it.covered]


def in_words(target: Target) -> str:
    words = [target.role or "", quote(target.label) if target.label else ""]
    words = words if any(words) else ["the element"]
    words += [f"with the id {quote(target.id)}"] * bool(target.id)
    words += [f"in the row of {' and '.join(map(quote, target.row))}"] * bool(target.row)
    words += [f"under {quote(target.under)}"] * bool(target.under)
    return " ".join(filter(None, words))


def why_not(target: Target, outcome: Missing | Ambiguous) -> str:
    """One line for the agent or the person."""
    wanted = in_words(target)
    if isinstance(outcome, Ambiguous):
        more = "; and more" * (outcome.count > len(outcome.candidates))
        return f"{outcome.count} elements fit {wanted}: {'; '.join(outcome.candidates)}{more}."
    if outcome.covered:
        return f"Something covers {wanted}."
    nearest = f" Nearest: {'; '.join(outcome.nearest)}." * bool(outcome.nearest)
    return f"Nothing on the screen fits {wanted}.{nearest}"


def _alike(target: Target, things: Sequence[Thing]) -> list[Thing]:
    word = plain(target.label).partition(" ")[0]  # Rules out most at little cost.
    return [it for it in things if word in plain(it.label) and _is(it, target)]


def _is(thing: Thing, target: Target) -> bool:
    if target.role and thing.role is not target.role:
        return False
    if target.id and thing.id != target.id.rpartition(":id/")[2]:
        return False
    if not target.label:
        # Else the row's title would fit as well as its nameless button.
        return not (target.exact and thing.label) and bool(target.role or target.id)
    whole = parts_of(thing.label)
    return any(_reads(parts, target.label, exact=target.exact) for parts in (thing.parts, whole))


def _reads(parts: Sequence[str], label: str, *, exact: bool) -> bool:
    """Each wanted part is there, in order. No other name comes first: that is another's row."""
    wanted = parts_of(label)
    met = 0
    for part in parts:
        if met < len(wanted) and says(part, wanted[met]):
            met += 1
        elif (exact or not met) and is_name(part):
            return False
    return 0 < met == len(wanted)


def _lies_in(thing: Thing, target: Target, around: Surroundings) -> bool:
    if target.under and not is_among(target.under, around.headings(thing)):
        return False
    if not target.row:
        return True
    row = around.row(thing)
    if not any(it.named for it in row) and (caption := around.caption(thing)):
        row.append(caption)
    first, *others = target.row
    # A card's title is in the row of its only line, but is a heading once it has two.
    return is_among(first, row) and all(
        is_among(text, row) or is_among(text, around.headings(thing)) for text in others
    )


def is_among(text: str, things: Sequence[Thing]) -> bool:
    return any(_reads(it.parts, text, exact=False) for it in things)


def _named(thing: Thing, around: Surroundings) -> str:
    titles = [it.label for it in around.row(thing) if it.named and it.role is Role.TEXT]
    row = [title[:_LONGEST_NAMED] for title in titles[:1] if title not in thing.label]
    return in_words(Target(role=thing.role, label=thing.label[:_LONGEST_NAMED], row=tuple(row)))


def _nearest(target: Target, around: Surroundings) -> list[Thing]:
    things = [it for it in around.things if not it.covered][: 5 * _MOST_CANDIDATES]
    elsewhere = _alike(target, things)[:_MOST_CANDIDATES]
    if elsewhere:
        wanted = (*target.row, target.under)[0]
        scores = {
            it: max((_likeness(wanted, each) for each in around.row(it)), default=0)
            for it in elsewhere
        }
    else:
        scores = {it: _likeness(target.label, it) for it in things if target.label}
        scores = {it: score for it, score in scores.items() if score >= _LEAST_LIKENESS}
    return nlargest(_MOST_NAMED, scores, key=scores.__getitem__)


def _likeness(wanted: str, thing: Thing) -> float:
    texts = {plain(text[:_LONGEST_NAMED]) for text in (thing.label, *thing.parts[:_MOST_NAMED])}
    wanted = plain(wanted[:_LONGEST_NAMED])
    return max(SequenceMatcher(None, wanted, text).ratio() for text in texts)
