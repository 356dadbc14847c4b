"""What commands print."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import StringIO
from pathlib import Path

import click

# Both colours are stated, from the part of the palette that themes leave alone.
_WHITE, _BLACK = 231, 16

STANDARD = Path("-")  # In place of a file: standard output.

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def plain(value: object) -> str:
    """Text from agents and screens must not steer the terminal or start a line of its own."""
    return "".join(
        " " if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char
        for char in str(value)
    )


def show(as_json: bool, value: object, lines: Iterable[str]) -> None:
    """Print the value as JSON, or else the lines."""
    if as_json:
        click.echo(json.dumps(value, indent=2))
    else:
        for line in lines:
            click.echo(plain(line))


def say(line: str) -> None:
    """For the person, whatever becomes of standard output."""
    click.echo(plain(line), err=True)


def table(rows: Sequence[Sequence[object]], empty: str) -> list[str]:
    if not rows:
        return [empty]
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, map(str, row), widths)).rstrip() for row in rows]


def when(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


def draw_qr(text: str) -> None:
    import segno

    drawing = StringIO()
    segno.make_qr(text).terminal(drawing, compact=True)  # Its ink is the code's light part.
    for line in drawing.getvalue().splitlines():
        click.echo(click.style(line, fg=_WHITE, bg=_BLACK), err=True, color=True)
