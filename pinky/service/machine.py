"""The doctor's checks of the gateway's own machine."""

import os
import stat
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from pinky.gateway.boundaries.pictures import Recognizer
from pinky.home import Home, write_private
from pinky.model.checks import Check, Health
from pinky.model.errors import PinkyError
from pinky.model.geometry import Rect, Size
from pinky.model.phones import App, Picture, Snapshot
from pinky.model.tree import Tree
from pinky.threads import Threads

_DEADLINE = 10.0
_OWNER = "Whoever can write it is Pinky's owner, so keep agents out of it."
_WITHOUT_OCR = "Games and other screens without a tree stay unread, and every touch on them asks."
_SAMPLE = "Place order"


async def examine_machine(
    disk: Threads,
    home: Home,
    https: Callable[[], Check],
    encryption: Callable[[], Awaitable[Check]],
    history: Callable[[], Awaitable[Sequence[Check]]],
    *,
    ocr_wanted: bool,
    recognizer: Recognizer | None,
) -> Sequence[Check]:
    found = [await disk.run(partial(_data_folder, home), _DEADLINE), await encryption()]
    found += [*await history(), https()]
    if recognizer:
        return [*found, await _ocr(disk, recognizer)]
    fix = "Install Pinky with its `ocr` extra." if ocr_wanted else "Set `ocr: on`."
    return [*found, Check("ocr", Health.LIMITED, _WITHOUT_OCR, fix)]


def _data_folder(home: Home) -> Check:
    trial = home.path / "doctor.tmp"
    try:
        write_private(trial, bytes(4096))
        trial.unlink()
    except OSError as error:
        finding = f"{home.path} cannot be written: {error.strerror}."
        return Check("data_folder", Health.BROKEN, finding, "Free some space, or fix its owner.")
    if os.name == "posix" and home.path.stat().st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        finding = f"Other users can write {home.path}. {_OWNER}"
        return Check("data_folder", Health.BROKEN, finding, "Run `chmod 700` on it.")
    return Check("data_folder", Health.OK, f"It is {home.path}. {_OWNER}")


async def _ocr(disk: Threads, recognizer: Recognizer) -> Check:
    size, app = Size(480, 960), App(id="sample", name="Sample")
    picture = Picture(data=await disk.run(partial(_sample, size), _DEADLINE), app_id=app.id)
    blank = Snapshot(size=size, app=app, tree=Tree(nodes=(), size=size))
    try:
        read = await recognizer.read(picture, blank, [Rect.of(size)])
    except PinkyError as error:
        return Check("ocr", Health.LIMITED, _WITHOUT_OCR, str(error))
    if not (read.tree and any(_SAMPLE in node.text for node in read.tree.nodes)):
        return Check("ocr", Health.LIMITED, "It misread a sample.", "Reinstall the `ocr` extra.")
    return Check("ocr", Health.OK, "It read a sample.")


def _sample(size: Size) -> bytes:
    image = Image.new("RGB", (size.width, size.height), "white")
    ImageDraw.Draw(image).text((100, 440), _SAMPLE, "black", ImageFont.load_default(48))
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()
