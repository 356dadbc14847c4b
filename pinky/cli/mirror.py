"""`pinky mirror`: a phone's picture and sound, and the commands that steer it."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from pinky.cli import steering
from pinky.cli.gateway import converse
from pinky.cli.output import json_option, say, show
from pinky.model.media import Packet

_IMAGE_FORMATS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
_seconds_option = click.option(
    "--seconds", type=steering.Seconds(max=86400), help="Stop after this long."
)


@click.group()
def mirror() -> None:
    """Watch, hear and steer a phone yourself."""


for _command in (steering.tap, steering.swipe, steering.key, steering.write, steering.clipboard):
    mirror.add_command(_command)


@mirror.command()
@click.argument("phone")
@_seconds_option
def video(phone: str, seconds: float | None) -> None:
    """Write a phone's screen to standard output, as raw video.

    Android sends H.264. An iPhone sends HEVC, or MJPEG if its backend is webdriveragent: give
    ffplay `-f hevc` or `-f mjpeg`.
    """
    write = _pipe("ffplay -f h264 -probesize 32 -flags low_delay -")
    _pour("streams.watch", phone, seconds, lambda packet: write(packet.data))


@mirror.command()
@click.argument("phone")
@_seconds_option
def sound(phone: str, seconds: float | None) -> None:
    """Write a phone's sound to standard output, as Ogg Opus."""
    from pinky.client.media.ogg import Ogg

    write = _pipe("ffplay -nodisp -")
    ogg = Ogg()
    _pour("streams.listen", phone, seconds, lambda packet: write(ogg.wrap(packet)))
    write(ogg.finish())


@mirror.command()
@click.argument("phone")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def screenshot(phone: str, file: Path, as_json: bool) -> None:
    """Save a phone's screen, with nothing covered."""
    from pinky.client.media.pictures import latest_clip
    from pinky.video.decoding import Decoder

    if not (format := _IMAGE_FORMATS.get(file.suffix.lower())):
        raise click.UsageError(f"End the file's name in one of: {', '.join(_IMAGE_FORMATS)}.")
    image = Decoder().decode(converse(lambda client: latest_clip(client, phone)))
    with open(file, "wb", opener=partial(os.open, mode=0o600)) as private:
        image.save(private, format)
    saved = {"file": str(file), "width": image.width, "height": image.height}
    show(as_json, saved, [f"Saved {file}, of {image.width}x{image.height} pixels."])


@mirror.command()
@click.argument("phone")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def send(phone: str, file: Path, as_json: bool) -> None:
    """Install an APK or IPA, or put a file in Android's Download folder."""
    from pinky.client.person.uploads import send_file

    async def talk(client: Any) -> str:
        size, quiet = file.stat().st_size, not sys.stderr.isatty()
        with click.progressbar(length=size, label="Sending", file=sys.stderr, hidden=quiet) as bar:
            return await send_file(client, phone, file, lambda sent, _: bar.update(sent - bar.pos))

    message = converse(talk)
    show(as_json, {"message": message}, [message])


def _pipe(player: str) -> Callable[[bytes], None]:
    if sys.stdout.isatty():
        raise click.UsageError(f"This is not for a terminal. Send it to a file, or add: | {player}")
    return lambda data: click.echo(data, nl=False)


def _pour(method: str, phone: str, seconds: float | None, write: Callable[[Packet], None]) -> None:
    """A write that blocks holds up the connection, and the gateway then drops frames."""
    from pinky.client.media.streams import Interrupted, Item

    def take(item: Item) -> None:
        if isinstance(item, Packet):
            write(item)
        elif isinstance(item, Interrupted):
            say(f"Not live: {item.why}")

    async def talk(client: Any) -> None:
        stream = await client.stream(method, phone, take)
        if seconds is not None:
            client.reactor.callLater(seconds, stream.leave)
        await stream.finished()

    converse(talk)
