"""Saves a frame among the person's pictures."""

from datetime import datetime
from pathlib import Path

from platformdirs import user_pictures_path

from pinky.client.media.frames import Frame
from pinky.model.errors import PinkyError
from pinky.model.files import plain_name
from pinky_console.kit import loop, one_line
from pinky_console.paths import free_path


async def save_screenshot(frame: Frame, phone_name: str) -> Path:
    name = plain_name(f"{one_line(phone_name)[:40]} {datetime.now():%Y-%m-%d %H.%M.%S}.png")
    folder = user_pictures_path() / "Pinky"
    try:
        return await loop.off_thread(_save, frame, folder, name)
    except OSError as error:
        raise PinkyError(f"The screenshot was not saved in `{folder}`: {error.strerror}.") from None


def _save(frame: Frame, folder: Path, name: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = free_path(folder, name)
    path.touch(0o600, exist_ok=False)  # It shows the screen with nothing covered.
    try:
        frame.save(path)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path
