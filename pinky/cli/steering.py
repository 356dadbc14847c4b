"""Commands that touch a phone and type on it. Places are in the pixels of its screenshot."""

import sys
from collections.abc import Awaitable, Callable
from math import isnan
from typing import Any

import click

from pinky.cli.checks import called
from pinky.cli.gateway import converse
from pinky.cli.output import json_option, say, show
from pinky.model.errors import PinkyError
from pinky.model.inputs import Key
from pinky.model.steering import Button

_MOVES_A_SECOND = 60
_LONG_PRESS_SECONDS = 1.0

Place = tuple[int, int]


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self, max: float) -> None:
        super().__init__(0, max)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isnan(seconds := super().convert(value, param, ctx)):  # It lies outside no range.
            self.fail(f"{value!r} is not a number.", param, ctx)
        return seconds


@click.command()
@click.argument("phone")
@click.argument("place", metavar="X Y", type=(int, int))
@click.option("--long", is_flag=True, help="Press and hold.")
@json_option
def tap(phone: str, place: Place, long: bool, as_json: bool) -> None:
    """Tap a pixel of the screenshot."""
    seconds = _LONG_PRESS_SECONDS if long else 0
    show(as_json, _steer(phone, lambda client: _stroke(client, phone, place, place, seconds)), [])


@click.command()
@click.argument("phone")
@click.argument("start", metavar="X Y", type=(int, int))
@click.argument("end", metavar="TO_X TO_Y", type=(int, int))
@click.option("--seconds", type=Seconds(max=30), default=0.3, show_default=True)
@json_option
def swipe(phone: str, start: Place, end: Place, seconds: float, as_json: bool) -> None:
    """Swipe from one pixel of the screenshot to another."""
    show(as_json, _steer(phone, lambda client: _stroke(client, phone, start, end, seconds)), [])


@click.command(epilog=f"The keys are: {', '.join([*Key, *Button])}.")
@click.argument("phone")
@click.argument(
    "key", metavar="KEY", type=click.Choice([*map(str, [*Key, *Button])], case_sensitive=False)
)
@json_option
def key(phone: str, key: str, as_json: bool) -> None:
    """Press a key."""
    show(as_json, _steer(phone, lambda client: client.call("steer.key", device=phone, key=key)), [])


@click.command("type")
@click.argument("phone")
@click.argument("text", required=False)
@json_option
def write(phone: str, text: str | None, as_json: bool) -> None:
    """Type into the focused field. For a secret, leave TEXT out and give it at the prompt."""
    if text is None and sys.stdin.isatty():
        text = click.prompt("Text", hide_input=True, err=True)
    elif text is None:
        text = sys.stdin.readline().rstrip("\r\n")
    answer = _steer(phone, lambda client: client.call("steer.text", device=phone, text=text))
    show(as_json, answer, [])


@click.command()
@click.argument("phone")
@click.argument("text", required=False)
@json_option
def clipboard(phone: str, text: str | None, as_json: bool) -> None:
    """Print the phone's clipboard, or put TEXT on it."""
    if text is not None:
        answer = _steer(phone, lambda client: client.call("clipboard.set", device=phone, text=text))
        show(as_json, answer, [])
        return
    answer = _steer(phone, lambda client: client.call("clipboard.get", device=phone))
    show(as_json, answer, answer["text"].splitlines())


def _steer(phone: str, send: Callable[[Any], Awaitable[Any]]) -> Any:
    async def talk(client: Any) -> Any:
        answer = await send(client)
        for device in called(phone, (await client.call("status.get"))["devices"]):
            if device.get("yielded"):
                say("Its agent goes on once you leave the phone alone.")
            elif device["handed_over"]:
                say(f"Agents wait for you. Hand it back with `pinky resume {device['id']}`.")
        return answer

    return converse(talk)


async def _stroke(client: Any, phone: str, start: Place, end: Place, seconds: float) -> Any:
    from twisted.internet.defer import Deferred
    from twisted.internet.task import deferLater

    from pinky.client.media.pictures import latest_clip

    size = (await latest_clip(client, phone)).format.size
    assert size
    for x, y in (start, end):
        if not (0 <= x < size.width and 0 <= y < size.height):
            raise PinkyError(
                f"{x} {y} is off the picture, which has {size.width}x{size.height} pixels. "
                "`pinky mirror screenshot` saves it."
            )

    def touch(phase: str, share: float) -> dict[str, object]:
        x, y = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
        place = {"x": x, "y": y, "width": size.width, "height": size.height}
        return {"device": phone, "phase": phase, **place}

    # With no wait for replies in between, so that a slow link makes no tap a long press.
    down = Deferred.fromCoroutine(client.call("steer.touch", **touch("down", 0)))
    moves = round(seconds * _MOVES_A_SECOND)
    for move in range(1, moves + 1):
        await deferLater(client.reactor, seconds / moves)
        client.notify("steer.touch", **touch("move", move / moves))
    up = Deferred.fromCoroutine(client.call("steer.touch", **touch("up", 1)))
    await down
    return await up
