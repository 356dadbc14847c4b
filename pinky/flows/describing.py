"""Names an element so that it can be found again, and so that no other is taken for it."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from attrs import evolve

from pinky.flows.finding import matches, preferred
from pinky.flows.parameters import escaped
from pinky.flows.surroundings import Surroundings, Thing, beside
from pinky.flows.texts import has_time, is_name, lasting, plain
from pinky.flows.values import LONGEST_LABEL, MOST_ROW_TEXTS, Target
from pinky.model.tree import AREAS, CHECKABLE, Role
from pinky.screen.words import SEPARATOR, identifier_words, says, tidy

# Words in the id of a text that changes while its row stays the same.
_PASSING = frozenset(
    {"badge", "count", "last", "preview", "snippet", "status", "summary", "timestamp", "unread"}
)
_MOST_TRIED = 12


def describe(thing: Thing, around: Surroundings) -> Target | None:
    """None when nothing but its place tells it from another."""
    target = _first_try(thing, around)
    fitting = matches(target, around)
    for refine in _refinements(thing, around):
        if len(fitting) < 2:
            break
        closer = refine(target)
        if closer != target and _can_be_written(closer):
            fewer = matches(closer, around)
            if thing in fewer and len(fewer) < len(fitting):
                target, fitting = closer, fewer
    says_something = target.label or target.row or target.id or thing.role is Role.INPUT
    is_sure = says_something and _can_be_written(target) and preferred(fitting) == [thing]
    return target if is_sure else None


def _first_try(thing: Thing, around: Surroundings) -> Target:
    """Its row is named even if it is the only one now, since others may be out of sight."""
    label = _label(thing, around)
    row = tuple(title for title in _titles(thing, around) if not says(label, title))
    if label:
        return Target(label=label, row=row)
    exact = thing.role is not Role.INPUT and thing.role not in CHECKABLE
    return Target(role=thing.role, row=row, id=_lasting_id(thing, around), exact=exact)


def _label(thing: Thing, around: Surroundings) -> str:
    node = around.nodes[thing.element.node] if thing.element else None
    inside = around.nodes[node.index + 1 : node.end] if node else ()
    passing = {tidy(it.text) for it in inside if it.text and _passes(it.identifier)}
    parts = _lasting_parts(thing, passing)
    while len(parts) > 1 and len(escaped(SEPARATOR.join(parts))) > LONGEST_LABEL:
        parts.pop()
    return SEPARATOR.join(parts)


def _lasting_parts(thing: Thing, passing: Collection[str] = ()) -> list[str]:
    """Beside a text that passes, a time says when that came. Elsewhere it may be a booking's."""
    first = next(filter(is_name, thing.parts), None)
    if first is None:
        return list(thing.parts)
    kept = []
    for part in thing.parts:
        if part == first or (is_name(part) and part not in passing):
            kept.append(lasting(part))
        elif has_time(part) and not passing:
            kept.append(part)
    return kept


def _titles(thing: Thing, around: Surroundings) -> list[str]:
    """That of the nearest group of things that has one, and that of the whole row."""
    if thing.role is Role.TAB or thing.role in AREAS:
        return []
    anywhere = around.in_list(thing) and not (thing.role is Role.INPUT and thing.label)
    rings = [
        [
            it
            for it in ring
            if _is_title(it, thing) and (anywhere or beside(it.bounds, thing.bounds))
        ]
        for ring in around.rings(thing)
    ]
    firsts = [_name_in(ring) for ring in rings if any(it.named for it in ring)]
    titles = [*firsts[:1], *firsts[-1:]]
    # An alarm's switch goes by its time.
    lead = next((ring[0] for ring in reversed(rings) if ring), None)
    if lead and not lead.named and (thing.role in CHECKABLE or (anywhere and not titles)):
        titles.append(lead.parts[0])
    row = [it for ring in rings for it in ring]
    if anywhere and not any(map(is_passing, row)):
        titles += [it.parts[0] for it in row if has_time(it.parts[0])][:1]
    if anywhere and not any(it.named for it in around.row(thing)):
        titles += [name_of(caption) for caption in filter(None, [around.caption(thing)])]
    return [title for title in dict.fromkeys(titles) if len(escaped(title)) <= LONGEST_LABEL]


def _is_title(other: Thing, thing: Thing) -> bool:
    if not other.parts or other.role in (Role.INPUT, *AREAS):
        return False
    is_link = other.role is Role.LINK and thing.role is not Role.LINK
    return other.role is Role.TEXT or is_link or other.bounds.width > 2 * thing.bounds.width


def _name_in(ring: list[Thing]) -> str:
    return name_of(min((it for it in ring if it.named), key=is_passing))


def name_of(thing: Thing) -> str:
    return lasting(next(filter(is_name, thing.parts)))


def is_passing(thing: Thing) -> bool:
    return _passes(thing.id)


def _refinements(thing: Thing, around: Surroundings) -> Iterator[Callable[[Target], Target]]:
    """The longest lasting come first."""
    yield partial(evolve, role=thing.role)
    yield partial(evolve, exact=True)
    row = [it for it in around.row(thing) if it.parts][:_MOST_TRIED]
    for it in row:
        if it.named:
            yield partial(_in_row, name_of(it))
    for heading in around.headings(thing)[:_MOST_TRIED]:
        yield partial(evolve, under=name_of(heading))
    yield partial(evolve, id=_lasting_id(thing, around))
    yield partial(evolve, label=SEPARATOR.join(_lasting_parts(thing)))
    yield partial(evolve, label=SEPARATOR.join(thing.parts))
    for it in row:
        yield partial(_in_row, SEPARATOR.join(it.parts))


def _in_row(text: str, target: Target) -> Target:
    return evolve(target, row=(*target.row, text))


def _lasting_id(thing: Thing, around: Surroundings) -> str:
    """In a list, an id such as `item_3` is a position."""
    return "" if around.in_list(thing) and any(map(str.isdigit, thing.id)) else thing.id


def _passes(identifier: str) -> bool:
    return not _PASSING.isdisjoint(identifier_words(identifier).split())


def _can_be_written(target: Target) -> bool:
    texts = (target.label, target.under, target.id, *target.row)
    fits = all(plain(text) and len(escaped(text)) <= LONGEST_LABEL for text in texts if text)
    return fits and len(target.row) <= MOST_ROW_TEXTS
