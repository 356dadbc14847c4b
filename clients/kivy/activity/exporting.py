"""Asks how and where to export a task."""

import os
from pathlib import Path

from platformdirs import user_downloads_path

from pinky.model.errors import PinkyError
from pinky_console.activity.exports import exports_of
from pinky_console.console import Console
from pinky_console.kit import Checkbox, Dialog, Options, TextField, banner, labelled
from pinky_console.paths import free_path

_FORMATS = {
    "html": ("Report", "One HTML file with the steps and screenshots. It opens with no network."),
    "json": ("JSON", "The steps, tool calls and approvals, with no pictures."),
    "mp4": ("Video", "The recording alone, as an MP4."),
}
_UNCOVERED = (
    "It leaves out blocked apps, but shows one-time codes and notifications as they were. "
    "Watch it before you share it."
)
_OUT_OF_REACH = "The file is not encrypted, and a wipe does not reach it."


def ask_to_export(console: Console, task: str, *, filmed: bool) -> None:
    where = TextField(str(free_path(_downloads(), f"pinky-{task}.html")))
    warning = banner(_UNCOVERED, title="The video is not covered")

    def reflect(_: object = None) -> None:
        video.shown = filmed and format.value == "html"
        warning.shown = format.value == "mp4" or (video.shown and video.value)
        stem, dot, suffix = where.value.rpartition(".")
        if dot and suffix in _FORMATS:
            where.value = f"{stem}.{format.value}"

    async def export() -> None:
        path = Path(os.path.expanduser(where.value.strip()))  # noqa: PTH111 - it never raises
        if not path.is_absolute():
            raise PinkyError("Give the file's whole path, with its folder.")
        await exports_of(console).begin(console.desk, task, format.value, path, video=video.value)

    offered = {name: words for name, words in _FORMATS.items() if filmed or name != "mp4"}
    format, video = Options(offered, "html", reflect), Checkbox("With the video", filmed, reflect)
    reflect()
    file = labelled("File", where, _OUT_OF_REACH)
    title = "Export this task"
    Dialog(title, format, video, warning, file, submit=export, confirm="Export", width=520).open()


def _downloads() -> Path:
    return user_downloads_path() if user_downloads_path().is_dir() else Path.home()
