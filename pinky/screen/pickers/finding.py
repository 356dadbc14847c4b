"""The pickers on a screen that a finger can reach."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pinky.model.geometry import Rect
from pinky.model.tree import Node, Role
from pinky.screen.layout import Screen
from pinky.screen.pickers.moments import date_of
from pinky.screen.pickers.parts import Calendar, ClockFace, Picker, Row, Slider, Wheel, Wheels
from pinky.screen.pickers.wording import UNITS, Unit, fold, value_of
from pinky.screen.words import identifier_words, tidy

_MOST = 50  # Of each kind. The work for one grows with the screen.
_FRAMEWORK = "android:id/"


def pickers_on(screen: Screen) -> list[Picker]:
    nodes = screen.snapshot.nodes
    free = {it.node: it.bounds for it in screen.elements if not it.covered and it.enabled}
    covered = {it.node for it in screen.elements if it.covered}
    wheels = (_wheel(node, nodes, screen) for node in islice(_of(nodes, wheel=True), _MOST))
    sliders = [
        Slider(box=free[it.index], name=tidy(it.description), value=_position(it))
        for it in _of(nodes, wheel=False)
        if it.index in free
    ]
    named = {
        node.identifier.removeprefix(_FRAMEWORK): node
        for node in nodes
        if node.identifier.startswith(_FRAMEWORK) and node.index not in covered
    }
    return [
        *_side_by_side([wheel for wheel in wheels if wheel.node in free]),
        *sliders[:_MOST],
        *(it for it in (_clock_face(named, nodes), _calendar(named, nodes, covered)) if it),
    ]


def find_again(earlier: Picker, screen: Screen) -> Picker | None:
    """It may have moved a little, or changed its size."""
    alike = (it for it in pickers_on(screen) if _shape(it) == _shape(earlier))
    return next((it for it in alike if it.box.contains(earlier.box.center)), None)


def _shape(picker: Picker) -> object:
    return len(picker.wheels) if isinstance(picker, Wheels) else type(picker)


def _of(nodes: Sequence[Node], *, wheel: bool) -> Iterator[Node]:
    return (it for it in nodes if it.wheel == wheel and (wheel or it.role is Role.SLIDER))


def _position(slider: Node) -> str:
    """Flutter gives it as the description."""
    said = value_of(slider.description)
    is_percentage = said.rank is not None and said.words == ("%",)
    return tidy(slider.text or slider.position or slider.description * is_percentage)


def _wheel(node: Node, nodes: Sequence[Node], screen: Screen) -> Wheel:
    inside = nodes[node.index + 1 : node.end]
    selected = next((it for it in inside if it.role is Role.INPUT), node)
    box = node.bounds.intersection(Rect.of(screen.snapshot.size))
    value = tidy(selected.text or selected.description)
    rows = {
        1 if it.bounds.top > selected.bounds.top else -1: Row(tidy(it.text), it.bounds.center)
        for it in inside
        if it.role is Role.BUTTON and it.text and selected is not node
    }
    name = tidy(node.description) if selected.text else ""
    caption = _caption(node, nodes)
    said = (*fold(name).split(), *identifier_words(node.identifier).split(), fold(caption))
    unit = value_of(value).unit or next((UNITS[it] for it in said if it in UNITS), None)
    if unit is None and len(value) == 4 and value.isdecimal():
        unit = Unit.YEAR
    return Wheel(
        node=selected.index, box=box, name=name or caption, value=value, unit=unit, rows=rows
    )


def _caption(wheel: Node, nodes: Sequence[Node]) -> str:
    """The words on or just after its selected row, or else just above it."""
    box, middle = wheel.bounds, wheel.bounds.center
    near = [*nodes[max(0, wheel.index - 3) : wheel.index], *nodes[wheel.end : wheel.end + 3]]
    texts = [it for it in near if it.role is Role.TEXT and any(map(str.isalpha, it.text))]
    after = (
        it
        for it in texts
        if it.bounds.top <= middle.y < it.bounds.bottom
        and middle.x <= it.bounds.left < box.right + box.width / 2
    )
    above = (
        it
        for it in texts
        if box.left <= it.bounds.center.x < box.right
        and 0 <= box.top - it.bounds.bottom < it.bounds.height
    )
    return next((tidy(it.text) for it in (*after, *above)), "")


def _side_by_side(wheels: Sequence[Wheel]) -> Iterator[Wheels]:
    lines: list[list[Wheel]] = []
    for wheel in sorted(wheels, key=lambda it: it.box.left):
        y = wheel.box.center.y
        if line := next((it for it in lines if it[0].box.top <= y < it[0].box.bottom), None):
            line.append(wheel)
        else:
            lines.append([wheel])
    for line in lines:
        yield Wheels(box=Rect.around([wheel.box for wheel in line]), wheels=tuple(line))


def _clock_face(named: dict[str, Node], nodes: Sequence[Node]) -> ClockFace | None:
    if not named.keys() >= {"hours", "minutes", "radial_picker"}:
        return None
    face, hours, minutes = named["radial_picker"], named["hours"], named["minutes"]
    periods = [named[it] for it in ("am_label", "pm_label") if it in named]
    return ClockFace(
        box=Rect.around([it.bounds for it in (face, hours, minutes, *periods)]),
        hour=Row(tidy(hours.text), hours.bounds.center),
        minute=Row(tidy(minutes.text), minutes.bounds.center),
        periods=tuple(it.bounds.center for it in periods if len(periods) == 2),
        afternoon=any(it.checked for it in periods[1:]),
        marks={
            int(it.description): it.bounds.center
            for it in nodes[face.index : face.end]
            if it.description.isdecimal() and len(it.description) < 3
        },
    )


def _calendar(named: dict[str, Node], nodes: Sequence[Node], covered: set[int]) -> Calendar | None:
    year, header = named.get("date_picker_header_year"), named.get("date_picker_header_date")
    years = named.get("date_picker_year_picker")
    body = years or named.get("month_view")
    if not (year and header and body):
        return None
    inside = [it for it in nodes[body.index + 1 : body.end] if it.index not in covered]
    days = {day: it for it in inside if (day := date_of(it.description))}
    checked = next((day for day, it in days.items() if it.checked), None)
    pagers = {way: named[name] for way, name in ((-1, "prev"), (1, "next")) if name in named}
    return Calendar(
        box=Rect.around([year.bounds, header.bounds, body.bounds]),
        year_button=year.bounds.center,
        chosen=checked or date_of(f"{year.text} {header.text}"),
        days={day: it.bounds.center if it.enabled else None for day, it in days.items()},
        pagers={way: it.bounds.center for way, it in pagers.items() if it.enabled},
        years={
            int(rank): it.bounds.center
            for it in inside
            if years and (rank := value_of(it.text).rank)
        },
        year_list=years.bounds if years else None,
    )
