"""`pinky explain`: what an agent would read on a saved screen, and what its taps would meet."""

import re
from typing import Any, BinaryIO

import click

from pinky.cli.output import json_option, show
from pinky.model.errors import PinkyError

_MAX_BYTES = 32 * 1024 * 1024


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--tap", "taps", multiple=True, metavar="X,Y", help="Judge a tap; may be repeated.")
@click.option("--rules", type=click.File("rb"), help="Judge by this file, not the shipped rules.")
@json_option
def explain(file: BinaryIO, taps: tuple[str, ...], rules: BinaryIO | None, as_json: bool) -> None:
    """Show how Pinky reads a saved screen, and judge taps on it.

    FILE is a uiautomator, Appium or WebDriverAgent tree. X,Y and the printed
    coordinates are in the file's units. No gateway is needed.
    """
    from pinky.model.geometry import Point
    from pinky.policy.explanation import explain_tree
    from pinky.policy.guard import Guard
    from pinky.policy.rules_file import parse_policy
    from pinky.screen import BadTree, parse_tree
    from pinky.yamlfile import MAX_BYTES

    points = [Point(*_coordinates(tap)) for tap in taps]
    data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise PinkyError(f"{file.name} is larger than the limit of 32 MiB.")
    guard = Guard(parse_policy(rules.name, rules.read(MAX_BYTES + 1))) if rules else Guard()
    try:
        text, verdicts = explain_tree(guard, parse_tree(data), points)
    except BadTree as error:
        raise PinkyError(f"{file.name}: {error}") from None
    judged: list[dict[str, Any]] = [
        {
            "x": point.x,
            "y": point.y,
            "label": effect.label,
            "actions": sorted(effect.actions),
            "amount": effect.amount and effect.amount.text,
            "decision": verdict.decision,
            "rule": verdict.rule,
        }
        for point, (effect, verdict) in zip(points, verdicts, strict=True)
    ]
    lines = [*text.split("\n"), *[""] * bool(judged), *map(_line, judged)]
    show(as_json, {"text": text, "taps": judged}, lines)


def _coordinates(tap: str) -> tuple[int, int]:
    number = r"\s*(-?[0-9]{1,6}(?:\.[0-9]+)?)\s*"
    found = re.fullmatch(f"{number},{number}", tap)
    if not found:
        raise click.BadParameter(f"{tap!r} is not X,Y, such as 540,1200.", param_hint="--tap")
    return round(float(found[1])), round(float(found[2]))


def _line(tap: dict[str, Any]) -> str:
    notes = (
        tap["label"],
        ", ".join(tap["actions"]),
        tap["amount"],
        tap["rule"] and f"rule: {tap['rule']}",
    )
    return " · ".join(filter(None, (f"tap {tap['x']},{tap['y']}: {tap['decision']}", *notes)))
