"""Rewrites the tables of docs/agents/gestures.md from the table of gestures."""

from itertools import groupby
from pathlib import Path

from pinky.screen.gestures import Aim, gestures

PAGE = Path(__file__).parents[2] / "docs/agents/gestures.md"

_HEADING = "## Every gesture\n"
_PLATFORMS = {"ios": "iPhone", "android": "Android"}
_AIMS = {
    Aim.SPOT: "A target",
    Aim.MIDDLE: "A target, or the middle",
    Aim.SPACE_BAR: "The keyboard",
    Aim.PAIR: "Two targets",
    Aim.AREA: "A target, or the screen",
    Aim.ROW: "A row",
    Aim.EDGE: "A target's height, if given",
    Aim.SYSTEM: "The screen",
}


def render(page):
    lines = []
    for group, members in groupby(gestures(), lambda each: each.group):
        rows = list(map(_cells, members))
        titles = ["Does", "Aimed at", "Needs"] if len(rows[0]) > 3 else ["Because"]
        table = [_row(["Name", "Also", *titles]), "|---" * len(rows[0]) + "|", *map(_row, rows)]
        lines += ["", f"### {group}", "", *table]
    return page.partition(_HEADING)[0] + _HEADING + "\n".join(lines) + "\n"


def _cells(gesture):
    names = [f"`{gesture.name}`", ", ".join(f"`{name}`" for name in gesture.also)]
    if gesture.never:
        return [*names, gesture.never]
    needs = [_PLATFORMS.get(gesture.only), "timing" * (len(gesture.touches) > 1)]
    several = [it for it in _PLATFORMS if any(s.fingers > 1 for s in gesture.touches_on(it))]
    if several:
        everywhere = gesture.only or len(several) == len(_PLATFORMS)
        needs.append("fingers" if everywhere else f"fingers on {_PLATFORMS[several[0]]}")
    return [*names, gesture.help, _AIMS[gesture.aim], ", ".join(filter(None, needs))]


def _row(cells):
    return "|" + "|".join(f" {cell} " if cell else " " for cell in cells) + "|"


if __name__ == "__main__":
    PAGE.write_text(render(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
